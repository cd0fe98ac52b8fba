package roster

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/store"
)

// Inputs reads the files that decide whether a golden is an orphan. A check notes
// their digest, and the golden is removed later only if it is the same then.
type Inputs struct {
	tours    map[string][]string // each game's folders
	played   map[string]bool
	settings string
	listings map[string][]fs.DirEntry
}

// ReadInputs returns those of a suite whose goldens are in dir.
func ReadInputs(dir string, suite outcome.Outcome) *Inputs {
	in := &Inputs{tours: map[string][]string{}, played: map[string]bool{}, listings: map[string][]fs.DirEntry{}}
	var entries []outcome.RosterEntry
	for _, run := range suite.Runs {
		entries, in.played[run.Name] = append(entries, run.Goldens.Entry), run.Pass != ""
	}
	for _, file := range in.files(dir, func(name string) bool { return strings.HasSuffix(name, Suffix) }) {
		listed, _ := Read(file) // a check says what is wrong with it
		entries = append(entries, listed...)
	}
	for _, e := range entries {
		folder := filepath.FromSlash(e.Tours)
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(dir, folder)
		}
		if !slices.Contains(in.tours[e.Game], folder) {
			in.tours[e.Game] = append(in.tours[e.Game], folder)
		}
	}
	// The games and the passes are chosen in the nearest package or project.
	for up := 0; up < 3 && in.settings == ""; up++ {
		dir = filepath.Join(dir, "..")
		in.settings = digest(in.files(dir, func(name string) bool { return name == "tickshot.toml" || strings.HasSuffix(name, "_test.go") }))
	}
	return in
}

// Digest covers a golden's tour, and then the settings.
func (in *Inputs) Digest(name string) string {
	return outcome.Digest("", []byte(in.tour(name)))[:16] + " " + outcome.Digest("", []byte(in.settings))[:16]
}

// MayBeBack reports whether an orphan could be in use again, given its digest at the check.
func (in *Inputs) MayBeBack(name, then string) bool {
	played := in.played[path.Dir(name)]
	switch now := in.Digest(name); {
	case then == "": // the first release noted none
		return !played && in.tour(name) != ""
	case played: // only the tour says which shots it takes
		return !strings.HasPrefix(then, now[:16])
	default:
		return now != then
	}
}

func (in *Inputs) tour(name string) string {
	game, below, _ := strings.Cut(path.Dir(name), "/")
	tours := []string{path.Dir(below)} // less its pass
	if path.Base(name) == "checkpoints.json" {
		tours = append(tours, below) // they may be a pass's or a tour's
	}
	var files []string
	for _, folder := range in.tours[game] {
		for _, tour := range tours {
			files = append(files, in.files(filepath.Join(folder, path.Dir(tour)), func(name string) bool { return strings.EqualFold(name, path.Base(tour)+".tour") })...)
		}
	}
	return digest(files)
}

func (in *Inputs) files(dir string, wanted func(name string) bool) (files []string) {
	if _, listed := in.listings[dir]; !listed {
		in.listings[dir], _ = os.ReadDir(dir) // a folder that is gone has none
	}
	for _, entry := range in.listings[dir] {
		if wanted(entry.Name()) {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

func digest(files []string) string {
	var digests []string
	for _, file := range files {
		data, _ := store.ReadGolden(file) // then it counts as empty
		digests = append(digests, outcome.Digest(file, data))
	}
	slices.Sort(digests)
	return strings.Join(slices.Compact(digests), "")
}
