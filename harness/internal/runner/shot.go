package runner

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/tickshot/tickshot/harness/internal/checks"
	"github.com/tickshot/tickshot/harness/internal/driver"
	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/harness/internal/usertext"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/record"
	"github.com/tickshot/tickshot/internal/store"
	"github.com/tickshot/tickshot/raster"
)

func (s *session) shot(step *tour.Step) error {
	hash, err := s.checkpoint("shot " + step.Name)
	if err != nil || s.Headless || s.OnlyShot != "" && s.OnlyShot != step.Name {
		return err
	}
	defer s.meter.charge(&s.run.Cost.Frames)()
	if len(step.Subjects) > 0 {
		if err := s.driver.Capabilities().Need(driver.Subjects); err != nil {
			return err
		}
	}
	screen, err := s.driver.Screen()
	if _, unnamed := errors.AsType[*driver.MissingError](err); err != nil && !unnamed {
		return err
	}
	scene, err := s.driver.Compose()
	if err != nil {
		return err
	}
	for _, subject := range step.Subjects {
		if !slices.Contains(scene.Subjects, subject) {
			return fmt.Errorf("no view drew subject %q%s", subject, usertext.Hint(subject, "subjects", scene.Subjects))
		}
	}
	full, err := s.driver.Render()
	if err != nil {
		return err
	}
	tick := s.driver.Tick()
	rows := []record.File{{File: step.File(""), Tick: tick, Hash: hash, Screen: screen}}
	if s.can(driver.Texts) {
		rows[0].Texts = textRows(full.Texts)
	}
	if s.can(driver.Subjects) {
		rows[0].Subjects = []record.Subject{}
	}
	picture := Picture{File: rows[0].File, Tick: tick, Line: step.Line, Image: full.Image}
	if s.can(driver.Owners) {
		picture.Owners, picture.Views = s.driver.Owners, s.driver.ViewNames()
	}
	if err := s.capture(picture); err != nil {
		return err
	}
	for _, subject := range step.Subjects {
		without, err := s.driver.RenderWithout(subject)
		if err != nil {
			return err
		}
		pixels, box := store.CountChanges(full.Image, without.Image, without.Redrawn.Intersect(full.Image.Rect).Intersect(without.Image.Rect))
		rows[0].Subjects = append(rows[0].Subjects, record.Subject{Name: subject, Box: outcome.BoxOf(box), Pixels: pixels})
		rows = append(rows, record.File{File: step.File(subject), Tick: tick})
		picture := Picture{File: step.File(subject), Tick: tick, Line: step.Line, Image: without.Image, Without: subject}
		if without.Redrawn == without.Image.Rect {
			box = image.Rectangle{}
		} else {
			// Patching the full frame for a moment is quicker than copying it.
			picture.Image = full.Image
		}
		swap(full.Image, without.Image, box)
		err = s.capture(picture)
		swap(full.Image, without.Image, box)
		if err != nil {
			return err
		}
	}
	s.run.Result.Files = append(s.run.Result.Files, rows...)
	if s.Limits != nil {
		s.noteSkippedChecks()
		rules := checks.Rules{Limits: *s.Limits, Pass: s.Pass, Waivers: s.Tour.Waivers}
		s.run.Checks = append(s.run.Checks, rules.Check(checks.Shot{
			File: rows[0].File, Line: step.Line, Image: full.Image,
			Texts: full.Texts, Ink: full.Ink, Lettering: scene.Lettering, Controls: scene.Controls, Subjects: rows[0].Subjects,
		})...)
	}
	return nil
}

// noteSkippedChecks names the checks that have nothing to read in this driver's shots.
func (s *session) noteSkippedChecks() {
	if !s.skips("the checks of texts", driver.Texts) && !s.can(driver.Colors) {
		s.skips("the checks "+tour.Contrast+", "+tour.Covered+" and "+tour.CutOff, driver.Ink)
	}
	if s.Pass.Touch {
		s.skips("the check "+tour.TouchTarget, driver.ControlBoxes)
	}
}

func textRows(texts []raster.Text) []record.Text {
	rows := make([]record.Text, len(texts))
	for i, t := range texts {
		rows[i] = record.Text{Text: t.Text, Box: outcome.BoxOf(t.Box), Points: t.Points}
	}
	return rows
}

// capture is the only way out of a run for a picture. The watchdog shuts it.
func (s *session) capture(p Picture) error {
	s.run.Cost.FrameCount++
	s.gate.Lock()
	defer s.gate.Unlock()
	defer s.beats.Add(1)
	if s.abandoned.Load() {
		return errAbandoned
	}
	if s.Capture == nil {
		return nil
	}
	defer s.meter.charge(&s.run.Cost.Comparing)()
	p.Can = s.driver.Capabilities()
	return s.Capture(p)
}

// swap exchanges an area of two frames.
func swap(a, b *image.NRGBA, area image.Rectangle) {
	spare := make([]byte, 4*area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA, rowB := a.Pix[a.PixOffset(area.Min.X, y):][:len(spare)], b.Pix[b.PixOffset(area.Min.X, y):][:len(spare)]
		copy(spare, rowA)
		copy(rowA, rowB)
		copy(rowB, spare)
	}
}
