package engine

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/harness/engine/internal/adapter"
	"github.com/tickshot/tickshot/harness/engine/internal/config"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/paths"
)

const settingsTemplate = `# Settings for tickshot run. Paths start from this file's folder.
format = %d
name = %q
engine = %q
%s
# program = "/path/to/the/engine"   # if it is not on PATH
# args = ["--level", "3"]           # passed to the game
# tours = "playtests"
# goldens = "playtests/golden"
# rate = 60                         # ticks in a second

# The screens that tours are played on: "monitor" (1280x720), "phone", or a size such as "%s".
passes = ["monitor"]

# Your own names for the game's keys and actions, to use in tours.
[actions]
# confirm = "key:enter"

# Seconds before a game that does not answer is failed.
[deadlines]
# boot = 60
# reply = 20

# The smallest text, and the smallest control on a touch screen. Zero turns a check off.
[limits]
# text_points = 9
# target_points = 44

# Shots are compared exactly, unless another renderer makes that too strict.
[tolerance]
# level = 1    # forgives pixels that moved by this many levels
# pixels = 0   # and this many others
`

// settingsText returns the tickshot.toml of a project in dir.
func settingsText(engine, dir, game string, project *adapter.Project) (string, error) {
	from, to := paths.Resolve(dir), paths.Resolve(game)
	gameLine := []byte("# game = \".\"                        # the game's folder\n")
	if from != to {
		// A path that was given as relative keeps working in another checkout.
		place := to
		if below, err := filepath.Rel(from, to); err == nil && (!filepath.IsAbs(game) || filepath.IsLocal(below)) {
			place = below
		}
		var err error
		if gameLine, err = toml.Marshal(map[string]string{"game": filepath.ToSlash(place)}); err != nil {
			return "", err
		}
	}
	size := "640x360"
	if monitor := harness.Monitor(); min(project.Width, project.Height) > 0 && (project.Width != monitor.Width || project.Height != monitor.Height) {
		size = fmt.Sprintf("%dx%d", project.Width, project.Height)
	}
	return fmt.Sprintf(settingsTemplate, config.Format, gameName(project.Title, filepath.Base(to)), engine, gameLine, size), nil
}

var (
	accents   = regexp.MustCompile(`[\p{Mn}'’]`)
	notInName = regexp.MustCompile(`[^a-z0-9_]+`)
	bareWord  = regexp.MustCompile(`^[\w:.-]+$`)
)

// gameName makes a folder's name of the first title that can give one.
func gameName(titles ...string) string {
	for _, title := range titles {
		plain := accents.ReplaceAllString(norm.NFD.String(strings.ToLower(title)), "")
		if name := strings.Trim(notInName.ReplaceAllString(plain, "-"), "-"); tour.CheckName("game", name) == nil {
			return name
		}
	}
	return "game"
}

const tourTemplate = `# A first tour. Each line is input, an expectation or a named shot.
# A length is in ticks, or in seconds: 2s. Any key is an action, such as key:space.
%sseed 1
wait 30
shot start
hold %s 30
shot moved
`

// firstTour holds the action that is likeliest to move something.
func firstTour(actions []string) string {
	own := slices.Clone(actions)
	for i, name := range own {
		if !bareWord.MatchString(name) {
			own[i] = strconv.Quote(name)
		}
	}
	if len(own) == 0 {
		return fmt.Sprintf(tourTemplate, "", "key:right")
	}
	moves := slices.IndexFunc(own, func(name string) bool { return strings.Contains(strings.ToLower(name), "right") })
	return fmt.Sprintf(tourTemplate, "# The game's own actions: "+strings.Join(own, ", ")+".\n", own[max(moves, 0)])
}
