package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type (
	testFeatures []string
	testPath     struct{}
	testOptions  []struct{}
)

func testTasks() []TaskSchema {
	of := func(defaults any) Schema {
		return SchemaOf(reflect.ValueOf(defaults), func(t reflect.Type) (Kind, bool, bool) {
			kind, ok := map[reflect.Type]Kind{
				reflect.TypeFor[testFeatures](): Feature, reflect.TypeFor[testPath](): Path, reflect.TypeFor[testOptions](): Free,
			}[t]
			return kind, kind == Feature, ok
		})
	}
	type vectors struct {
		Dimensions int `toml:"dimensions" min:"1"`
	}
	return []TaskSchema{{
		Name: "tagging", Metrics: []string{"f1", "accuracy"}, Categories: []string{"rare"},
		Settings: of(struct {
			Train   testPath `toml:"train"`
			Lexicon string   `toml:"lexicon" oneof:"full,semafor"`
		}{Lexicon: "full"}),
		Models: []ModelSchema{
			{"crf", of(struct {
				L1       float64      `toml:"l1" min:"0"`
				L2       float64      `toml:"l2" min:"0"`
				Features testFeatures `toml:"features"`
				Vectors  vectors      `toml:"vectors"`
			}{L2: 1, Vectors: vectors{128}})},
			{"rule", of(struct {
				Options testOptions `toml:"options"`
			}{})},
		},
	}}
}

func loadText(text string, overrides ...string) (*Experiment, error) {
	return load(source{"x.toml", Position{File: "x.toml", Dir: "."}, text}, overrides, testTasks())
}

func mustLoad(t *testing.T, text string, overrides ...string) *Experiment {
	t.Helper()
	e, err := loadText(text, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// summary lists some settings of each cell.
func summary(e *Experiment, keys ...string) string {
	var lines []string
	for _, c := range e.Cells {
		line := c.System.Name + "/" + c.Setup.Name
		for _, key := range keys {
			if v, ok := c.Settings[key]; ok {
				line += " " + v.String()
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimSpace(want); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

const header = "task = \"tagging\"\n"

func TestLaterLayersWin(t *testing.T) {
	e := mustLoad(t, header+`
[data]
lexicon = "semafor"
[defaults]
l1 = 2
l2 = 2
[system.zebra]
model = "crf"
l2 = 3
[system.rule]
lexicon = "full"
options.depth = 4
[setup.plain]
[setup.heavy]
l1 = 4
l2 = 4
system.zebra.l2 = 5
[setup.few]
systems = "rule"
`)
	equal(t, summary(e, "lexicon", "l1", "l2", "vectors.dimensions", "options.depth"), `
zebra/plain semafor 2.0 3.0 128
zebra/heavy semafor 4.0 5.0 128
rule/plain full 4
rule/heavy full 4
rule/few full 4`)
}

func TestAnOverrideMustChangeSomething(t *testing.T) {
	for _, c := range [][2]string{
		{"[system.crf]\nl2 = 3", "defaults.l2=5"},
		{"[system.crf]\nsearch.l2 = [3, 4]", "defaults.l2=5"},
		{"[setup.s]\nl2 = 3\n[system.crf]", "system.crf.l2=5"},
	} {
		_, err := loadText(header+c[0], c[1])
		equal(t, fmt.Sprint(err), "--set "+c[1]+": this changes nothing, since x.toml:3 overrules it; set l2 in that table instead")
	}
	e := mustLoad(t, header+"[system.crf]\nl2 = 3\n[system.other]\nmodel = \"crf\"", "defaults.l2=5")
	equal(t, summary(e, "l2"), "crf/default 3.0\nother/default 5.0")
}

func TestAnEmptyGroupCanBeLeftOut(t *testing.T) {
	e := mustLoad(t, header+"features.a = []\nsystem.crf.features = [\"a\", \"b\"]\nablation.f.leave_out = \"features\"")
	equal(t, e.Cells[0].Variants[0].Name, "f/without a")
}

func TestAsPeopleTypeIt(t *testing.T) {
	const clean = header + "seeds = [3]\n[system.\"Müller\"]\nmodel = \"crf\"\nl2 = 2.0\nfeatures = [\"a\"]\nvectors.dimensions = 64\nlexicon = \"semafor\"\n"
	keys := []string{"l2", "features", "vectors.dimensions", "lexicon"}
	want := summary(mustLoad(t, clean), keys...)
	equal(t, want, `Müller/default 2.0 ["a"] 64 semafor`)
	for _, change := range [][2]string{
		{"\n", "\r\n"}, {"task", "\ufefftask"}, {"2.0", "2"}, {`["a"]`, `"a"`}, {"[3]", "3"}, {"64", "64.0"},
		{"l2", "L2"}, {"semafor", "SEMAFOR"}, {"crf", "CRF"}, {"system", "System"},
		{"vectors.dimensions = 64", "vectors = { dimensions = 64 }"},
	} {
		equal(t, summary(mustLoad(t, strings.ReplaceAll(clean, change[0], change[1])), keys...), want)
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	const crf = header + "[system.crf]\nfeatures = [\"a\", \"b\"]\n"
	for _, c := range []struct{ text, want string }{
		{`task = "taging"`, `x.toml:1: unknown task "taging"; did you mean "tagging"?`},
		{header + "seed = 1", `x.toml:2: unknown key "seed"; did you mean "seeds"?`},
		{crf + "seeds = [1, 2]", `x.toml:4: seeds is not a key of this table; to set it for the experiment, move it above the first [table]`},
		{
			crf + "[features]\na = [\"x\", \"y\"]\nb = \"y\"\n[ablation.f]\nleave_out = \"features\"",
			`x.toml:3: leaving out b changes nothing, since the other features hold all its templates; name it under the ablation's keep`,
		},
		{header + "seeds = [1, 1]", `x.toml:2: seeds must list at least one seed, and each only once`},
		{header + "[system.a]\nmodel = \"crff\"", `x.toml:3: unknown model "crff"; did you mean "crf"?`},
		{header + "[system.a]\nmodle = \"crf\"", `x.toml:3: unknown key "modle"; did you mean "model"?`},
		{header + "[system]\nmodel = \"crf\"", `x.toml:3: model needs a name: put it under a header such as [system.mine]`},
		{header + "[[system]]\nmodel = \"crf\"", `x.toml:2: write [system.NAME] with single brackets`},
		{crf + "# l2 = 1\n\nl2 = -1", `x.toml:6: l2 = -1.0 is out of range; it must be a number, at least 0`},
		{crf + "l2 = 1\n[system.b]\nmodel = \"crf\"\nl2 = \"1\"", `x.toml:7: l2 must be a number, at least 0, but is "1"`},
		{crf + "l2 = 1\nL2 = 2", `x.toml:5: L2 is also set, in other letter case, at x.toml:4`},
		{crf + "l2 = nan", `x.toml:4: l2 must be a finite number`},
		{crf + "l2 = = 1", `x.toml:4: `},
		{crf + "vectors.dimension = 3", `x.toml:4: unknown key "vectors.dimension"; did you mean "vectors.dimensions"?`},
		{crf + "vectors.dimensions = 3.5", `x.toml:4: vectors.dimensions must be a whole number`},
		{crf + "lexicon = \"semaphor\"", `x.toml:4: lexicon cannot be "semaphor"; did you mean "semafor"?`},
		{crf + "l2 = 1\nsearch.l2 = [1, 2]", `x.toml:4: l2 has both a value and a search`},
		{crf + "search.l2 = [1, 1.0]", `the grid lists l2=1.0 twice`},
		{crf + "[data]\nl2 = 1", `x.toml:5: l2 is a setting of a model`},
		{crf + "[setup.s]\nlexikon = \"full\"", `x.toml:5: unknown key "lexikon"; did you mean "lexicon"?`},
		{crf + "[setup.s]\nsystem.cfr.l2 = 1", `x.toml:5: unknown system "cfr"`},
		{crf + "[select]\ncategory = \"rar\"", `x.toml:5: unknown category "rar"; did you mean "rare"?`},
		{crf + "[features]\na = [\"b\"]\nb = [\"a\"]", `x.toml:5: the group a contains itself: a → b → a`},
		{crf + "[ablation.x]\nleave_out = \"feature\"", `x.toml:5: the system crf has no list setting "feature"; did you mean "features"?`},
		{crf + "[ablation.x]\nleave_out = \"features\"\nitems = [\n\"a\",\n\"c\",\n]", `x.toml:8: features does not hold "c"`},
		{crf + "[ablation.x]\nvariant.a.from = \"b\"\nvariant.b.l1 = 1", `x.toml:5: unknown earlier variant "b"`},
		{crf + "[sweep.x]\npaired.l1 = [1, 2]\npaired.l2 = [1]", `x.toml:6: l2 lists 1 values and l1 2`},
		{crf + "[sweep.x]\ngrid.l1 = [1, 2]\nexclude = [{ l1 = 3 }]", `x.toml:6: an entry of exclude matches no combination`},
		{"split = \"dev\"\n" + crf + "[curve.x]\nsplit = \"test\"", `x.toml:6: the study asks for test, but the key split at x.toml:1 does not list test`},
		{crf + "[table.t]\nmetric = \"acuracy\"", `x.toml:5: table.t.metric: unknown metric "acuracy"; did you mean "accuracy"?`},
		{crf + "[table.t]\nrow = \"system\"", `x.toml:5: unknown key "row"; did you mean "rows"?`},
	} {
		if _, err := loadText(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q\n gives %v\n  want %s", c.text, err, c.want)
		}
	}
}

func TestHugeGridIsRefused(t *testing.T) {
	var values []string
	for i := range 1000 {
		values = append(values, fmt.Sprint(i+1))
	}
	text := fmt.Sprintf(header+"[system.crf]\nsearch.l1 = [%s]\nsearch.l2 = [%[1]s]\nsearch.vectors.dimensions = [%[1]s]", strings.Join(values, ","))
	if _, err := loadText(text); err == nil || !strings.Contains(err.Error(), "limit of 200000 runs") {
		t.Errorf("got %v", err)
	}
}

func TestOverrides(t *testing.T) {
	const text = header + "[system.crf]\nsearch.l2 = [1, 2]\nsearch.l1 = [0, 1]"
	e := mustLoad(t, text, "system.crf.l2=0.5", "data.lexicon=semafor", "system.crf.features=[form[0], a|b]", "seeds=[4, 5]")
	equal(t, summary(e, "l2", "lexicon", "features"), `crf/default 0.5 semafor ["form[0]", "a|b"]`)
	if search := e.Cells[0].Search; len(search) != 2 || search[1].Name != "l1=1.0" || !slices.Equal(e.Seeds, []int{4, 5}) {
		t.Errorf("search %v, seeds %v", search, e.Seeds)
	}
	_, err := loadText(text, "system.crff.l2=1")
	equal(t, fmt.Sprint(err), `--set system.crff.l2=1: unknown system "crff"; did you mean "crf"?`)
}

func TestExtendsKeepsEachFilesPaths(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HOME", "/home/x")
	for name, text := range map[string]string{
		"base/base.toml": header + "[data]\ntrain = \"train.txt\"\n[system.crf]\nl1 = 3\nsearch.l2 = [1, 2]\n[system.rule]",
		"child.toml":     "extends = \"base/base.toml\"\ndrop = \"system.rule\"\n[system.crf]\nl2 = 7\n[system.home]\nmodel = \"rule\"\ntrain = \"~/t.txt\"",
		"loop.toml":      `extends = "loop.toml"`,
	} {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	e, err := Load(filepath.Join(dir, "child.toml"), nil, testTasks())
	if err != nil {
		t.Fatal(err)
	}
	equal(t, summary(e, "l1", "l2"), "crf/default 3.0 7.0\nhome/default")
	equal(t, e.Cells[0].Settings["train"].Path(), filepath.Join(dir, "base", "train.txt"))
	equal(t, e.Cells[1].Settings["train"].Path(), "/home/x/t.txt")
	if e.Cells[0].Search != nil {
		t.Error("a value set in the extending file is still searched")
	}
	if _, err := Load(filepath.Join(dir, "loop.toml"), nil, testTasks()); err == nil || !strings.Contains(err.Error(), "circle") {
		t.Errorf("got %v", err)
	}
}

func TestStudies(t *testing.T) {
	const crf = header + "[features]\nab = [\"a\", \"b\"]\n[system.rule]\n[system.crf]\nfeatures = [\"ab\", \"c\"]\n"
	for _, c := range []struct{ study, want string }{
		{"[ablation.s]\nleave_out = \"features\"", `
s/without ab from base: features=["c"]
s/without c from base: features=["ab"]`},
		{"[ablation.s]\nleave_out = \"features\"\nitems = \"b\"", `s/without b from base: features=["a", "c"]`},
		{"[ablation.s]\nadd_one = \"features\"", `
s/only ab from base: features=["ab"]
s/only c from base: features=["c"]`},
		{"[ablation.s]\nadd_one = \"features\"\nitems = [\"d\"]", `s/with d from base: features=["ab", "c", "d"]`},
		{"[ablation.s]\ncumulative = \"features\"\nkeep = \"a\"", `
s/start from : features=["a"]
s/with b from s/start: features=["a", "b"]
s/with c from s/with b: features=["a", "b", "c"]`},
		{"[ablation.s]\nvariant.sparse = { l1 = 1, l2 = 0 }", `s/sparse from base: l1=1.0 l2=0.0`},
		{"[ablation.s]\nvariant.a = { l1 = 1, l2 = 0 }\nvariant.b = { from = \"a\", refit = true }\nvariant.c = { from = \"b\", l2 = 3 }\nsystem = \"crf\"", `
s/a from base: l1=1.0 l2=0.0
s/b from s/a: l1=1.0 l2=0.0 refit=true
s/c from s/b: l1=1.0 l2=3.0 refit=true`},
		{"[sweep.s]\ngrid.l1 = [0, 1]\npaired.l2 = [0, 2]\npaired.vectors.dimensions = [8, 16]\nexclude = [{ l1 = 0, l2 = 0 }]", `
s/l1=0.0 l2=2.0 vectors.dimensions=16 from base: l1=0.0 l2=2.0 vectors.dimensions=16
s/l1=1.0 l2=0.0 vectors.dimensions=8 from base: l1=1.0 l2=0.0 vectors.dimensions=8
s/l1=1.0 l2=2.0 vectors.dimensions=16 from base: l1=1.0 l2=2.0 vectors.dimensions=16`},
		{"[curve.s]\nsystem = \"crf\"\nshares = [1, 0.07]", "s/7% from base:\ns/100% from base:"},
	} {
		e := mustLoad(t, crf+c.study)
		var lines []string
		for _, cell := range e.Cells {
			for _, v := range cell.Variants {
				line := fmt.Sprintf("%s from %s:", v.Name, v.Baseline)
				for _, key := range v.Changes.Keys() {
					line += fmt.Sprintf(" %s=%s", key, v.Changes[key])
				}
				if v.Refit != nil {
					line += fmt.Sprint(" refit=", *v.Refit)
				}
				lines = append(lines, line)
			}
		}
		equal(t, strings.Join(lines, "\n"), c.want)
	}
}

func TestExpandKeepsEachTemplateOnce(t *testing.T) {
	e := mustLoad(t, header+"[features]\nx = [\"a\", \"b\"]\ny = [\"x\", \"b\", \"c\"]\n[system.crf]\nfeatures = [\"c\", \"y\", \"x\"]")
	equal(t, e.Expand(e.Cells[0].Settings["features"]).String(), `["c", "a", "b"]`)
}

func FuzzLoad(f *testing.F) {
	f.Add(header+"[system.crf]\nfeatures = [\"a\"]\nsearch.l2 = [1]\n[ablation.x]\nleave_out = \"features\"", "seeds=[1]")
	f.Add(header+"[system.rule]\noptions.a.b = [1]\n[sweep.s]\ngrid.options.a = [1]\nexclude = []\n[table.t]\nrows = \"system\"", "a.b=[c")
	f.Add(header+"[setup.a]\nsystem.crf = {l2 = 1}\n[system.crf]\n[curve.c]\n[published.p]\nfigures.crf = \".5\"", "=")
	f.Fuzz(func(t *testing.T, text, override string) {
		if strings.Contains(strings.ToLower(text), "extends") {
			t.Skip()
		}
		for _, overrides := range [][]string{nil, {override}} {
			if e, err := loadText(text, overrides...); err == nil && len(e.Cells) == 0 {
				t.Error("an experiment without a cell was accepted")
			} else if err != nil && !errors.As(err, new(*Error)) {
				t.Errorf("%v has no position", err)
			}
		}
	})
}
