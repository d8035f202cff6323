package depends

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func writeAll(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

var project = map[string]string{
	"mine.py":  "\ufeffimport json, model as plots  # import unused\r\nif True: from pkg.sub import (\r\n  deep,  # (first)\r\n  thing)\r\n",
	"model.py": "import mine\ndef f():\n    import \\\n  late\n",
	"late.py":  "", "unused.py": "", "plots.py": "",
	"pkg/__init__.py": "", "pkg/__main__.py": "from . import other", "pkg/other.py": "", "pkg/idle.py": "",
	"pkg/sub/deep.py": "from ..other import x",
	"hack.py":         "from paths import here\nimport shared",
	"paths.py":        `sys.path.insert(0, os.path.join(os.path.dirname(__file__), "lib", "v2"))`, "lib/v2/shared.py": "",
	"dynamic/main.py": `importlib.import_module(f"nets.{name}")`, "dynamic/nets/a.py": "", "dynamic/env/pyvenv.cfg": "", "dynamic/env/x.py": "",
	"named.py": `importlib.import_module("late")`,
	"r/main.R": "", "r/more.r": "", "r/notes.txt": "",
	"sh/run": "#!/usr/bin/env bash\npython3 late.py >out.txt", "sh/common.sh": "", "out.txt": "",
	"cfg.yaml": "", "ckpt/w": "", "python3": "",
}

func TestFind(t *testing.T) {
	t.Setenv("PYTHONPATH", "")
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	writeAll(t, dir, project)
	const ofMine = "late.py mine.py model.py pkg/__init__.py pkg/other.py pkg/sub/deep.py"
	for command, want := range map[string]string{
		"python3|mine.py":                 ofMine,
		"python3|-B|-m|mine":              ofMine,
		"sh|-c|python3 mine.py >out.txt":  ofMine,
		"python3|-c|import mine; mine.go": ofMine,
		"python3|-um|pkg":                 "pkg/__init__.py pkg/__main__.py pkg/other.py",
		"python3|hack.py":                 "hack.py lib/v2/shared.py paths.py",
		"python3|dynamic/main.py":         "dynamic/main.py dynamic/nets/a.py",
		"python3|named.py":                "late.py named.py",
		"Rscript|r/main.R":                "r/main.R r/more.r",
		"sh/run":                          "late.py sh/common.sh sh/run",
		"tool|--config=cfg.yaml|ckpt||x=": "cfg.yaml ckpt",
		"tool|-m|ckpt|r/notes.txt":        "ckpt",
	} {
		paths := Find(Search{Dir: dir, Command: strings.Split(command, "|"), Texts: []string{"", "no such"}, Untracked: []string{filepath.Join(dir, "r/notes.txt")}})
		for i, path := range paths {
			paths[i] = filepath.ToSlash(path[len(dir)+1:])
		}
		slices.Sort(paths)
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestDigestOfAFolder(t *testing.T) {
	digest := func(files map[string]string) string {
		dir := t.TempDir()
		writeAll(t, dir, files)
		_ = os.Symlink(dir, filepath.Join(dir, "loop")) // not every system has links
		f, err := Read(dir, filepath.Join(dir, "logs"))
		if err != nil {
			t.Fatal(err)
		}
		return f.Digest
	}
	base := digest(map[string]string{"a/w": "1"})
	if digest(map[string]string{"a/w": "1", ".git/x": "", "a/w~": "", "__pycache__/x": "", "logs/x": "", "out/results.db": ""}) != base {
		t.Error("the digest changed with files that do not count")
	}
	for _, files := range []map[string]string{{"a/w": "2"}, {"a/v": "1"}, {"a/w": "1", "b": ""}} {
		if digest(files) == base {
			t.Errorf("%v has the same digest", files)
		}
	}
}
