package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"reprise/data"
	"reprise/experiments"
	"reprise/metrics"
	"reprise/runner/store"
	"reprise/systems/task"
)

// Schemas derives what experiment files may say from the tasks' settings structs.
func Schemas(tasks []task.Type) ([]experiments.TaskSchema, error) {
	schemas := make([]experiments.TaskSchema, len(tasks))
	for i, t := range tasks {
		s := experiments.TaskSchema{Name: t.Name, Settings: schemaOf(t.Defaults), Categories: t.Categories, Refit: t.Refit}
		s.Metrics = metrics.Names(t.Metrics)
		for _, m := range t.Models {
			if slices.ContainsFunc(s.Models, func(other experiments.ModelSchema) bool { return other.Name == m.Name }) {
				return nil, fmt.Errorf("the task %s has two models called %s", t.Name, m.Name)
			}
			if err := checkKeepable(m.Learnt, map[reflect.Type]bool{}); err != nil && !m.Cheap {
				return nil, fmt.Errorf("the cache cannot keep what the model %s learns, because %w; export the fields, "+
					"or implement encoding.BinaryMarshaler, or register the model with AsCheap", m.Name, err)
			}
			model := experiments.ModelSchema{Name: m.Name, Settings: schemaOf(m.Defaults)}
			taken := map[string]bool{"model": true, "label": true, "search": true, "system": true, "systems": true}
			for _, setting := range slices.Concat(s.Settings, model.Settings) {
				if setting.Kind == experiments.NamedPaths {
					continue
				}
				if taken[setting.Key] {
					return nil, fmt.Errorf("the model %s of the task %s has the key %s, which is taken", m.Name, t.Name, setting.Key)
				}
				taken[setting.Key] = true
			}
			s.Models = append(s.Models, model)
		}
		schemas[i] = s
	}
	return schemas, nil
}

func schemaOf(defaults task.Settings) experiments.Schema {
	return experiments.SchemaOf(reflect.ValueOf(defaults), func(t reflect.Type) (experiments.Kind, bool, bool) {
		switch t {
		case reflect.TypeFor[data.File](), reflect.TypeFor[task.Path]():
			return experiments.Path, false, true
		case reflect.TypeFor[[]task.NamedFile]():
			return experiments.NamedPaths, false, true
		case reflect.TypeFor[task.Features]():
			return experiments.Feature, true, true
		case reflect.TypeFor[task.LabelNames]():
			return experiments.Names, true, true
		case reflect.TypeFor[task.Options]():
			return experiments.Free, false, true
		}
		return 0, false, false
	})
}

// A binding fills settings structs from an experiment's values, and keeps the
// record of what it filled them with.
type binding struct {
	runner     *Runner
	experiment *experiments.Experiment
	values     experiments.Settings
	seed       string // what {seed} in a file's path stands for; empty for a task's files
	seeded     bool   // a path had {seed} in it

	record
}

// A record lists the settings that were bound, and the files that they name.
type record struct {
	settings []store.Setting
	files    []store.Source
}

// value returns a setting as it was written, and "" if there is none.
func (r record) value(key string) string {
	for _, s := range r.settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

func (r record) digest() string {
	text := make([]byte, 0, 8192)
	for _, s := range r.settings {
		text = append(append(text, s.Key...), 0)
		text = append(append(text, s.Value...), 0)
	}
	for _, s := range r.files {
		text = append(text, s.Digest...)
	}
	return digest("%s", text)
}

func (p *Plan) binding(values experiments.Settings) *binding {
	return &binding{runner: p.runner, experiment: p.Experiment, values: values}
}

// fill returns a copy of the defaults that holds the values.
func (b *binding) fill(defaults task.Settings, schema experiments.Schema) (task.Settings, error) {
	into := copyOf(defaults)
	b.settings = slices.Grow(b.settings, len(schema))
	for _, setting := range schema {
		if err := b.fillField(setting, into.FieldByIndex(setting.Index)); err != nil {
			return nil, err
		}
	}
	fields, ok := b.runner.fields[into.Type()]
	if !ok {
		fields = reflect.VisibleFields(into.Type())
		b.runner.fields[into.Type()] = fields
	}
	for i := range fields {
		if f := &fields[i]; f.Type == reflect.TypeFor[task.Dir]() && f.IsExported() {
			dir, err := filepath.Abs(b.experiment.Dir)
			if err != nil {
				return nil, err
			}
			into.FieldByIndex(f.Index).SetString(dir)
		}
	}
	return into.Interface(), nil
}

func copyOf(settings task.Settings) reflect.Value {
	into := reflect.New(reflect.TypeOf(settings)).Elem()
	into.Set(reflect.ValueOf(settings))
	return into
}

func (b *binding) fillField(setting experiments.Setting, field reflect.Value) (err error) {
	value := b.values[setting.Key]
	switch setting.Kind {
	case experiments.Free:
		field.Set(reflect.ValueOf(b.options(setting.Key + ".")))
		return nil
	case experiments.NamedPaths:
		return b.bindNamedFiles(setting.Key+".", field.Addr().Interface().(*[]task.NamedFile))
	case experiments.Path:
		err = b.bindFiles(setting.Key, value, field)
	case experiments.Names:
		err = b.bindNames(setting.Key, value, field.Addr().Interface().(*task.LabelNames))
	case experiments.Feature:
		value = b.experiment.Expand(value)
		value.Assign(field)
	default:
		value.Assign(field)
	}
	b.settings = append(b.settings, store.Setting{Key: setting.Key, Value: value.String()})
	return err
}

// withoutFiles returns the settings with those unset that name files.
func withoutFiles(settings task.Settings, schema experiments.Schema) task.Settings {
	into := copyOf(settings)
	for _, setting := range schema {
		if kind := setting.Kind; kind == experiments.Path || kind == experiments.NamedPaths || kind == experiments.Names {
			into.FieldByIndex(setting.Index).SetZero()
		}
	}
	return into.Interface()
}

// bindNamedFiles binds the keys that start with a prefix, in the order of their lines.
func (b *binding) bindNamedFiles(prefix string, files *[]task.NamedFile) error {
	var keys []string
	for key, value := range b.values {
		if strings.HasPrefix(key, prefix) && value.Text != "" {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(x, y string) int { return cmp.Or(b.values[x].At.Line-b.values[y].At.Line, strings.Compare(x, y)) })
	for _, key := range keys {
		// The name becomes part of ids and of the names of exported files.
		if strings.ContainsAny(key, `/\`) {
			return b.values[key].At.Errorf("%s: the name cannot hold a slash", key)
		}
		named := task.NamedFile{Name: key}
		if err := b.bindFiles(key, b.values[key], reflect.ValueOf(&named.File).Elem()); err != nil {
			return err
		}
		*files = append(*files, named)
		b.settings = append(b.settings, store.Setting{Key: key, Value: b.values[key].Text})
	}
	return nil
}

func (b *binding) options(prefix string) task.Options {
	var options task.Options
	for _, key := range b.values.Keys() {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			options = append(options, task.Option{Key: name, JSON: b.values[key].JSON()})
			b.settings = append(b.settings, store.Setting{Key: key, Value: b.values[key].String()})
		}
	}
	return options
}

// bindNames takes one text for a path, since one name would tell no labels apart.
func (b *binding) bindNames(key string, value experiments.Value, names *task.LabelNames) error {
	if len(value.List) == 1 {
		return b.bindFiles(key, value.List[0], reflect.ValueOf(&names.File).Elem())
	}
	names.List = value.Texts()
	return nil
}

func (b *binding) bindFiles(key string, value experiments.Value, field reflect.Value) error {
	if value.Kind == experiments.List {
		field.Set(reflect.MakeSlice(field.Type(), len(value.List), len(value.List)))
		for i, element := range value.List {
			if err := b.bindFiles(key, element, field.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	if value.Text == "" {
		return nil
	}
	if field.Type() == reflect.TypeFor[task.Path]() {
		path, err := filepath.Abs(value.Path())
		field.SetString(path)
		return err
	}
	if b.seed != "" && strings.Contains(value.Text, "{seed}") {
		value.Text = strings.ReplaceAll(value.Text, "{seed}", b.seed)
		b.seeded = true
	}
	file, err := b.runner.File(value.Path())
	if recorded, ok := b.runner.recalled[value.Text]; ok && err != nil {
		file, err = data.File{Path: value.Path(), Digest: recorded}, nil
	}
	if err != nil {
		return value.At.Errorf("%s: %v", key, err)
	}
	field.Set(reflect.ValueOf(file))
	b.files = append(b.files, store.Source{Name: value.Text, Digest: file.Digest})
	return nil
}

// File digests a user's file, once.
func (r *Runner) File(path string) (data.File, error) {
	if file, ok := r.files[path]; ok {
		return file, nil
	}
	file, err := data.NewFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		var hint string
		neighbours, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
		for i := range neighbours {
			neighbours[i] = filepath.Base(neighbours[i])
		}
		if near := experiments.Suggest(filepath.Base(path), neighbours); strings.HasSuffix(near, "?") {
			hint = near
		}
		return file, fmt.Errorf("there is no file %s%s", path, hint)
	}
	if err == nil {
		r.files[path] = file
	}
	return file, err
}

// blame gives a task's or a model's complaint the position of the value at fault.
func (b *binding) blame(err error, otherwise experiments.Position) error {
	fault := new(task.SettingError)
	if !errors.As(err, &fault) {
		return &experiments.Error{At: otherwise, Message: err.Error(), Cause: err}
	}
	value, choices := b.values[fault.Key], fault.Choices
	at := value.At
	if fault.Found != "" {
		elements := b.experiment.Expand(value).List
		i := slices.IndexFunc(elements, func(v experiments.Value) bool { return v.Text == fault.Found })
		if i >= 0 && fault.Key == "features" {
			// A whole entry that is no template may be a misspelt group.
			choices = slices.Concat(choices, b.experiment.GroupNames())
		}
		if i < 0 {
			i = slices.IndexFunc(elements, func(v experiments.Value) bool { return strings.Contains(v.Text, fault.Found) })
		}
		if i >= 0 {
			at = elements[i].At
		}
	}
	return &experiments.Error{
		At: cmp.Or(at, otherwise), Message: fault.Error() + experiments.Suggest(fault.Found, choices), Cause: err,
	}
}
