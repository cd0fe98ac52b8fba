package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickshot/tickshot/harness/engine/internal/bisect"
	"github.com/tickshot/tickshot/harness/engine/internal/checkout"
	"github.com/tickshot/tickshot/harness/engine/internal/config"
	"github.com/tickshot/tickshot/harness/internal/suite"
	"github.com/tickshot/tickshot/internal/git"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/paths"
	"github.com/tickshot/tickshot/reports"
)

// BisectOptions are the arguments of tickshot bisect.
type BisectOptions struct {
	// Dir is the folder of tickshot.toml or of a Go game's tests, if it is not the working one.
	Dir string
	// Good is a commit at which the runs were right. The search goes from there to HEAD.
	Good string
	// Filters keep the runs that any of these patterns matches.
	Filters []string
	// Log, if not nil, is told of each commit that is played, and Results of the one that is found, with its verdict.
	Log, Results io.Writer
}

// Bisect returns the first commit that changed some runs, for a game in an engine or in Go.
// It is empty if none did, or if a commit that cannot be played may have.
//
// It is for tickshot's own command, and may change in any version, as may its options.
func Bisect(ctx context.Context, options BisectOptions) (commit string, err error) {
	c := &check{RunOptions: RunOptions{Dir: filepath.Clean(options.Dir), Log: options.Log, Filters: options.Filters}}
	inEngine := paths.Exists(c.Dir, config.File)
	if inEngine {
		if c.config, err = loadConfig(c.Dir); err == nil {
			_, err = c.openPast()
		}
	} else {
		c.past = &past{}
		c.past.Checkout, err = checkout.Open(c.Dir, "")
	}
	if err != nil {
		return "", err
	}
	defer c.closePast()
	top := c.past.Top
	good, err := top.Commit(options.Good)
	if err != nil {
		return "", err
	}
	head, err := top.Commit("HEAD")
	if err != nil {
		return "", err
	}
	commits, err := top.Since(good, head)
	if err != nil {
		return "", err
	}

	c.say(fmt.Sprintf("playing %s, and then searching %s\n", git.Short(good), outcome.Count(len(commits), "commit")))
	var play bisect.Player
	if inEngine {
		play, err = c.past.player(ctx, good)
	} else {
		play, err = bisect.GoPlayer(ctx, c.past.Checkout, c.Dir, good, c.Filters)
	}
	var found bisect.Finding
	if err != nil {
		err = fmt.Errorf("cannot start from commit %s: %w", git.Short(good), err)
	} else {
		found, err = bisect.Search(ctx, commits, play, func(commit, verdict string) {
			line, _, _ := strings.Cut(verdict, "\n")
			c.say(git.Short(commit) + " " + line + "\n")
		})
	}
	if ctx.Err() != nil {
		return "", errors.New("interrupted; nothing was changed")
	} else if err != nil {
		return "", err
	}
	if c.print(options.Results, describeFinding(top, good, found)); len(found.Skipped) > 0 {
		return "", c.printErr
	}
	return found.Commit, c.printErr
}

// player plays the good commit, and returns what compares the others with it.
func (p *past) player(ctx context.Context, good string) (bisect.Player, error) {
	goldens := filepath.Join(p.Cache, "good")
	if _, err := p.Borrow(good, p.own); err != nil {
		return nil, err
	}
	dir, err := p.Switch(good)
	if err = errors.Join(err, os.RemoveAll(goldens)); err != nil {
		return nil, err
	}
	// The patterns may name tours by their files, which are elsewhere in the checkout.
	var patterns []string
	for _, pattern := range p.now.Filters {
		if paths.Exists(pattern) && contains(p.now.config.Tours, pattern) {
			pattern = filepath.Join(dir, paths.Between(paths.Resolve(p.now.Dir), paths.Resolve(pattern)))
		}
		patterns = append(patterns, pattern)
	}
	runs, err := p.play(ctx, dir, goldens, true, patterns, func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	selection, err := bisect.Select(runs, nil, func(outcome.Run) string { return "" })
	return func(ctx context.Context, commit string) ([]outcome.Run, error) {
		dir, err := p.Switch(commit)
		if err != nil {
			return nil, err
		}
		runs, err := p.play(ctx, dir, goldens, false, nil, func(run string) bool { return selection[run].Name != "" })
		if err != nil && !errors.Is(err, suite.ErrInterrupted) {
			return nil, bisect.Unplayable{Cause: err}
		}
		return selection.Among(runs), err
	}, err
}

func describeFinding(top git.Folder, good string, found bisect.Finding) string {
	if found.Commit == "" {
		return fmt.Sprintf("those runs are the same at HEAD as at %s; for changes that are not committed, check the work tree\n", git.Short(good))
	}
	text := "the first commit that changed those runs is " + top.Describe(found.Commit) + "\n"
	if len(found.Skipped) > 0 {
		text = "the first commit that changed those runs is one of these, of which only the first can be played:\n"
		for _, commit := range append([]string{found.Commit}, found.Skipped...) {
			text += "    " + top.Describe(commit) + "\n"
		}
	}
	for _, run := range found.Changed {
		run.Checks, run.Notes = nil, nil
		text += run.Name + "\n"
		for line := range strings.Lines(reports.Text(run)) {
			text += "    " + line
		}
	}
	return text
}
