package adapter

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/paths"
)

// wayOut matches a path that leaves its folder, up to its first name: ../assets, or
// "..", "assets" as the parts of a call.
var wayOut = regexp.MustCompile(`(?:^|["=\x60])(?:\./)?((?:\.\.(?:[/\\]+|",\s*"))+[^/\\"\x60\n.][^/\\"\x60\n]*)`)

var pathSeparator = regexp.MustCompile(`[/\\]+|",\s*"`)

// NeighboursIn returns the files and folders outside a game's that arguments or source code name.
func NeighboursIn(texts ...string) (names []string) {
	for _, text := range texts {
		for _, found := range wayOut.FindAllStringSubmatch(text, -1) {
			names = append(names, pathSeparator.ReplaceAllString(found[1], "/"))
		}
	}
	return names
}

// MirrorWithNeighbours is [Site.MirrorWith] for the game together with its Neighbours,
// each in its place. It returns the whole copy, and the game's folder in it.
// They are never linked, since a game could write through a link.
func (s Site) MirrorWithNeighbours(ctx context.Context, links bool) (files, game string, err error) {
	top, wanted := s.Game, []string{s.Game}
	for _, name := range slices.Concat(s.Neighbours, NeighboursIn(s.Args...)) {
		// Its whole way is needed, even where that leads back into the game's folder.
		dir := s.Game
		for part := range strings.SplitSeq(name, "/") {
			if dir = filepath.Join(dir, part); within(dir, top) {
				top = dir
			}
		}
		if wanted = append(wanted, dir); s.DependOn != nil {
			s.DependOn(dir)
		}
	}
	below := paths.Between(top, s.Game)
	s.Game = top
	mirror, err := s.MirrorWith(ctx, MirrorOptions{Links: links, Omit: func(name string) bool {
		file := filepath.Join(top, filepath.FromSlash(name))
		return !slices.ContainsFunc(wanted, func(w string) bool { return within(w, file) || within(file, w) })
	}})
	if err != nil {
		return "", "", err
	}
	return mirror.Dir, filepath.Join(mirror.Dir, below), nil
}

// within reports whether a clean, absolute path is a folder's own, or lies below it.
func within(folder, file string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(file+separator, strings.TrimSuffix(folder, separator)+separator)
}
