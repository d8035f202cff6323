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
			model := experiments.ModelSchema{Name: m.Name, Settings: schemaOf(m.Defaults)}
			taken := map[string]bool{"model": true, "label": true, "search": true, "system": true, "systems": true}
			for _, setting := range slices.Concat(s.Settings, model.Settings) {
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
		case reflect.TypeFor[data.File]():
			return experiments.Path, false, true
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

	recorded []store.Setting
	files    []store.Source
}

// A bound is a filled settings struct, with the binding that filled it and nothing else.
type bound struct {
	binding
	settings task.Settings
}

// bind returns a copy of the defaults that holds the values. The name is a model's, or
// empty for the task. Most runs repeat the last one's values for one or the other.
func (p *Plan) bind(b *binding, name string, defaults task.Settings, schema experiments.Schema) (task.Settings, error) {
	last := p.lastBound[name]
	if last == nil || slices.ContainsFunc(schema, func(s experiments.Setting) bool {
		return s.Kind == experiments.Free || !b.values[s.Key].Equal(last.values[s.Key])
	}) {
		last = &bound{binding: *p.binding(b.values)}
		var err error
		if last.settings, err = last.fill(defaults, schema); err != nil {
			return nil, err
		}
		p.lastBound[name] = last
	}
	b.recorded, b.files = append(b.recorded, last.recorded...), append(b.files, last.files...)
	return last.settings, nil
}

func (b *binding) fill(defaults task.Settings, schema experiments.Schema) (task.Settings, error) {
	into := reflect.New(reflect.TypeOf(defaults)).Elem()
	into.Set(reflect.ValueOf(defaults))
	for _, setting := range schema {
		field, value := into.FieldByIndex(setting.Index), b.values[setting.Key]
		switch setting.Kind {
		case experiments.Free:
			field.Set(reflect.ValueOf(b.options(setting.Key + ".")))
			continue
		case experiments.Path:
			if err := b.bindFiles(setting.Key, value, field); err != nil {
				return nil, err
			}
		case experiments.Names:
			if err := b.bindNames(setting.Key, value, field.Addr().Interface().(*task.LabelNames)); err != nil {
				return nil, err
			}
		case experiments.Feature:
			value = b.experiment.Expand(value)
			fallthrough
		default:
			value.Assign(field)
		}
		b.recorded = append(b.recorded, store.Setting{Key: setting.Key, Value: value.String()})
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

func (b *binding) options(prefix string) task.Options {
	var options task.Options
	for _, key := range b.values.Keys() {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			options = append(options, task.Option{Key: name, JSON: b.values[key].JSON()})
			b.recorded = append(b.recorded, store.Setting{Key: key, Value: b.values[key].String()})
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
	file, err := b.runner.File(value.Path())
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
