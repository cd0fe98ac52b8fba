package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/tickshot/tickshot/internal/goldenstore"
	"github.com/tickshot/tickshot/internal/outcome"
)

const (
	rendererFile   = "renderer.json"
	rendererFormat = 1
)

// A renderer is what drew a game's goldens. The zero renderer is an unknown one.
type renderer struct {
	Format   int    `json:"format"`
	Engine   string `json:"engine"`
	Renderer string `json:"renderer"`
}

func (r renderer) String() string {
	return cmp.Or(r.Engine, "an unnamed engine") + " on " + cmp.Or(r.Renderer, "an unnamed renderer")
}

func readRenderer(store *goldenstore.Store, game, update string) (r renderer, err error) {
	file := store.Path(path.Join(game, rendererFile))
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	} else if err != nil {
		return r, err
	}
	switch err := json.Unmarshal(outcome.AsWritten(data), &r); {
	case r.Format > rendererFormat:
		return r, outcome.NewerFormat(file, r.Format, rendererFormat)
	case err == nil && r.Format > 0:
		return r, nil
	case store.Update:
		return renderer{}, nil
	}
	return r, fmt.Errorf("%s is damaged (restore it from version control, or write it anew with %s)", file, update)
}

// explain adds to a run whose pictures changed that its goldens had another renderer.
func (r renderer) explain(run *outcome.Run, recorded renderer, update string) {
	if recorded.Format == 0 || recorded == r || run.Verdict != nil && run.Verdict.Kind == outcome.Played {
		return
	}
	changed := false
	for i := range run.Files {
		file := &run.Files[i]
		if file.Status != outcome.Changed || !file.Failed() {
			continue
		}
		changed = true
		if v := file.Verdict; v != nil {
			v.Cause += " (on another renderer)"
		}
	}
	if changed {
		run.Notes = append(run.Notes,
			fmt.Sprintf("the renderer differs, which alone can change pixels: the goldens were drawn by %v, and this run by %v", recorded, r),
			fmt.Sprintf("check where the goldens were made, set [tolerance] in tickshot.toml, or move to this renderer with %s", update))
	}
}

// record notes the renderer after an update. One that left some runs' goldens
// as they were does not replace the renderer that drew those.
func (c *check) record(now, recorded renderer) error {
	first := recorded.Format == 0 && slices.ContainsFunc(c.runs, func(run outcome.Run) bool { return len(run.Failures) == 0 })
	whole := !c.user.Filtered && !slices.ContainsFunc(c.runs, func(run outcome.Run) bool { return len(run.Failures) > 0 })
	if !c.user.Update || now == recorded || !first && !whole {
		return nil
	}
	text, err := json.MarshalIndent(now, "", "  ")
	if err != nil {
		return err
	}
	batch := c.store.Begin()
	defer batch.Abort()
	if err := batch.Put(path.Join(c.config.Name, rendererFile), append(text, '\n')); err != nil {
		return err
	}
	if _, err = batch.Commit(); err == nil {
		c.say(fmt.Sprintf("recorded the renderer: %v\n", now))
	}
	return err
}
