package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/driver/remote"
	"github.com/tickshot/tickshot/harness/internal/playback"
	"github.com/tickshot/tickshot/harness/internal/replay"
	"github.com/tickshot/tickshot/harness/internal/runner"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/outcome"
)

// PlayOptions are the flags of tickshot play.
type PlayOptions struct {
	// Dir is the folder of tickshot.toml, if it is not the working one.
	Dir string
	// Tour is a tour's name or file, or a replay's file, to watch. Without one, a person plays.
	Tour string
	// At is a shot's name or a tick, at which the page opens paused.
	At string
	// Pass is the one to open on, if it is not the first of the settings.
	Pass string
	// Speed is from 1 to 10 times the game's rate.
	Speed float64
	// Port is that of the page on 127.0.0.1, if it is not to be any that is free.
	Port uint16
	// NoBrowser only gives the page's address to Log.
	NoBrowser bool
	// Log, if not nil, is given what a person reads, and Results a watched run's result line.
	Log, Results io.Writer
}

// Play serves a project's game in the player's page, until the person quits or
// ctx ends, and then writes the recordings that are unsaved. It reads no golden.
// The result holds unless a run was watched until it failed.
//
// It is for tickshot's own command, and may change in any version, as may its options.
func Play(ctx context.Context, options PlayOptions) (Result, error) {
	run := RunOptions{Dir: options.Dir, NoUpdate: true, Log: options.Log}
	if options.Pass != "" {
		run.Passes = []string{options.Pass}
	}
	c, err := newCheck(run)
	if err != nil {
		return Result{}, err
	}
	request, err := c.playRequest(options)
	if err != nil {
		return Result{}, err
	}
	// Once the page is up the game outlives ctx, since a recording is played again to be saved.
	gameCtx, kill := context.WithCancel(context.WithoutCancel(ctx))
	defer kill()
	ready := context.AfterFunc(ctx, kill)
	request.Watch.Stop = ctx.Done()
	var holds bool
	err = c.withGame(gameCtx, func(game *remote.Game) (err error) {
		ready()
		request.NewGame = func(map[string]string) (driver.Game, error) { return game, nil }
		request.Adjust = func(plan *runner.Plan) { plan.Patience = game.Patience() }
		holds, err = request.Run()
		return err
	})
	return Result{Holds: holds}, cmp.Or(err, c.printErr)
}

func (c *check) playRequest(options PlayOptions) (r *playback.Request, err error) {
	r = &playback.Request{
		Tours: c.config.Tours, Replays: c.Dir, Update: c.user.Accept, Limits: c.config.Limits,
		Pass: c.config.Passes[0], Passes: slices.Concat(c.config.Passes, c.sparePasses()),
		Watch:  playback.Watch{On: true, NoBrowser: options.NoBrowser, Speed: options.Speed, At: options.At, Port: options.Port, MayLeave: true},
		Stdout: cmp.Or(options.Results, io.Discard), Stderr: cmp.Or(options.Log, io.Discard),
	}
	for _, pass := range r.Passes {
		if slices.Contains(c.Passes, pass.Name) {
			r.Pass, r.PassChosen = pass, true
		}
	}
	// What cannot be read is refused before the game is prepared for it.
	switch {
	case options.Tour == "" && options.At != "":
		err = errors.New("--at needs a tour or a replay (name one, or leave it out to play the game yourself)")
	case strings.EqualFold(filepath.Ext(options.Tour), replay.Ext):
		r.Replay = options.Tour
		_, err = replay.Read(r.Replay)
	case options.Tour != "":
		r.Tour, err = findTour(c.config.Tours, options.Tour)
	}
	return r, err
}

// findTour returns the file of a tour, given that or its name.
func findTour(dir, name string) (string, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() && playback.IsTourFile(name) {
		return name, nil
	}
	listing, err := tour.OpenFolder(dir, tour.Vocabulary{}).List()
	if err != nil {
		return "", err
	}
	file, err := listing.Find(tour.Name(filepath.ToSlash(name)))
	if err != nil {
		return "", fmt.Errorf("%w; with no tour, you play the game yourself", err)
	}
	return filepath.Join(dir, filepath.FromSlash(file)), nil
}

// playCommand opens a run in the page.
func (c *check) playCommand(plan runner.Plan) string {
	words := []string{"tickshot", "play"}
	if c.Dir != "." {
		words = append(words, "-C", filepath.ToSlash(c.Dir))
	}
	if plan.Pass.Name != c.config.Passes[0].Name {
		words = append(words, "--pass", plan.Pass.Name)
	}
	return outcome.ShellWords(append(words, filepath.ToSlash(plan.Tour.Path))...)
}
