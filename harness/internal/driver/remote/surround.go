package remote

import (
	"os"
	"path/filepath"

	"github.com/tickshot/tickshot/harness/internal/driver/remote/workcopy"
)

// surroundings is how many folders of its own lie above a run's copy of the game,
// to take what the game writes by way of "..".
const surroundings = 8

// surround returns the place below dir for a run's copy of the game, and clears
// away what an earlier run left round it.
func surround(dir string) (string, error) {
	for range surroundings - 1 {
		if err := clearAround(dir, "_"); err != nil {
			return "", err
		}
		dir = filepath.Join(dir, "_")
	}
	return filepath.Join(dir, "game"), clearAround(dir, "game")
}

// clearAround leaves in dir only the folder own, with its index.
func clearAround(dir, own string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	present, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range present {
		if entry.Name() == own && entry.IsDir() || entry.Name() == workcopy.IndexPath(own) {
			continue
		}
		if err := workcopy.RemoveAll(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
