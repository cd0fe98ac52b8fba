// Package workcopy keeps a writable copy of a folder equal to its source, at the
// cost of a look at each file when little has changed on either side.
//
// A copy shares no file with its source, so a write in place reaches nothing
// else. File systems that can clone a file share its blocks until then.
package workcopy

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// Options are those of [Update]. Their functions take a path within the folder, with slashes.
type Options struct {
	// Omit chooses the files and folders of the source that are not copied.
	Omit func(name string) bool
	// Keep chooses those of the copy that stay as they were left, unless the
	// source's own file of that name has changed or gone.
	Keep func(name string) bool
	// Links keeps the relative links to what is copied. Any other link
	// becomes a copy of what it leads to.
	Links bool
}

// Update makes the folder to a copy of from, undoing whatever was done in it
// since the last call. The caller must have to, and its [IndexPath], to itself.
func Update(ctx context.Context, from, to string, options Options) (*Copy, error) {
	old := readIndex(to)
	if len(old.Files) == 0 {
		if err := RemoveAll(to); err != nil {
			return nil, err
		}
	}
	u := &update{Options: options, ctx: ctx, from: from, to: to, old: old.Files, files: map[string]record{}}
	info, err := os.Stat(from)
	if err != nil {
		return nil, err
	}
	if err := u.folder(".", []fs.FileInfo{info}, false); err != nil {
		return nil, err
	}
	if len(u.files) != len(u.old) {
		u.changed = true
	}
	c := &Copy{Dir: to, index: index{ID: old.ID, Files: u.files}}
	if u.changed {
		err = c.index.write(to)
	}
	return c, err
}

// update is one call of [Update].
type update struct {
	Options
	ctx        context.Context
	from, to   string
	old, files map[string]record
	changed    bool
}

func (u *update) source(name string) string { return filepath.Join(u.from, filepath.FromSlash(name)) }

func (u *update) target(name string) string { return filepath.Join(u.to, filepath.FromSlash(name)) }

// touch comes before a change to the copy or its records. It removes the index,
// so that an update which is cut short is not trusted by the next.
func (u *update) touch() error {
	if u.changed {
		return nil
	}
	u.changed = true
	return os.RemoveAll(IndexPath(u.to))
}

// folder updates a folder. above holds it and those that it lies in.
func (u *update) folder(name string, above []fs.FileInfo, kept bool) error {
	entries, err := u.list(name, above)
	if err != nil {
		return err
	}
	if err := u.tidy(name, entries, kept); err != nil {
		return err
	}
	for base, e := range entries {
		if err := context.Cause(u.ctx); err != nil {
			return err
		}
		child := path.Join(name, base)
		switch {
		case e.link != "":
			err = u.link(child, e.link)
		case e.info.IsDir():
			err = u.folder(child, append(above, e.info), kept || u.keeps(child))
		default:
			err = u.file(child, e.info, kept || u.keeps(child))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *update) omits(name string) bool { return u.Omit != nil && u.Omit(name) }

func (u *update) keeps(name string) bool { return u.Keep != nil && u.Keep(name) }

// entry is a file, a folder or a link that is kept as one.
type entry struct {
	info fs.FileInfo
	link string
}

func (e entry) kind() fs.FileMode {
	if e.link != "" {
		return fs.ModeSymlink
	}
	return e.info.Mode().Type()
}

// list returns what is to be copied of a folder of the source.
func (u *update) list(name string, above []fs.FileInfo) (map[string]entry, error) {
	found, err := os.ReadDir(u.source(name))
	if err != nil {
		return nil, err
	}
	entries := make(map[string]entry, len(found))
	for _, f := range found {
		child := path.Join(name, f.Name())
		if u.omits(child) {
			continue
		}
		if u.Links && f.Type() == fs.ModeSymlink {
			link, err := os.Readlink(u.source(child))
			target := filepath.Join(name, link)
			if err == nil && !filepath.IsAbs(link) && filepath.IsLocal(target) && !u.omits(filepath.ToSlash(target)) {
				entries[f.Name()] = entry{link: link}
				continue
			}
		}
		switch info, err := os.Stat(u.source(child)); {
		case errors.Is(err, fs.ErrNotExist): // a link to nothing, such as an editor's lock
		case err != nil:
			return nil, err
		case slices.ContainsFunc(above, func(a fs.FileInfo) bool { return info.IsDir() && os.SameFile(a, info) }): // a link that leads round in a circle
		case info.IsDir() || info.Mode().IsRegular():
			entries[f.Name()] = entry{info: info}
		}
	}
	return entries, nil
}

// tidy makes a folder of the copy, and removes from it what the source lacks.
func (u *update) tidy(name string, wanted map[string]entry, kept bool) error {
	dir := u.target(name)
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755))
	} else if info.Mode().Perm()&0o700 != 0o700 {
		if err := os.Chmod(dir, 0o755); err != nil {
			return err
		}
	}
	found, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, f := range found {
		child := path.Join(name, f.Name())
		_, copied := u.old[child]
		if e, ok := wanted[f.Name()]; ok && e.kind() == f.Type() {
			continue
		} else if !ok && !copied && (kept || u.keeps(child)) {
			if f.IsDir() { // it may hold files that the source once had
				err = u.tidy(child, nil, true)
			}
			if err != nil {
				return err
			}
			continue
		}
		if err := RemoveAll(u.target(child)); err != nil {
			return err
		}
	}
	return nil
}

func (u *update) link(name, to string) error {
	if now, err := os.Readlink(u.target(name)); err == nil && now == to {
		return nil
	}
	return errors.Join(os.RemoveAll(u.target(name)), os.Symlink(to, u.target(name)))
}

func (u *update) file(name string, info fs.FileInfo, kept bool) error {
	from, to := u.source(name), u.target(name)
	old, known := u.old[name]
	now := record{Source: stampOf(from, info), Sum: old.Sum, Time: old.Time}
	if known && now.Source.Mode == old.Source.Mode && old.holds(from, old.Source, now.Source) {
		if info, err := os.Lstat(to); err == nil {
			switch now.Copy = copyStamp(to, info); {
			case kept:
				now.Copy = old.Copy
				fallthrough
			case now.Copy.Mode == old.Copy.Mode && old.holds(to, old.Copy, now.Copy):
				if u.files[name] = now; now != old {
					return u.touch()
				}
				return nil
			}
		}
	} else if now.Time = info.ModTime().UnixNano(); known {
		// Engines tell an edit by the second of its time, which an edit need not change.
		now.Time = max(now.Time, old.Time+int64(time.Second))
	}
	if err := u.touch(); err != nil {
		return err
	}
	err := copyFile(from, to, info.Mode().Perm()|0o600, time.Unix(0, now.Time))
	if err == nil {
		info, err = os.Lstat(to)
	}
	if err != nil {
		return err
	}
	now.Copy = copyStamp(to, info)
	now.Sum, err = sumOf(to)
	u.files[name] = now
	return err
}

// RemoveAll is [os.RemoveAll], also for folders that a game has made read-only.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // what this fails to allow, the removal reports
		}
		return nil
	})
	return os.RemoveAll(dir)
}
