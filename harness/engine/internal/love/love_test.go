package love

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/internal/dev/testfiles"
)

func TestRecognise(t *testing.T) {
	for conf, want := range map[string]*adapter.Project{
		"": {Width: 800, Height: 600},
		"t.window.title = 'Owl'\r\nt.window.width = 320 -- wide\r\nt.window.height=180\r\nt.version = \"11.3\"": {Title: "Owl", Width: 320, Height: 180},
		"-- t.version = \"0.10.2\"\n--[[\nt.window.width = 1\n]]\nt.title = \"Owl\"":                            {Title: "Owl", Width: 800, Height: 600},
		"t.window.width = 320 * scale": {},
	} {
		got, err := Engine{}.Recognise(testfiles.Folder(t, map[string]string{mainFile: "", confFile: conf}))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", conf, got, err, want)
		}
	}
	if got, err := (Engine{}).Recognise(t.TempDir()); got != nil || err != nil {
		t.Errorf("an empty folder: got %+v, %v", got, err)
	}
	_, err := Engine{}.Recognise(testfiles.Folder(t, map[string]string{mainFile: "", confFile: `t.version = "0.10.2"`}))
	if err == nil || !strings.Contains(err.Error(), "is for LÖVE 0.10.2") {
		t.Errorf("an old game: got %v", err)
	}
}

func TestPrepareNamesWhatIsMissing(t *testing.T) {
	for want, site := range map[string]adapter.Site{
		"has no main.lua": {Game: t.TempDir()},
		"install LÖVE 11": {Game: testfiles.Folder(t, map[string]string{mainFile: ""}), Program: "no-such-love"},
	} {
		if _, err := (Engine{}).Prepare(t.Context(), site); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
