package reportbench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	gallery         = "../../gallery"
	galleryPictures = 272
)

// failGallery checks so many copies of the gallery in the folder space, with
// every picture failing, and returns the path of the report.
func failGallery(space string, copies int) (string, error) {
	source, err := filepath.Abs(gallery)
	if err != nil {
		return "", err
	}
	if err := copyGoldens(filepath.Join(source, "testdata/golden"), filepath.Join(space, "testdata/golden"), copies); err != nil {
		return "", err
	}
	suite, out := filepath.Join(space, "failing.test"), filepath.Join(space, "out")
	if output, err := exec.Command("go", "test", "-c", "-tags=failing", "-o", suite, "./reportbench/failing").CombinedOutput(); err != nil {
		return "", fmt.Errorf("compiling the failing suite: %w\n%s", err, output)
	}
	check := exec.Command(suite, "-copies", strconv.Itoa(copies), "-gallery", source)
	check.Dir, check.Env = space, append(os.Environ(), "TICKSHOT_UPDATE=0", "TICKSHOT_OUT="+out)
	output, failure := check.CombinedOutput()

	var report struct{ Files []struct{ Status string } }
	data, err := os.ReadFile(filepath.Join(out, "report.json"))
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		return "", fmt.Errorf("the failing suite left no report: %w\n%.2000s", errors.Join(err, failure), output)
	}
	changed := 0
	for _, file := range report.Files {
		if file.Status == "changed" {
			changed++
		}
	}
	if want := copies * galleryPictures; changed != want {
		return "", fmt.Errorf("%d pictures changed, not %d:\n%.2000s", changed, want, output)
	}
	return filepath.Join(out, "report.html"), nil
}

// copyGoldens gives GAME-0, GAME-1 and so on the goldens of each GAME.
func copyGoldens(from, to string, copies int) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		game, rest, inGame := strings.Cut(name, "/")
		if err != nil || entry.IsDir() || !inGame {
			return err
		}
		data, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		for n := range copies {
			renamed := fmt.Sprintf("%s-%d", game, n)
			path := filepath.Join(to, renamed, rest)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				return err
			}
			switch {
			case strings.HasSuffix(name, ".json"):
				err = os.WriteFile(path, bytes.Replace(data, []byte(`"game": "`+game), []byte(`"game": "`+renamed), 1), 0o666)
			case n == 0:
				err = os.WriteFile(path, data, 0o666)
			default:
				err = os.Link(filepath.Join(to, game+"-0", rest), path)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
