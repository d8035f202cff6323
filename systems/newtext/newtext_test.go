package newtext

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

func TestFormatIsRecognised(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.txt", "A title\n \nIt ran. We\nran.", "[A title] 0, [It ran .] 0, [We ran .] 0"},
		{"a.txt", "# Target: hens", "[# Target : hens] 0"},
		{"a.txt", "We ran\n# target = 2 run.v", "[We ran] 1"},
		{"a.txt", "We ran\n#Target: 2 relative", "[We ran] 1"},
		{"a.txt", "We ran\n# targt = 2 run.v", "looks like a target"},
		{"a.txt", "1 Go go VERB VB _ 0 root _ _", "[Go] 0"},
		{"a.tsv", "id\ttext\tc\td\te\tf\tg\th\ti\tj\n1\tWe ran\t.\t.\t.\t.\t.\t.\t.\t.", "[We ran] 0"},
	} {
		file := data.File{Name: c.name, Path: c.name, FS: fstest.MapFS{c.name: {Data: []byte(c.text)}}}
		d, err := NewReader(nil, file, "").Compute(nil)
		if err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%q: %v", c.text, err)
			}
			continue
		}
		var got []string
		for _, s := range d.Sentences {
			got = append(got, fmt.Sprint(s.Forms, len(s.Items)))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%q: got %q, want %s", c.text, got, c.want)
		}
	}
}
