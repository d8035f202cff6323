package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reprise/systems/step"
)

func TestFolderIsNeededByAnyOfItsUsersAndIsSafeWhileOpen(t *testing.T) {
	c := Cache{t.TempDir()}
	open := func(key string) step.Folder {
		folder, err := c.OpenFolder(t.Context(), strings.Repeat("a", 32), &step.Node{Key: key, Name: "fit"}, func() { t.Error("it waits") })
		if err != nil {
			t.Fatal(err)
		}
		return folder
	}
	listed := func(needed ...string) File {
		err := c.SetNeeded("e", needed)
		files, listErr := c.Files()
		if err != nil || listErr != nil || len(files) != 1 {
			t.Fatal(files, err, listErr)
		}
		return files[0]
	}
	foreign := filepath.Join(c.folders(), strings.Repeat("b", 32))
	folder := open("old")
	if err := errors.Join(os.Mkdir(foreign, 0o777), os.WriteFile(filepath.Join(folder.Path, "weights"), make([]byte, 1000), 0o666)); err != nil {
		t.Fatal(err)
	}
	folder.Release()
	folder = open("new")
	if !listed("old").Needed || !listed("new").Needed || listed("other").Needed || listed().Size < 1000 {
		t.Errorf("it is listed as %+v", listed())
	}
	if err := listed().Remove(); !errors.Is(err, ErrInUse) {
		t.Errorf("removing an open folder gave %v", err)
	}
	folder.Release()
	err := listed().Remove()
	if left, _ := os.ReadDir(c.folders()); err != nil || len(left) != 1 || left[0].Name() != filepath.Base(foreign) {
		t.Errorf("left %v, %v", left, err)
	}
}
