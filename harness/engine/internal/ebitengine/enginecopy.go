package ebitengine

import (
	"go/build"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// platformPackages are those that reach the machine. Each keeps its portable
// files, and any that is named here, which is for a platform that has nothing.
var platformPackages = map[string]string{
	"internal/ui":        "",
	"internal/gamepad":   "gamepad_null.go",
	"internal/colormode": "colormode_console.go",
	"exp/textinput":      "textinput_noime.go",
}

// unusedFolders are left out of the copy.
var unusedFolders = regexp.MustCompile(`^(\.|cmd$|misc$|examples$|internal/(atlas|glfw|cocoa|fbdev)$|internal/graphicsdriver/)`)

// engineEdits join a version of Ebitengine to the files in _source/engine.
func engineEdits(series string) edits {
	const ticksAsFrames = "if TPS() > 0 { return float64(TPS()) }; return DefaultTPS"
	all := edits{
		"gameforui.go":            {prepend("newGameForUI", "ui.TickshotSetGame(game)")},
		"internal/clock/clock.go": {replace("func ActualFPS() float64 {", "func ActualFPS() float64 { "+ticksAsFrames), replace("func ActualTPS() float64 {", "func ActualTPS() float64 { "+ticksAsFrames)},
		// Hardly an image has callbacks, and looking for them takes locks twice for each glyph.
		"image.go": {replaceAny("if !i.inUsageCallbacks.CompareAndSwap(", "if len(i.usageCallbacks) == 0 || !i.inUsageCallbacks.CompareAndSwap(")},
		// Each glyph would otherwise start a walk of a map that is nearly always empty.
		"internal/mipmap/mipmap.go": {replaceAny("markDirty() {", "markDirty() { if len(m.imgs) == 0 { return };")},
		"text/v2/layout.go": {
			prepend("Draw", "tickshotBegin(text, face, options); defer tickshotEnd()"),
			// The glyphs beyond a clip show that it cuts the text off.
			replaceAny("if !transformedRectOverlaps(", "if false && !transformedRectOverlaps("),
		},
		"text/text.go":             {inFunction("DrawWithOptions", replace("defer textM.Unlock()", "defer textM.Unlock(); tickshotBegin(text, face, options); defer tickshotEnd()"))},
		"ebitenutil/debugprint.go": {prepend("drawDebugText", "tickshotBegin(str); defer tickshotEnd()")},
	}
	if semver.Compare(series, "v2.9") >= 0 {
		all["vector/fill.go"] = []edit{
			replace("type fillPathsState struct {", "type fillPathsState struct { tickshot tickshotPaths"),
			replace("f.colors = append(f.colors, clr)", "f.tickshot.note(len(f.colors)); f.colors = append(f.colors, clr)"),
			instead("fillPaths", "f.tickshotFill(dst); return"),
		}
	}
	if semver.Compare(series, "v2.10") >= 0 {
		const nothingCached = " if len(c.tiles) == 0 && len(c.dots) == 0 { return };"
		const reset, writeBack = "func (c *pixelCache) reset() {", "func (c *pixelCache) writeBackPixelsIfNeeded(img *atlas.Image) {"
		all["internal/buffered/pixelcache.go"] = []edit{replaceAny(reset, reset+nothingCached), replaceAny(writeBack, writeBack+nothingCached)}
		// One source and its target need no sort to be locked in order.
		all["internal/ui/image.go"] = []edit{replaceAny("l.imgs[0] = dst", "if src := srcs[0]; src != nil && src != dst && srcs == [len(srcs)]*Image{src} { "+
			"if src.id < dst.id { dst, src = src, dst }; l.imgs[0], l.imgs[1], l.count = dst, src, 2; dst.mu.Lock(); src.mu.Lock(); return }; l.imgs[0] = dst")}
	}
	return all
}

// engineFiles returns Ebitengine as it is built into a game. It has the folders and tests that keep asks for.
func engineFiles(dir, series string, keep func(name string) bool) (map[string]string, error) {
	files, original := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(original, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (unusedFolders.MatchString(name) || entry.Name() == "testdata") && !keep(name):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasSuffix(name, "_test.go") && !keep(name):
			return nil
		}
		text, err := fs.ReadFile(original, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Collect(maps.Keys(files)) {
		switch bare, ok := platformPackages[path.Dir(name)]; {
		case !ok || isPortable(name, files[name]):
		case path.Base(name) == bare:
			files[name] = strings.Replace(files[name], "//go:build ", "// ", 1)
		default:
			delete(files, name)
		}
	}
	// Its own loop starts threads for a window.
	delete(files, "internal/ui/run.go")

	// A vendor folder has only the packages that the game uses.
	packages := map[string]bool{"internal/atlas": true}
	for name := range files {
		packages[path.Dir(name)] = packages[path.Dir(name)] || strings.HasSuffix(name, ".go")
	}
	for name, edits := range engineEdits(series) {
		if packages[path.Dir(name)] {
			if text, err := apply(name, files[name], edits); err != nil {
				return nil, err
			} else if text != "" { // Only some versions have the file.
				files[name] = text
			}
		}
	}
	added, _ := fs.Sub(source, "_source/engine")
	return files, eachFile(added, func(name, text string) {
		if packages[path.Dir(name)] {
			files[name] = text
		}
	})
}

// isPortable reports whether a file is Go that every desktop builds, and every console too.
func isPortable(name, text string) bool {
	for _, c := range []build.Context{{GOOS: "linux"}, {GOOS: "darwin"}, {GOOS: "windows"}, {GOOS: "linux", BuildTags: []string{"playstation5"}}} {
		c.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
		if ok, _ := c.MatchFile(".", path.Base(name)); !ok {
			return false
		}
	}
	return strings.HasSuffix(name, ".go")
}
