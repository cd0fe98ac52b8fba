package tourtest_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/internal/outcome"
)

const (
	holdVariable = "TOURTEST_HOLD"
	heldLine     = "held at the trap"
	waitingLine  = "waiting for another check"
)

// holdUntilInputEnds stops a game at its trap, which comes after its shots.
func holdUntilInputEnds(harness.Boot) {
	_, _ = os.Stdout.WriteString(heldLine + "\n")
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// A heldCheck is a user's test under way.
type heldCheck struct {
	cmd    *exec.Cmd
	input  io.Closer
	output *bufio.Scanner
}

func (p *project) hold(change string, args ...string) heldCheck {
	self, err := os.Executable()
	p.must(err)
	cmd := exec.CommandContext(p.Context(), self, args...)
	cmd.Dir = p.dir
	cmd.Env = append(os.Environ(), changeVariable+"="+change, holdVariable+"=1", "TICKSHOT_OUT=", "TICKSHOT_UPDATE=", "TICKSHOT_SHARD=")
	input, err := cmd.StdinPipe()
	p.must(err)
	output, err := cmd.StdoutPipe()
	p.must(err)
	cmd.Stderr = cmd.Stdout
	p.must(cmd.Start())
	return heldCheck{cmd, input, bufio.NewScanner(output)}
}

// next reads on until the check is held or waits, and returns which, or "" at its end.
func (c heldCheck) next() string {
	for c.output.Scan() {
		for _, line := range []string{heldLine, waitingLine} {
			if strings.Contains(c.output.Text(), line) {
				return line
			}
		}
	}
	return ""
}

func (c heldCheck) finish() (passed bool) {
	_ = c.input.Close()
	for c.output.Scan() {
	}
	return c.cmd.Wait() == nil
}

// reportIsWhole checks that the report's pictures are those that its check made.
func (p *project) reportIsWhole(failed bool) {
	p.Helper()
	var report struct {
		Failed bool
		Files  []outcome.File
	}
	p.must(json.Unmarshal([]byte(p.read("tickshot-out/report.json")), &report))
	candidates := 0
	for _, file := range report.Files {
		if file.Candidate == "" {
			if _, err := os.Stat(p.path("tickshot-out/new/" + file.Name)); err == nil {
				p.Errorf("%s has a candidate that the report does not know", file.Name)
			}
			continue
		}
		candidates++
		for name, digest := range map[string]string{file.Candidate: file.CandidateDigest, file.Golden: file.GoldenDigest} {
			if outcome.Digest(file.Name, []byte(p.read("tickshot-out/"+name))) != digest {
				p.Errorf("%s is another check's", name)
			}
		}
		p.read("tickshot-out/" + file.Diff)
	}
	if report.Failed != failed || (candidates > 0) != failed {
		p.Errorf("the report has failed = %v and %d candidates, want failed = %v", report.Failed, candidates, failed)
	}
}

func TestTwoChecksAtOnce(t *testing.T) {
	type check struct {
		change string
		args   []string
		passes bool
	}
	failing, update := check{change: "pixel"}, check{"text", []string{"-update"}, true}
	for name, pair := range map[string][2]check{
		"passing during failing":   {failing, {passes: true}},
		"failing during passing":   {{passes: true}, failing},
		"failing in two ways":      {failing, {change: "text"}},
		"updating during failing":  {failing, update},
		"checking during updating": {update, {change: "text", passes: true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			first := p.hold(pair[0].change, pair[0].args...)
			if got := first.next(); got != heldLine {
				t.Fatalf("the first check is %q", got)
			}
			second := p.hold(pair[1].change, pair[1].args...)
			if got := second.next(); got != waitingLine {
				t.Errorf("the second check is %q, while the first is under way", got)
			}
			if passed := first.finish(); passed != pair[0].passes {
				t.Errorf("the first check passed = %v", passed)
			}
			if passed := second.finish(); passed != pair[1].passes {
				t.Errorf("the second check passed = %v", passed)
			}
			p.reportIsWhole(!pair[1].passes)
		})
	}
}

func TestKilledCheckGivesUpItsTurn(t *testing.T) {
	p := newProject(t)
	killed := p.hold("text")
	if got := killed.next(); got != heldLine {
		t.Fatalf("the check is %q", got)
	}
	p.must(killed.cmd.Process.Kill())
	killed.finish()
	p.fails("pixel")
	p.reportIsWhole(true)
}
