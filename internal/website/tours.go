package website

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/paths"
)

const defaultTours = "playtests"

// addTours takes the values of --tours.
func (s *site) addTours(folders []string) error {
	if len(folders) == 0 && paths.IsFolder(defaultTours) {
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
	if game, dir, ok := strings.Cut(given, "="); ok && !paths.IsFolder(given) && !strings.ContainsAny(game, `/\.`) {
		return map[string]string{game: dir}
	}
	games := map[string]string{}
	entries, _ := os.ReadDir(given) // addFolder reports a folder that cannot be read
	for _, entry := range entries {
		if dir := filepath.Join(given, entry.Name(), defaultTours); !hidden(entry) && paths.IsFolder(dir) {
			games[entry.Name()] = dir
		}
	}
	if len(games) == 0 {
		games[""] = given
	}
	return games
}

func (s *site) addFolder(game, dir string) error {
	if !paths.IsFolder(dir) {
		return fmt.Errorf("there is no folder %s", dir)
	}
	files, err := TourFiles(os.DirFS(dir))
	if err != nil {
		return fmt.Errorf("cannot list the tours in %s: %w", dir, err)
	}
	for _, file := range files {
		source := filepath.Join(dir, filepath.FromSlash(file))
		if slices.Contains(s.owned, paths.Between(s.dir, source)) {
			continue // the last build's copy, since --out is below --tours
		}
		t := siteTour{Game: game, Name: strings.TrimSuffix(file, path.Ext(file)), File: path.Join("tours", game, file)}
		if slices.ContainsFunc(s.tours, t.clashes) {
			return fmt.Errorf("%s has two tours named %s (rename one, or give each folder as GAME=DIR)", cmp.Or(game, "the game"), t.Name)
		}
		s.tours = append(s.tours, t)
		if s.files[t.File], err = os.ReadFile(source); err != nil {
			return err
		}
	}
	return nil
}

// clashes reports whether an address could not tell two tours apart, or a disk their files.
func (t siteTour) clashes(other siteTour) bool {
	shareGame := t.Game == other.Game || t.Game == "" || other.Game == ""
	return shareGame && t.Name == other.Name || strings.EqualFold(t.File, other.File)
}

// TourFiles lists a folder's tours as the harness does, whose package for them
// is out of this one's reach. A test in harness/player holds the two together.
func TourFiles(folder fs.FS) (files []string, err error) {
	err = fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file != "." && hidden(entry):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && strings.EqualFold(path.Ext(file), ".tour"):
			files = append(files, file)
		}
		return nil
	})
	return files, err
}

func hidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }
