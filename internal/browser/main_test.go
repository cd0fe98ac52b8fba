package browser

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"sync"
	"testing"

	"github.com/tickshot/tickshot/internal/browser/chromium"
)

// versionVariable makes this binary the games' own test suite: "old" or "new".
const versionVariable = "BROWSER_TEST_GAMES"

var (
	space   string // holds what the tests share
	started *chromium.Browser

	startBrowser = sync.OnceValue(func() (err error) {
		started, err = chromium.Start()
		return err
	})
)

func TestMain(m *testing.M) {
	if os.Getenv(versionVariable) != "" {
		testing.Main(regexp.MatchString, []testing.InternalTest{{Name: "TestTours", F: playGames}}, nil, nil)
	}
	var err error
	if space, err = os.MkdirTemp("", "tickshot-browser-"); err == nil {
		defer func() { _ = os.RemoveAll(space) }()
		m.Run()
		if started != nil {
			err = started.Close()
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

// needBrowser returns the browser that all tests share, or skips the test.
func needBrowser(t *testing.T) *chromium.Browser {
	t.Helper()
	switch err := startBrowser(); {
	case errors.Is(err, chromium.ErrMissing):
		t.Skip(err)
	case err != nil:
		t.Fatal(err)
	}
	return started
}
