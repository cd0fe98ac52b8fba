package loopback

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
)

// OpenBrowser shows the page in $BROWSER, or else the desktop's own. It may not
// return until that browser ends.
func (s *Site) OpenBrowser() error {
	command := exec.Command("xdg-open", s.Address())
	switch browser := os.Getenv("BROWSER"); {
	case browser != "":
		command = exec.Command(browser, s.Address())
	case runtime.GOOS == "darwin":
		command = exec.Command("open", s.Address())
	case runtime.GOOS == "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", s.Address())
	}
	if err := command.Run(); err != nil {
		return fmt.Errorf("cannot open a browser (%w); open the address yourself", err)
	}
	return nil
}
