package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/paths"
	"github.com/tickshot/tickshot/internal/record"
	"github.com/tickshot/tickshot/internal/store"
	"github.com/tickshot/tickshot/internal/store/roster"
)

// search lists the goldens of tours that no test names, and the temporary files
// in folders that no other test writes to. It opens no file that is named.
func (x *goldenIndex) search() (orphans, litter []string, err error) {
	unnamed, err := x.unnamed(".")
	if err != nil {
		return nil, nil, fmt.Errorf("cannot look for orphans: %w", err)
	}
	games, spared, err := x.readRosters(unnamed)
	if err != nil {
		return nil, nil, err
	}
	written := x.written(unnamed, games)
	for _, name := range unnamed {
		folder := path.Dir(name)
		_, ours := x.played[folder]
		switch {
		case !ours && (spared[folder] || x.refused[folder] || x.refused[path.Dir(folder)]):
		case atomicfile.IsTemp(path.Base(name)):
			if game, _, _ := strings.Cut(name, "/"); games[game] {
				litter = append(litter, name)
			}
		case written[name] && !x.namedInAnotherCase(name):
			orphans = append(orphans, name)
		}
	}
	return orphans, litter, nil
}

// unnamed lists the plain files below a folder that the index does not name.
// It follows no link, and enters neither the output folder nor another golden
// folder, which has rosters of its own.
func (x *goldenIndex) unnamed(folder string) (names []string, err error) {
	entries, err := os.ReadDir(x.store.Path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if folder != "." && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), roster.Suffix) }) {
		return nil, nil
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if entry.Type().IsRegular() && !x.named[name] {
			names = append(names, name)
		} else if entry.IsDir() && tour.CheckName("folder", entry.Name()) == nil && !x.isOutput(name) {
			below, err := x.unnamed(name)
			if err != nil {
				return nil, err
			}
			names = append(names, below...)
		}
	}
	return names, nil
}

func (x *goldenIndex) isOutput(folder string) bool {
	return path.Base(folder) == outcome.DefaultOut ||
		path.Base(folder) == filepath.Base(x.store.Out) && paths.Same(x.store.Path(folder), x.store.Out)
}

// readRosters returns the games that any roster names, and the folders of the
// tours and runs in other tests' rosters.
func (x *goldenIndex) readRosters(files []string) (games, folders map[string]bool, err error) {
	games, folders = map[string]bool{}, map[string]bool{}
	for _, entry := range x.entries {
		games[entry.Game] = true
	}
	for _, name := range files {
		if strings.HasPrefix(name, ".") || !strings.HasSuffix(name, roster.Suffix) {
			continue
		}
		sources, err := roster.Read(x.store.Path(name))
		for _, source := range sources {
			games[source.Game] = true
		}
		if name == x.roster && !errors.Is(err, errors.ErrUnsupported) {
			continue // an update writes its own anew
		} else if err != nil {
			return nil, nil, err
		}
		for _, source := range sources {
			dir := filepath.FromSlash(source.Tours)
			if !filepath.IsAbs(dir) {
				dir = x.store.Path(dir)
			}
			tours, err := tour.OpenFolder(dir, tour.Vocabulary{}).Files()
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, nil, err
			}
			for _, file := range tours {
				folder := path.Join(source.Game, tour.Name(file))
				folders[folder] = true
				for _, pass := range source.Passes {
					folders[path.Join(folder, pass)] = true
				}
			}
		}
	}
	return games, folders, nil
}

// written returns the goldens that tickshot is known to have written, in the folders
// of some files: those that a result line of a roster's game vouches for. A line in
// a copied or renamed folder names another place, and vouches for nothing.
func (x *goldenIndex) written(files []string, games map[string]bool) map[string]bool {
	written, read := maps.Clone(x.dropped), map[string]bool{}
	for _, name := range files {
		folder := path.Dir(name)
		if read[folder] {
			continue
		}
		read[folder] = true
		line := readLine(x.store.Path(path.Join(folder, record.LineFile)))
		if !games[line.Game] || path.Join(line.Game, line.Tour, line.Pass) != folder {
			continue
		}
		written[path.Join(folder, record.LineFile)] = true
		written[path.Join(folder, record.CheckpointsFile)] = true
		written[path.Join(path.Dir(folder), record.CheckpointsFile)] = true
		for _, file := range line.Files {
			written[path.Join(folder, file.File)] = true
		}
	}
	return written
}

// readLine returns a golden result line, or zero if it is absent, damaged or newer.
func readLine(file string) record.Line {
	if data, err := store.ReadGolden(file); err == nil {
		if line, err := record.ParseLine(data); err == nil {
			return line
		}
	}
	return record.Line{}
}

// namedInAnotherCase reports whether a file system that ignores letter case
// serves this file for a name that is in use.
func (x *goldenIndex) namedInAnotherCase(name string) bool {
	for named := range x.named {
		if strings.EqualFold(name, named) && paths.Same(x.store.Path(name), x.store.Path(named)) {
			return true
		}
	}
	return false
}
