package adapter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Mirror copies the game into a new folder within Scratch and returns it. The
// copy can be written to, and has no links, so that nothing which an engine does
// there reaches the game's folder. It leaves out Skip and [notTheGame].
func (s Site) Mirror(ctx context.Context) (string, error) {
	to := filepath.Join(s.Scratch, "game")
	if err := s.mirror(ctx, s.Game, to, nil); err != nil {
		return "", fmt.Errorf("cannot make a working copy of the game: %w", err)
	}
	return to, nil
}

// mirror copies a file or a folder. above holds the folders that it lies in.
func (s Site) mirror(ctx context.Context, from, to string, above []fs.FileInfo) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	info, err := os.Stat(from)
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(above) > 0:
		return nil // A link to nothing, such as an editor's lock.
	case err != nil:
		return err
	case info.Mode().IsRegular():
		return copyFile(from, to, info)
	case !info.IsDir(), slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
		return nil // A pipe or the like, or a link that leads round in a circle.
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := os.Mkdir(to, 0o755); err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(from, entry.Name())
		if path == s.Scratch || slices.Contains(s.Skip, path) || slices.Contains(notTheGame, entry.Name()) {
			continue
		}
		if err := s.mirror(ctx, path, filepath.Join(to, entry.Name()), append(above, info)); err != nil {
			return err
		}
	}
	return nil
}

// notTheGame are the folders of version control, and the clone of tickshot that
// a workflow puts beside the game, whose scripts would pass for the game's.
var notTheGame = []string{".git", ".hg", ".jj", ".svn", ".tickshot"}

// copyFile keeps the time, by which an engine tells what it has imported.
func copyFile(from, to string, info fs.FileInfo) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	if err := errors.Join(err, target.Close()); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
