package ebitengine

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
)

func TestRecognise(t *testing.T) {
	const program = `package main
import "github.com/hajimehoshi/ebiten/v2"
const tile, name = 16, "Moth"
func main() {
	ebiten.SetWindowSize(20*tile, 15*tile)
	ebiten.SetWindowTitle(name + " Hunt")
}`
	requiring := func(version string) string {
		return "module game\n\nrequire (\n\t" + enginePath + " " + version + "\n)\n"
	}
	described := &adapter.Project{Title: "Moth Hunt", Width: 320, Height: 240}
	for _, test := range []struct {
		name, dir string
		files     files
		want      *adapter.Project
		err       string
	}{
		{name: "a game", files: files{"go.mod": requiring("v2.10.6"), "main.go": program}, want: described},
		{name: "below its module", dir: "cmd/moth", files: files{"go.mod": requiring("v2.11.0"), "cmd/moth/main.go": program}, want: described},
		{name: "above its main package", files: files{"go.mod": requiring("v2.10.6"), "cmd/moth/main.go": program}, want: described},
		{name: "several programs", err: "to package in tickshot.toml):\n  editor\n  moth", files: files{
			"go.mod": requiring("v2.10.6"), "moth/main.go": program, "art/art.go": "package art\nimport _ \"" + enginePath + "\"",
			"editor/main.go": "package main\nimport _ \"game/art\"", "server/main.go": "package main",
		}},
		{name: "commented out", files: files{"go.mod": "module other\n// require " + enginePath + " v2.10.6\n", "main.go": program}},
		{name: "in the engine's module", dir: "examples/moth", files: files{"go.mod": "module " + enginePath + "\r\n", "examples/moth/main.go": program}, want: described},
		{name: "with a syntax error", files: files{"go.mod": requiring("v2.10.6"), "main.go": "packag"}, want: &adapter.Project{}},
		{name: "a folder of art", dir: "art", files: files{"go.mod": requiring("v2.10.6"), "art/moth.txt": ""}},
		{name: "another program", files: files{"go.mod": "module other\nrequire github.com/hajimehoshi/ebitenish v1.0.0\n", "main.go": program}},
		{name: "no module", files: files{"main.go": program}},
		{name: "an old version", files: files{"go.mod": requiring("v2.4.3"), "main.go": program}, want: described},
		{name: "version 1", files: files{"go.mod": "module game\nrequire github.com/hajimehoshi/ebiten v1.12.12\n"}, err: "change its imports to " + enginePath},
		{name: "version 1 as well", files: files{"go.mod": "module game\nrequire (\n\tgithub.com/hajimehoshi/ebiten v1.12.12 // indirect\n\t" + enginePath + " v2.10.6\n)\n"}, want: &adapter.Project{}},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := Engine{}.Recognise(filepath.Join(test.files.write(t), test.dir))
			if (err != nil) != (test.err != "") || err != nil && !strings.Contains(err.Error(), test.err) {
				t.Fatalf("got the error %v, want %q", err, test.err)
			}
			if !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}
