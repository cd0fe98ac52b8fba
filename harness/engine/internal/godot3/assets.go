package godot3

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/godot"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

// The kinds of file that Godot 3 imports without being asked. A model passes
// through the video driver on its way, and the others do not.
var (
	models = strings.Fields(".dae .escn .glb .gltf .obj")
	flat   = strings.Fields(".bmp .csv .exr .hdr .jpeg .jpg .ogg .png .svg .svgz .tga .wav .webp")
)

// importDone is what scripts/import.gd prints. The editor's exit status says nothing.
const importDone = "tickshot: assets imported"

// plainSky spares the editor filtering a sky that nobody sees, which without a
// GPU takes most of the time of an import with GLES3.
const plainSky = `
[rendering]
quality/reflections/high_quality_ggx=false
quality/reflections/texture_array_reflections=false
quality/reflections/irradiance_max_size=32
`

// importAssets has Godot's editor import a working copy, unless it is up to date.
// The game then has its own settings again, whatever the editor has saved.
func importAssets(ctx context.Context, site adapter.Site, program, dir, folder string) error {
	stale, err := godot.Importer{Folder: folder, Kinds: slices.Concat(models, flat)}.Stale(dir)
	if err != nil || len(stale) == 0 {
		return err
	}
	file := filepath.Join(dir, godot.ProjectFile)
	own, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, slices.Concat(own, []byte(plainSky)), 0o644); err != nil {
		return err
	}
	return errors.Join(runEditor(ctx, site, program, dir, stale), os.WriteFile(file, own, 0o644))
}

func runEditor(ctx context.Context, site adapter.Site, program, dir string, stale []string) error {
	if err := godot.WriteScripts(dir, scripts); err != nil {
		return err
	}
	env, err := godot.EditorEnv(site)
	if err != nil {
		return err
	}
	args := []string{
		"--path", dir, "--editor", "--audio-driver", "Dummy", "--disable-render-loop", "--resolution", "64x64",
		"--script", "res://" + godot.ScriptFolder + "/import.gd",
	}
	if !slices.ContainsFunc(stale, func(path string) bool { return !godot.HasKind(path, flat) }) {
		args = append(args, "--video-driver", "GLES2") // Without a GPU, the editor starts several times sooner.
	}
	log, err := site.Run(ctx, process.Command{Path: program, Args: args, Dir: dir, Env: env})
	if strings.Contains(log, importDone) {
		return nil
	}
	if err == nil {
		err = fmt.Errorf("it stopped early:\n%s", log)
	}
	return fmt.Errorf("cannot import the game's assets with Godot's editor (an export template has none): %w", err)
}
