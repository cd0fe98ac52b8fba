package verdict

import (
	"fmt"
	"image"
	"path"
	"runtime"
	"slices"

	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/record"
	"github.com/tickshot/tickshot/internal/store"
	"github.com/tickshot/tickshot/sim"
)

// An Inquiry finds the verdicts of one run. It reads no golden until asked, and
// says less where one is absent or damaged, which the run's rows report.
type Inquiry struct {
	Tour *tour.Tour
	// Path gives the place of a golden.
	Path func(name string) string
	// Result and Checkpoints are the names of those goldens.
	Result, Checkpoints string
	// StateAt plays the run again, for its state at a tick that has no checkpoint.
	StateAt func(tick int64) (state sim.State, values map[string]string, reached bool)

	// OwnFields says that the state is the game's own fields, which a refactoring may add to or rename.
	OwnFields bool

	line   *record.Line
	shares map[string][]Share // by the shot's name
}

// Examine notes who owns the changes in a shot, which can be asked only while
// it is being captured. Pixels that a mask or a level forgives are left out.
func (q *Inquiry) Examine(row outcome.File, shot *image.NRGBA, owners Owners, tolerance store.Tolerance) {
	data, err := store.ReadGolden(q.Path(row.Name))
	if err != nil {
		return
	}
	d := divider{owners: owners}
	for _, t := range things(rowOf(q.goldenLine(), row.Name)) {
		d.cutAround(t.box.Rect())
	}
	// By strips, since a large frame's golden and owners take three times its memory.
	err = store.EachStrip(data, func(before *image.NRGBA, bounds image.Rectangle) error {
		if bounds != shot.Rect {
			return sizesDiffer(bounds, shot.Rect)
		}
		if before.Rect.Min.Y > 0 {
			runtime.GC() // or the earlier strips' owners pile up until they match the frame in size
		}
		forgive(before, shot, tolerance)
		return d.add(before, shot)
	})
	if err != nil {
		return
	}
	if q.shares == nil {
		q.shares = map[string][]Share{}
	}
	q.shares[row.Name] = d.shares
}

// forgive copies into before the pixels whose change is tolerated.
func forgive(before, after *image.NRGBA, tolerance store.Tolerance) {
	take := func(x, y, _ int) { before.SetNRGBA(x, y, after.NRGBAAt(x, y)) }
	for _, mask := range tolerance.Masks {
		store.EachChange(before, after, mask.Intersect(before.Rect), take)
	}
	if tolerance.Level > 0 {
		store.EachChange(before, after, before.Rect, func(x, y, level int) {
			if level <= tolerance.Level {
				take(x, y, level)
			}
		})
	}
}

func (q *Inquiry) goldenLine() *record.Line {
	if q.line == nil {
		q.line = &record.Line{}
		if data, err := store.ReadGolden(q.Path(q.Result)); err == nil {
			if line, err := record.ParseLine(data); err == nil {
				q.line = &line
			}
		}
	}
	return q.line
}

func (q *Inquiry) goldenCheckpoints() record.Checkpoints {
	data, err := store.ReadGolden(q.Path(q.Checkpoints))
	if err != nil {
		return nil
	}
	checkpoints, _ := record.ParseCheckpoints(data)
	return checkpoints
}

// rowOf returns a picture's row, or nil.
func rowOf(line *record.Line, name string) *record.File {
	i := slices.IndexFunc(line.Files, func(f record.File) bool { return f.File == path.Base(name) })
	if i < 0 {
		return nil
	}
	return &line.Files[i]
}

// Conclude gives a failed run and its changed pictures their verdicts. A run
// that is not whole stopped before its end.
func (q *Inquiry) Conclude(run *outcome.Run, line record.Line, checkpoints record.Checkpoints, whole bool) {
	var course course
	if want := q.goldenCheckpoints(); len(want) > 0 && len(checkpoints) > 0 {
		if q.OwnFields {
			want, checkpoints = want.Shared(checkpoints), checkpoints.Shared(want)
		}
		course = compareCourses(want, checkpoints, whole)
		run.Verdict = course.verdict(run.Game, q)
	}
	var shot *outcome.File // the latest, whose without frames come next
	for i := range run.Files {
		row := &run.Files[i]
		if shot == nil || shot.Line != row.Line {
			shot = row
		}
		if row.Status != outcome.Changed || row.Updated {
			continue
		}
		opening := fmt.Sprintf("drawn differently: the state is the same at tick %d", row.Tick)
		switch {
		case course.left && !course.agreed[row.Line] && q.OwnFields:
			// The field may have nothing to do with the picture.
			opening = fmt.Sprintf("played differently: this comes after the state changed, by tick %d", run.Verdict.Ticks[1])
		case course.left && !course.agreed[row.Line]:
			row.Verdict = following(run.Verdict, run.Name, fmt.Sprintf("played differently: this comes after the state changed, by tick %d", run.Verdict.Ticks[1]))
			continue
		case !course.agreed[row.Line]:
			opening = "there is no golden state to tell whether it was played or only drawn differently"
		}
		switch {
		case row == shot:
			row.Verdict = drawn(opening, q.shares[row.Name], changes(rowOf(q.goldenLine(), row.Name), rowOf(&line, row.Name)))
		case shot.Verdict != nil:
			row.Verdict = following(shot.Verdict, shot.Name, opening, "the cause is that of "+path.Base(shot.Name))
			continue
		default:
			row.Verdict = hidden(opening, row, shot)
		}
		if course.left && !course.agreed[row.Line] {
			row.Verdict.Kind, row.Verdict.Cause, row.Verdict.Names = run.Verdict.Kind, run.Verdict.Cause, run.Verdict.Names
		} else if !course.agreed[row.Line] {
			row.Verdict.Kind, row.Verdict.Cause, row.Verdict.Names = "", "changed, with no golden state to say why", nil
		}
	}
}

func following(leader *outcome.Verdict, name string, lines ...string) *outcome.Verdict {
	return &outcome.Verdict{Kind: leader.Kind, Cause: leader.Cause, Lines: lines, Follows: name}
}
