package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/atomicfile"
)

const (
	siteFile     = "site.json"
	siteFormat   = 1
	defaultTours = "playtests"
)

// siteList is site.json. It tells the page its tours, and the next build what it may replace.
type siteList struct {
	Format int        `json:"format"`
	Tours  []siteTour `json:"tours"`
	Files  []string   `json:"files"`
}

type siteTour struct {
	// Game is empty for a tour that was not given to one game.
	Game string `json:"game"`
	Name string `json:"name"`
	File string `json:"file"`
}

// A site is a static folder that is about to be written.
type site struct {
	dir   string
	owned []string // the files of the last build
	tours []siteTour
	files map[string][]byte
}

func openSite(dir string) (*site, error) {
	s := &site{dir: dir, tours: []siteTour{}, files: map[string][]byte{}}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("--out %s is a file (name a folder)", dir)
	}
	data, err := os.ReadFile(s.path(siteFile))
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return nil, err
	}
	var last siteList
	switch err := json.Unmarshal(data, &last); {
	case last.Format > siteFormat:
		return nil, fmt.Errorf("%s has format %d, and this tickshot knows %d (upgrade it, or choose another --out)", s.path(siteFile), last.Format, siteFormat)
	case err != nil || last.Format < 1 || slices.ContainsFunc(last.Files, func(name string) bool { return !filepath.IsLocal(name) }):
		return nil, fmt.Errorf("%s is damaged, or is not from tickshot web (choose another --out, or empty this one)", s.path(siteFile))
	}
	s.owned = last.Files
	return s, nil
}

func (s *site) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// addTours takes the values of --tours.
func (s *site) addTours(folders []string) error {
	if len(folders) == 0 && isFolder(defaultTours) {
		return s.addFolder("", defaultTours)
	}
	for _, given := range folders {
		games := tourFolders(given)
		before := len(s.tours)
		for _, game := range slices.Sorted(maps.Keys(games)) {
			if err := s.addFolder(game, games[game]); err != nil {
				return fmt.Errorf("--tours %s: %w", given, err)
			}
		}
		if len(s.tours) == before {
			return fmt.Errorf("--tours %s holds no .tour file (name the folder of the game's tours)", given)
		}
	}
	return nil
}

// tourFolders returns each game's folder, for one value of --tours.
func tourFolders(given string) map[string]string {
	if game, dir, ok := strings.Cut(given, "="); ok && !isFolder(given) && !strings.ContainsAny(game, `/\.`) {
		return map[string]string{game: dir}
	}
	games := map[string]string{}
	entries, _ := os.ReadDir(given) // addFolder reports a folder that cannot be read
	for _, entry := range entries {
		if dir := filepath.Join(given, entry.Name(), defaultTours); isFolder(dir) {
			games[entry.Name()] = dir
		}
	}
	if len(games) == 0 {
		games[""] = given
	}
	return games
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (s *site) addFolder(game, dir string) error {
	if !isFolder(dir) {
		return fmt.Errorf("there is no folder %s", dir)
	}
	folder := os.DirFS(dir)
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !strings.EqualFold(path.Ext(name), ".tour"):
			return nil
		}
		t := siteTour{Game: game, Name: strings.TrimSuffix(name, path.Ext(name)), File: path.Join("tours", game, name)}
		if _, taken := s.files[t.File]; taken {
			return fmt.Errorf("%s has two tours named %s (rename one, or give each folder as GAME=DIR)", cmp.Or(game, "the game"), t.Name)
		}
		s.tours = append(s.tours, t)
		s.files[t.File], err = fs.ReadFile(folder, name)
		return err
	})
}

func (s *site) write() error {
	names := slices.Sorted(maps.Keys(s.files))
	for _, name := range names {
		if _, err := os.Lstat(s.path(name)); err == nil && !slices.Contains(s.owned, name) {
			return fmt.Errorf("%s is not from tickshot web, and would be replaced (move it, or choose another --out)", s.path(name))
		}
	}
	for _, name := range s.owned {
		if _, kept := s.files[name]; kept {
			continue
		}
		if err := os.Remove(s.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// The list goes first, so that a build that is cut short can be run again.
	list, err := json.MarshalIndent(siteList{siteFormat, s.tours, names}, "", "\t")
	if err != nil {
		return err
	}
	if err := atomicfile.Write(s.path(siteFile), append(list, '\n')); err != nil {
		return err
	}
	for _, name := range names {
		if err := atomicfile.Write(s.path(name), s.files[name]); err != nil {
			return err
		}
	}
	return nil
}
