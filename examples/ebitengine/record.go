package main

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// record is the best round so far.
type record struct {
	Name  string
	Stars int
}

func recordPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "starferry", "best.json"), err
}

// loadBest returns no record if there is none to read.
func loadBest() record {
	path, err := recordPath()
	if err != nil {
		return record{}
	}
	var best record
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &best) != nil {
		return record{}
	}
	return best
}

func (r record) save() error {
	path, err := recordPath()
	if err != nil {
		return err
	}
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}
