package proof

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/verdict"
	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/store"
	"github.com/tickshot/tickshot/raster"
)

// explainPicture measures the first picture that differed in the same state,
// and says who drew the difference.
func (p *prover) explainPicture(w way, got *picture, row Row) finding {
	found := finding{what: fmt.Sprintf("%d of %s", row.PNGs.Of-row.PNGs.Same, outcome.Count(row.PNGs.Of, "PNG")), fix: w.advice.picture, tick: got.Tick, line: got.Line}
	if found.what += " differ"; row.PNGs.Of-row.PNGs.Same == 1 {
		found.what += "s"
	}
	want, difference := p.unlike(got)
	if want == nil {
		found.lines = []string{fmt.Sprintf("%s differs at tick %d, though the state is the same, and later plays all draw it the second way: "+
			"the first play left something behind", got.File, got.Tick)}
		return found
	}
	found.lines = []string{got.File + ": " + difference.Summary()}
	if p.can.Has(driver.Views) {
		found.lines = append(found.lines, blameView(w, want, got))
	} else {
		found.lines = append(found.lines, p.describeHabit(w, got))
	}
	found.lines = append(found.lines, ownersOf(want, got)...)
	if p.Evidence != "" {
		dir := filepath.Join(p.Evidence, strings.ReplaceAll(w.proof, " ", "-"))
		if err := keepEvidence(dir, want, got); err != nil {
			found.lines = append(found.lines, "the pictures could not be kept: "+err.Error())
		} else {
			found.lines = append(found.lines, "both pictures, and their difference, are in "+dir)
			found.picture = p.evidenceRow(dir, got, difference)
		}
	}
	return found
}

// unlike draws a picture again in a plain play, of which only a digest was
// kept. A game of chance may need several tries to draw it differently.
func (p *prover) unlike(got *picture) (*picture, outcome.Difference) {
	for range secondLooks {
		if want := play(p.plan, request{File: got.File}).Picture; want != nil {
			if d, err := store.Compare(want.Image, got.Image); err == nil && d.Pixels > 0 {
				return want, d
			}
		}
	}
	return nil, outcome.Difference{}
}

// describeHabit says what can be told of a game without views.
func (p *prover) describeHabit(w way, got *picture) string {
	habit := "advances only when it is drawn"
	switch w.proof {
	case repeat:
		habit = "is drawn differently each time"
	case undisturb:
		habit = "is changed by an earlier shot"
	case speed:
		habit = "goes by the wall clock, or by a thread"
	}
	if w.name == plainLoop.name {
		habit = "depends on pixels that were skipped"
	}
	if !p.can.Has(driver.State) || p.can.Has(driver.OwnFields) {
		return fmt.Sprintf("the game gives no state to compare, but by tick %d something %s", got.Tick, habit)
	}
	return fmt.Sprintf("the state is the same at tick %d, so something %s", got.Tick, habit)
}

func blameView(w way, want, got *picture) string {
	same := fmt.Sprintf("the state is the same at tick %d", got.Tick)
	if want.owner == nil {
		return same + ", and what differs is hidden by a subject in the shot itself"
	}
	habit := "carries something from frame to frame"
	switch w.proof {
	case repeat:
		habit = "draws differently each time"
	case onlyHeard:
		habit = "draws differently once it has been heard"
	}
	return same + ", so a view " + habit + ":"
}

// ownersOf lists who drew the pixels that differ, if that is known.
func ownersOf(want, got *picture) (lines []string) {
	if want.owner == nil {
		return nil
	}
	// The frames are of one size and the owners are known, so nothing can fail.
	shares, _ := verdict.Shares(want.Image, got.Image, func(image.Rectangle) (func(x, y int) raster.Owner, error) {
		return eitherOwner(want, got), nil
	})
	const shown = 5
	for _, share := range shares[:min(len(shares), shown)] {
		lines = append(lines, "    "+share.String())
	}
	if len(shares) > shown {
		lines = append(lines, "    and "+outcome.Count(len(shares)-shown, "other owner"))
	}
	return lines
}

// eitherOwner gives a pixel to the upper of its two owners' views: what is there
// in only one of the pictures leaves the pixel to an innocent view behind it in
// the other. Within a view, it takes the owner with the more exact name.
func eitherOwner(want, got *picture) func(x, y int) raster.Owner {
	if got.owner == nil {
		return want.owner
	}
	exactness := func(o raster.Owner) int {
		return 4*min(len(o.Text), 1) + 2*min(len(o.Subject), 1) + min(len(o.View), 1)
	}
	return func(x, y int) raster.Owner {
		a, b := want.owner(x, y), got.owner(x, y)
		above := slices.Index(want.views, b.View) - slices.Index(want.views, a.View)
		if above > 0 || above == 0 && exactness(b) > exactness(a) {
			return b
		}
		return a
	}
}

// evidenceRow describes the files that keepEvidence left in dir.
func (p *prover) evidenceRow(dir string, got *picture, difference outcome.Difference) *outcome.File {
	within, err := filepath.Rel(p.Out, dir)
	if p.Out == "" || err != nil {
		return nil
	}
	within = filepath.ToSlash(within)
	return &outcome.File{
		Name: p.Run.Name + "/" + got.File, Status: outcome.Changed, Difference: difference, Tick: got.Tick, Line: got.Line,
		Size:     outcome.Size{got.Image.Bounds().Dx(), got.Image.Bounds().Dy()},
		Evidence: outcome.Evidence{Golden: within + "/plain.png", Candidate: within + "/other.png", Diff: within + "/diff.png"},
	}
}

func keepEvidence(dir string, want, got *picture) error {
	before, err := store.Encode(want.Image)
	if err != nil {
		return err
	}
	after, err := store.Encode(got.Image)
	if err != nil {
		return err
	}
	_, diff := store.CompareFiles(before, after, store.FileOptions{Diff: true})
	for name, data := range map[string][]byte{"plain.png": before, "other.png": after, "diff.png": diff} {
		if err := atomicfile.Write(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return nil
}
