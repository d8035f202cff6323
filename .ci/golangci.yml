version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, nilerr, rowserrcheck, unconvert, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
