package ebitengine

import (
	"context"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/internal/paths"
)

// guestGo is the version of Go that our packages are written in.
const guestGo = "1.26.0"

// A workspace is a temporary go.work that joins the game's modules, as they
// are, to our packages and to a changed copy of Ebitengine.
type workspace struct {
	site adapter.Site
	tool goTool
	env  goEnv
	// work has the user's own lines, if there is a go.work, and modules those that it uses. The game's is the first.
	work    *modfile.WorkFile
	modules []*gameModule

	// version is that of the Ebitengine that is built, and series the nearest that we know.
	version, series string
	// dir is the game's folder, as the build sees it.
	dir string
	// flags are those that all builds share.
	flags []string
}

// openWorkspace prepares to build the game in a site. The copy of Ebitengine has the folders and tests that keep asks for.
func openWorkspace(ctx context.Context, site adapter.Site, keep func(name string) bool) (_ *workspace, err error) {
	w := &workspace{site: site, dir: site.Game}
	if w.tool, err = findGo(site); err != nil {
		return nil, err
	}
	if w.env, err = w.tool.environment(ctx, site.Game); err != nil {
		return nil, err
	}
	if !strings.HasSuffix(w.env.GOMOD, "go.mod") {
		return nil, fmt.Errorf("%s is not in a Go module; set game in tickshot.toml to the folder of the game's main package", site.Game)
	}
	if err := w.readModules(); err != nil {
		return nil, err
	}
	w.noteFolders()
	vendored, err := w.vendored()
	if err != nil {
		return nil, err
	}
	engine, err := w.findEngine(ctx, vendored)
	if err != nil {
		return nil, err
	}
	if isOlder(vendored[enginePath].version) {
		vendored = nil // The newer engine needs newer modules.
	}
	if err := w.copyEngine(engine, vendored[enginePath], keep); err != nil {
		return nil, err
	}
	if err := w.write(vendored); err != nil {
		return nil, err
	}
	return w, w.changeStdlib(ctx)
}

func (w *workspace) in(name ...string) string {
	return filepath.Join(append([]string{w.site.Scratch}, name...)...)
}

func (w *workspace) readModules() error {
	game, err := readModule(filepath.Dir(w.env.GOMOD))
	if err != nil {
		return err
	}
	w.modules, w.work = []*gameModule{game}, &modfile.WorkFile{Godebug: game.Godebug, Go: &modfile.Go{Version: game.goVersion()}}
	if w.env.GOWORK == "" || w.env.GOWORK == "off" {
		w.env.GOWORK = w.env.GOMOD
		return nil
	}
	text, err := os.ReadFile(w.env.GOWORK)
	if err != nil {
		return err
	}
	if w.work, err = modfile.ParseWork(w.env.GOWORK, text, nil); err != nil {
		return err
	}
	if w.work.Go == nil {
		w.work.Go = &modfile.Go{Version: "1.18"}
	}
	for _, use := range w.work.Use {
		m, err := readModule(absolute(filepath.Dir(w.env.GOWORK), module.Version{Path: use.Path}).Path)
		if err != nil {
			return err
		}
		if m.Module.Mod.Path != game.Module.Mod.Path {
			w.modules = append(w.modules, m)
		}
	}
	return nil
}

// noteFolders tells the site of the modules that can change.
func (w *workspace) noteFolders() {
	note := func(dir string, lines []*modfile.Replace) {
		w.site.DependOn(dir)
		for _, line := range lines {
			if line.New.Version == "" {
				w.site.DependOn(absolute(dir, line.New).Path)
			}
		}
	}
	if w.site.DependOn != nil {
		note(filepath.Dir(w.env.GOWORK), w.work.Replace)
		for _, m := range w.modules {
			note(m.dir, m.Replace)
		}
	}
}

// findEngine returns the folder of the Ebitengine to build, which it downloads if it must.
func (w *workspace) findEngine(ctx context.Context, vendored map[string]vendoredModule) (string, error) {
	if i := slices.IndexFunc(w.modules, (*gameModule).isEngine); i >= 0 {
		w.version = versionOfFolder(w.modules[i].dir)
		return w.modules[i].dir, nil
	}
	for _, m := range w.modules {
		if required := m.required(enginePath); semver.Compare(required, w.version) > 0 {
			w.version = required
		}
	}
	if w.version == "" {
		return "", fmt.Errorf("cannot load Ebitengine, which %s does not require; run go mod tidy in %s", w.env.GOMOD, w.modules[0].dir)
	}
	engine, ok := replaced(w.work.Replace, filepath.Dir(w.env.GOWORK), module.Version{Path: enginePath, Version: w.version})
	for _, m := range w.modules {
		if !ok {
			engine, ok = replaced(m.Replace, m.dir, engine)
		}
	}
	if engine.Path == enginePath {
		w.version = engine.Version
	}
	switch {
	case engine.Path == enginePath && isOlder(w.version):
		w.say(fmt.Sprintf("The game uses Ebitengine %s, and is built against %s, the oldest that tickshot can play. Its go.mod is not changed.", w.version, oldestVersion))
		w.version, engine.Version = oldestVersion, oldestVersion
	case vendored[enginePath].dir != "":
		return vendored[enginePath].dir, nil
	case engine.Version == "":
		return engine.Path, nil
	}
	// Outside any module, go writes no go.sum.
	defer w.site.Progress("downloading Ebitengine " + w.version)()
	downloaded, err := askOne[struct{ Dir string }](ctx, w.tool.with("GOWORK=off", "GO111MODULE=on", "GOFLAGS=-modfile="), filepath.VolumeName(w.site.Scratch)+string(filepath.Separator), "mod", "download", "-json", engine.String())
	if err != nil {
		return "", fmt.Errorf("cannot download Ebitengine; see that go mod download %s works: %w", engine, err)
	}
	return downloaded.Dir, nil
}

func (w *workspace) say(text string) {
	if w.site.Say != nil {
		w.site.Say(text + "\n")
	}
}

func (w *workspace) copyEngine(from string, vendored vendoredModule, keep func(name string) bool) error {
	w.series = seriesIn(from)
	if game := w.modules[0]; game.isEngine() {
		// The game is one of Ebitengine's examples.
		w.dir = w.in("engine", paths.Between(game.dir, w.site.Game))
		wanted := keep
		keep = func(name string) bool { return name == "examples" || wanted(name) }
	}
	files, err := engineFiles(from, w.series, keep)
	if err != nil {
		return w.unknownEngine(err)
	}
	if vendored.dir != "" {
		files["go.mod"] = vendored.goMod(enginePath)
	}
	return writeFiles(w.in("engine"), files)
}

func (w *workspace) unknownEngine(err error) error {
	if isNewer(w.version) {
		return fmt.Errorf("tickshot needs updating for Ebitengine %s, which is newer than %s, the last that it knows: %w", w.version, newestSeries, err)
	}
	return fmt.Errorf("tickshot cannot play this copy of Ebitengine %s; use a release from %s to %s, or update tickshot: %w", w.version, oldestVersion, newestSeries, err)
}

// write makes go.work and our module.
func (w *workspace) write(vendored map[string]vendoredModule) error {
	guest, err := guestFiles()
	if err != nil {
		return err
	}
	guest["go.mod"] = fmt.Sprintf("module %s\ngo %s\n", guestModule, guestGo)
	newest, uses, replacements := guestGo, []string{w.in("guest")}, map[module.Version]module.Version{}
	for _, line := range w.work.Replace {
		replacements[line.Old] = absolute(filepath.Dir(w.env.GOWORK), line.New)
	}
	for path, m := range vendored {
		guest["go.mod"] += fmt.Sprintf("require %s %s\n", path, m.version)
		if path != enginePath {
			if err := m.copyTo(w.in("vendored", path), path); err != nil {
				return err
			}
			replacements[module.Version{Path: path}] = module.Version{Path: w.in("vendored", path)}
			replacements[module.Version{Path: path, Version: m.version}] = module.Version{Path: w.in("vendored", path)}
		}
	}
	for old := range replacements {
		if old.Path == enginePath {
			delete(replacements, old)
		}
	}
	replacements[module.Version{Path: enginePath}] = module.Version{Path: w.in("engine")}
	for _, m := range w.modules {
		if version.Compare("go"+m.goVersion(), "go"+newest) > 0 {
			newest = m.goVersion()
		}
		if uses = append(uses, m.dir); m.isEngine() {
			uses[len(uses)-1] = w.in("engine")
			delete(replacements, module.Version{Path: enginePath})
		}
	}

	var work strings.Builder
	fmt.Fprintf(&work, "go %s\n", newest)
	// The library behaves as for the game's own version of Go.
	if !slices.ContainsFunc(w.work.Godebug, func(g *modfile.Godebug) bool { return g.Key == "default" }) {
		fmt.Fprintf(&work, "godebug default=%s\n", version.Lang("go"+w.work.Go.Version))
	}
	for _, line := range w.work.Godebug {
		fmt.Fprintf(&work, "godebug %s=%s\n", line.Key, line.Value)
	}
	for _, dir := range uses {
		fmt.Fprintf(&work, "use %s\n", modfile.AutoQuote(dir))
	}
	for old, to := range replacements {
		fmt.Fprintf(&work, "replace %s %s => %s %s\n", old.Path, old.Version, modfile.AutoQuote(to.Path), to.Version)
	}
	if err := writeFiles(w.in("guest"), guest); err != nil {
		return err
	}
	files := map[string]string{"go.work": work.String()}
	if sums, err := os.ReadFile(w.env.GOWORK + ".sum"); err == nil {
		files["go.work.sum"] = string(sums)
	}
	return writeFiles(w.site.Scratch, files)
}

// changeStdlib sets the flags and the variables of every build.
func (w *workspace) changeStdlib(ctx context.Context) error {
	// A build that is stopped does not remove its temporary files.
	w.tool = w.tool.with("GOWORK="+w.in("go.work"), "GOTMPDIR="+w.site.Scratch, "GOAMD64=v1")
	if os.Getenv("CGO_ENABLED") != "1" {
		w.tool = w.tool.with("CGO_ENABLED=0")
	}
	env := w.env
	if version.Compare(env.GOVERSION, "go"+guestGo) < 0 {
		// The workspace asks for a newer toolchain than the game does.
		var err error
		if env, err = w.tool.environment(ctx, w.dir); err != nil {
			return fmt.Errorf("tickshot builds a game with Go %s or later: %w", guestGo, err)
		}
	}
	goroot := env.GOROOT
	if filepath.IsLocal(paths.Between(env.GOMODCACHE, goroot)) {
		// An overlay cannot change a downloaded toolchain where it lies.
		goroot = w.in("goroot")
		if err := linkOrCopy(env.GOROOT, goroot); err != nil {
			return err
		}
	}
	w.tool = goTool{filepath.Join(goroot, "bin", "go"), w.tool.env}.with("GOROOT="+goroot, "GOTOOLCHAIN=local")
	w.env.GOVERSION = env.GOVERSION
	overlay, err := writeOverlay(goroot, w.in("stdlib"))
	if err != nil {
		return w.unknownGo(err)
	}
	// The tag noasm leaves out x/image's assembly, which fills glyphs otherwise than its Go does.
	// With -trimpath, Go's build cache does not depend on the scratch folder.
	w.flags = []string{
		"-mod=readonly", "-buildvcs=false", "-trimpath", "-overlay=" + overlay, compilerFlags,
		"-tags=" + strings.TrimPrefix(w.env.flag("tags")+",noasm,tickshot"+strings.TrimPrefix(w.series, "v"), ","),
	}
	return nil
}

func (w *workspace) unknownGo(err error) error {
	return fmt.Errorf("tickshot needs updating for %s; until then, set GOTOOLCHAIN=go%s: %w", w.env.GOVERSION, guestGo, err)
}

// linkOrCopy copies where it may not link, as on Windows without developer mode.
func linkOrCopy(dir, to string) error {
	if os.Symlink(dir, to) == nil {
		return nil
	}
	return os.CopyFS(to, os.DirFS(dir))
}
