// Package godot4 plays Godot 4 games. It copies a project, imports its assets,
// and adds an autoload, in GDScript, that speaks docs/protocol.md.
package godot4

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/godot"
	"github.com/tickshot/tickshot/harness/internal/driver/remote/process"
)

// Engine is Godot 4.
type Engine struct{}

// Name implements [adapter.Engine].
func (Engine) Name() string { return "godot4" }

// Recognise implements [adapter.Engine].
func (Engine) Recognise(dir string) (*adapter.Project, error) { return godot.Recognise(dir, 4) }

// sigill is SIGILL, which package syscall does not name for every target.
const sigill = syscall.Signal(4)

// movie is in a folder that holds no saves. See scripts/sound.gd.
const movie = "user://shader_cache/tickshot/sound.avi"

// Prepare implements [adapter.Engine].
func (Engine) Prepare(ctx context.Context, site adapter.Site) (process.Command, error) {
	s, err := godot.ReadPlayable(site, 4)
	if err != nil {
		return process.Command{}, err
	}
	wanted := godot.Wanted(site.Game, s)
	program, err := findProgram(ctx, site, wanted)
	if err != nil {
		return process.Command{}, err
	}
	dir, err := godot.Import(ctx, site, program, s.DataFolder(".godot"), func(dir string) error { return runEditor(ctx, site, program, dir, wanted.DotNet) })
	if err != nil {
		return process.Command{}, err
	}
	rate := cmp.Or(site.Rate, s.Number("physics/common/physics_ticks_per_second", 60))
	if err := install(dir, s, rate); err != nil {
		return process.Command{}, fmt.Errorf("cannot add the adapter to the working copy of the game: %w", err)
	}
	args := []string{
		"--path", dir, "--fixed-fps", strconv.Itoa(rate), "--write-movie", movie, "--disable-vsync",
		"--windowed", "--single-window", "--position", "0,0", "--single-threaded-scene",
	}
	if runtime.GOOS == "linux" {
		args = append(args, "--display-driver", "x11")
	}
	env, err := environment(site.Scratch, dir, s)
	if err != nil {
		return process.Command{}, err
	}
	log := logReader{allowed: site.AllowErrors, icon: s.Text("application/config/icon")}
	if program.Minor < wanted.Minor {
		log.hint = fmt.Sprintf(" (the project is for Godot %s, and this is %s: install %[1]s if the game needs it)", wanted.Version, program.Version)
	}
	return process.Command{
		Path: program.Path, Args: append(args, site.Args...), Dir: dir, Env: env, Files: dir, Caches: caches(s),
		Fatal: scriptError.MatchString, Diagnose: log.diagnose,
		// Godot's handler of crashes prints the stack of the script.
		Stuck: &process.Stuck{Signal: sigill, Where: gamePlace},
	}, nil
}

// findProgram accepts the release before the project's own, as Godot's editor
// does: the project names the editor that last saved it, and seldom needs it.
func findProgram(ctx context.Context, site adapter.Site, wanted godot.Release) (godot.Program, error) {
	advice := fmt.Sprintf("install %s from godotengine.org/download", wanted)
	program, err := godot.FindProgram(ctx, site, 4, advice, func(p godot.Program) error {
		var lack string
		switch {
		case p.Before(godot.Oldest4):
			lack = fmt.Sprintf("tickshot needs %s or later", godot.Oldest4)
		case p.Minor+1 < wanted.Minor || p.Major < wanted.Major:
			lack = fmt.Sprintf("the project needs %s", wanted.Version)
		case wanted.DotNet && !p.DotNet():
			lack = "the project has C#, which needs the .NET build"
		default:
			return nil
		}
		return fmt.Errorf("%s is Godot %s, and %s: %s, and set %s to its executable", p.Path, p.Version, lack, advice, adapter.EnvProgram)
	})
	if err == nil && program.Minor < wanted.Minor && site.Say != nil {
		site.Say(fmt.Sprintf("the project is for Godot %s, and is played by %s: %s to see what its players see\n", wanted.Version, program.Version, advice))
	}
	return program, err
}

func runEditor(ctx context.Context, site adapter.Site, program godot.Program, dir string, dotNet bool) error {
	env, err := godot.EditorEnv(site)
	if err != nil {
		return err
	}
	if site.ProgramCache != nil { // It caches its class reference, which is a third of its start.
		env = append(env, "XDG_CACHE_HOME="+site.ProgramCache(program.Path))
	}
	args := []string{"--path", dir, "--headless", "--import"}
	if dotNet {
		args = append(args, "--build-solutions")
	}
	editor := process.Command{Path: program.Path, Args: args, Dir: dir, Env: env}
	if _, err = site.Run(ctx, editor); err != nil && ctx.Err() == nil {
		_, err = site.Run(ctx, editor) // An editor that has just found a GDExtension crashes as it closes.
	}
	if err != nil {
		return fmt.Errorf("cannot import the game's assets with Godot's editor (an export template has none): %w", err)
	}
	return nil
}

var notInFolderName = regexp.MustCompile(`[:*?"<>|\\]`)

// caches are the folders in user:// where Godot keeps compiled shaders.
func caches(s godot.Settings) []string {
	system := map[string][2]string{"darwin": {"home/Library/Application Support", "Godot"}, "windows": {"appdata", "Godot"}}[runtime.GOOS]
	data, engine := cmp.Or(system[0], "data"), cmp.Or(system[1], "godot")
	safe := func(name string) string { return notInFolderName.ReplaceAllString(strings.TrimSpace(name), "-") }
	name := strings.TrimRight(strings.ReplaceAll(safe(s.Text("application/config/name")), "/", "-"), ".")
	user := path.Join(engine, "app_userdata", cmp.Or(name, "[unnamed project]"))
	if name != "" && s.Text("application/config/use_custom_user_dir") == "true" {
		user = cmp.Or(safe(s.Text("application/config/custom_user_dir_name")), name)
	}
	if slices.Contains(strings.Split(user, "/"), "..") {
		return nil
	}
	return []string{path.Join(data, user, "shader_cache")}
}
