package scaffold

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/paths"
)

// A Module is the folder of a user's go.mod, which only the go command edits.
type Module string

// Create writes a go.mod.
func (m Module) Create(name string) error {
	// Bare, a folder's name could be that of a standard package, such as "image".
	_, err := m.goCommand(nil, "mod", "init", "example.com/"+name)
	return err
}

// HasLibrary says whether the module can import tickshot already.
func (m Module) HasLibrary() (bool, error) {
	file, err := m.read()
	return file.Module.Path == libraryPath || slices.Contains(file.Require, named{libraryPath}), err
}

// GoVersion returns the go line, which adding a library may raise.
func (m Module) GoVersion() string {
	file, _ := m.read() // whatever edits the file reports that it cannot be read
	return file.Go
}

type named struct{ Path string }

type modFile struct {
	Module  named
	Go      string
	Require []named
	Replace []struct{ Old named }
}

func (m Module) read() (file modFile, err error) {
	text, err := m.goCommand(nil, "mod", "edit", "-json")
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	return file, err
}

// Require adds the library, and says where it comes from. A replacement that
// the user has made stays.
func (m Module) Require(library Library) (source string, err error) {
	file, err := m.read()
	if err != nil {
		return "", err
	}
	edit := []string{"mod", "edit", "-require=" + libraryPath + "@v0.0.0"}
	switch {
	case slices.Contains(file.Replace, struct{ Old named }{named{libraryPath}}):
		source = "the replacement in go.mod"
	case library.Clone != "":
		place := m.pathTo(library.Clone)
		source, edit = "the clone in "+place, append(edit, "-replace="+libraryPath+"="+place)
	default:
		source, edit[2] = "version "+library.Version, "-require="+libraryPath+"@"+library.Version
	}
	_, err = m.goCommand(nil, edit...)
	return source, err
}

// pathTo is relative for a clone in or beside the module, where a teammate's can be too.
func (m Module) pathTo(clone string) string {
	below, err := filepath.Rel(string(m), clone)
	if below = filepath.ToSlash(below); err != nil || strings.HasPrefix(below, "../../") {
		return filepath.ToSlash(clone)
	} else if !strings.HasPrefix(below, "..") {
		return "./" + below
	}
	return below
}

// Fetch completes go.mod and go.sum for a package and its test. Unlike go mod
// tidy, it removes nothing.
func (m Module) Fetch(pkg string) error {
	// The public proxy and checksum database do not know the library.
	var private []string
	for _, name := range []string{"GONOPROXY", "GONOSUMDB"} {
		value, err := m.goCommand(nil, "env", name)
		if err != nil {
			return err
		}
		private = append(private, name+"="+strings.TrimPrefix(string(bytes.TrimSpace(value))+","+libraryPath, ","))
	}
	_, err := m.goCommand(private, "list", "-mod=mod", "-buildvcs=false", "-deps", "-test", pkg)
	return err
}

// Advice returns what the user must still type at the module's root, in a
// module that is vendored or lies in a workspace.
func (m Module) Advice() (commands []string) {
	if _, found := Above(string(m), "go.work"); found && os.Getenv("GOWORK") != "off" {
		commands = append(commands, "go work use .")
	}
	if paths.Exists(string(m), "vendor", "modules.txt") {
		commands = append(commands, "go mod vendor")
	}
	return commands
}

func (m Module) goCommand(env []string, args ...string) ([]byte, error) {
	command := exec.Command("go", args...)
	command.Dir = string(m)
	command.Env = append(append(command.Environ(), "GOWORK=off"), env...)
	var complaint strings.Builder
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, strings.TrimSpace(complaint.String()))
	}
	return out, nil
}
