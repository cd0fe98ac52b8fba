package godot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/internal/paths"
)

var (
	// textKinds are read by the game as they are. The editor takes only their declarations.
	textKinds   = strings.Fields(".gd .tscn .tres .gdshader .gdshaderinc .shader .json .md .txt .tour")
	sidecars    = []string{".import", ".uid"}
	declaration = regexp.MustCompile(`(?m)^(?:@.*\b)?(?:class_name|extends|tool|abstract|icon)\b.*`)
	uid         = regexp.MustCompile(`\A.* uid="[^"]*"`)
)

// Import returns a working copy of a game with its assets imported. It has the
// editor do that, through run, only if they have changed since the last check.
// folder is where the editor keeps its work, within the project.
func Import(ctx context.Context, site adapter.Site, program Program, folder string, run func(dir string) error) (dir string, err error) {
	list, busy := filepath.Join(site.Cache, "generated"), filepath.Join(site.Cache, "importing")
	text, _ := os.ReadFile(list) // there is none before the first import
	generated := map[string]bool{}
	for name := range strings.SplitSeq(string(text), "\x00") {
		generated[name] = true
	}
	options := adapter.MirrorOptions{
		// Godot 4 may have imported the user's own on a GPU, which compresses textures in its own way.
		Omit: func(name string) bool { return name == ".godot" || name == folder && name == "godot" },
		Keep: func(name string) bool {
			asset := strings.TrimSuffix(name, path.Ext(name))
			return name == folder || generated[name] && (!HasKind(name, sidecars) || generated[asset] || paths.Exists(site.Game, asset))
		},
	}
	mirror, err := site.MirrorWith(ctx, options)
	if err != nil {
		return "", err
	}
	declared, needed, err := declarations(mirror.Dir)
	if err != nil {
		return "", err
	}
	// A plugin may import a text too, such as a map in JSON.
	imported := func(name string) bool { return !HasKind(name, textKinds) || paths.Exists(mirror.Dir, name+".import") }
	key := program.Build + mirror.Digest(imported) + digest([]byte(declared))
	return mirror.Dir, site.Once("import", key, func() error {
		// An editor that was cut short has made files that are not on the list.
		if !needed || paths.Exists(busy) {
			if err := os.RemoveAll(filepath.Join(mirror.Dir, folder)); err != nil || !needed {
				return err
			}
		}
		if err := os.WriteFile(busy, nil, 0o600); err != nil {
			return err
		}
		done := site.Progress("importing the game's assets")
		err := run(mirror.Dir)
		if done(); err != nil {
			return err
		}
		written, _, err := mirror.Changes()
		for _, name := range written {
			top, _, _ := strings.Cut(name, "/")
			if top != folder && top != ScriptFolder && (HasKind(name, sidecars) || !paths.Exists(site.Game, name)) && !generated[name] {
				generated[name], text = true, fmt.Appendf(text, "%s\x00", name)
			}
		}
		if err := errors.Join(err, os.WriteFile(list, text, 0o600), os.Remove(busy)); err != nil {
			return err
		}
		_, err = site.MirrorWith(ctx, options) // undoes what the editor saved over the game's own files
		return err
	})
}

// declarations returns the names of a project's classes and resources, and
// whether it has anything at all for the editor to do.
func declarations(dir string) (declared string, needed bool, err error) {
	var all strings.Builder
	err = WalkProject(dir, func(file string, entry fs.DirEntry) error {
		if !HasKind(file, []string{".gd", ".tscn", ".tres"}) {
			needed = needed || !HasKind(file, textKinds) && !slices.Contains([]string{ProjectFile, OverrideFile}, entry.Name())
			return nil
		}
		text, err := os.ReadFile(file)
		var found []string
		if filepath.Ext(file) != ".gd" {
			found = uid.FindAllString(string(text[:min(len(text), 1024)]), 1)
		} else if strings.Contains(string(text), "class_name") {
			found = declaration.FindAllString(strings.TrimPrefix(string(text), "\ufeff"), -1)
		}
		if len(found) > 0 {
			needed = true
			fmt.Fprintln(&all, file, found)
		}
		return err
	})
	return all.String(), needed, err
}
