# COMMIT is empty outside a git checkout, where Go's own build information is used.
COMMIT := $(shell git describe --always --dirty --abbrev=12 2>/dev/null)
BUILD  := go build -ldflags "-X reprise/cmd/reprise/cli.commit=$(COMMIT)"
DIST   := reprise-$(shell go env GOOS)-$(shell go env GOARCH)

.PHONY: run build test race lint reproduce bench dist docs

run: build ## every system on the embedded sample
	bin/reprise run

build:
	$(BUILD) -o bin/reprise ./cmd/reprise

test: ## with REPRISE_DATA set, also against the real corpora
	go test ./...

race:
	GORACE=atexit_sleep_ms=0 go test -race -short $(or $(PACKAGES),./...)

lint:
	go vet ./...
	golangci-lint run -c .ci/golangci.yml ./...

# ACCEPT names the corpora whose terms you accept, as in ACCEPT="framenet-1.5 conll2000".
# A corpus that cannot be fetched only makes the experiments that need it be skipped.
reproduce: build
	-bin/reprise data fetch --all $(addprefix --accept ,$(ACCEPT))
	bin/reprise run --all
	bin/reprise check

# ARGS are flags and cases, as in ARGS="-scale 0.1 crf"; see docs/speed.md.
bench:
	go run ./cmd/bench $(ARGS)

dist:
	rm -rf dist/$(DIST)
	mkdir -p dist/$(DIST)/completions
	$(BUILD) -trimpath -o dist/$(DIST)/reprise ./cmd/reprise
	cp -R README.md CHANGELOG.md LICENSE docs dist/$(DIST)/
	for shell in bash zsh fish; do dist/$(DIST)/reprise completion $$shell > dist/$(DIST)/completions/reprise.$$shell || exit 1; done
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)

docs: ## rewrite the pages that are generated from the code
	go test ./cmd/reprise/cli -run TestSettingsPage -update
