package ui

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

func offer(n int) (controls []sim.Control) {
	for i := range n {
		controls = append(controls, sim.Control{ID: fmt.Sprint("stall", i), Label: fmt.Sprint("Open stall ", i), Enabled: i != 1})
	}
	return controls
}

var speech = strings.Repeat("The mill has stood still since the spring floods. ", 5)

var screens = map[string]struct {
	build           func(f *Frame)
	texts, controls int
}{
	"hud": {func(f *Frame) {
		f.Buttons(TopRight, sim.Control{ID: "x", Label: "i", Enabled: true})
		f.Pad(BottomRight)
		f.Buttons(BottomLeft, offer(2)...)
		for i := range 7 {
			f.Values(TopLeft, Value{Label: "Warmth", Text: fmt.Sprint(i * 50), Bar: true, Fill: float32(i) / 5})
		}
		f.Message(Message{Text: speech[:150]}, MessageTicks-1)
	}, 18, 7},
	"title": {func(f *Frame) {
		f.Panel(Panel{Title: "Acorn Rooftops", Banner: true, Text: speech[:49], Controls: offer(3), Footer: "Arrows to run"})
	}, 6, 3},
	"shop": {func(f *Frame) {
		f.Dim()
		f.Panel(Panel{Title: "Stalls", Text: speech, Rows: []Row{{"Takings", "120"}, {"Rent", "45"}}, Controls: offer(12)})
	}, 18, 12},
	"dialogue": {func(f *Frame) {
		f.Values(TopLeft, Bar("Health", 0.5, raster.RGB(0xe05050)))
		f.Panel(Panel{At: Bottom, Prose: true, Width: 520, Title: "Miller", Text: speech, Controls: offer(3)})
		f.Message(Message{Text: "Quest begun"}, 0)
	}, 7, 3},
}

var themes = map[string]Theme{
	"plain":     {},
	"paper":     {Plate: raster.RGB(0xfff6e0), Ink: raster.RGB(0x40301f), Accent: raster.RGB(0xf09030), Radius: 9},
	"illegible": {Plate: raster.RGB(0x777777), Ink: raster.RGB(0x808080), Accent: raster.RGB(0x707070), Body: raster.Mono()},
}

func record(t *testing.T, v *View, pass harness.Pass) *raster.Canvas {
	t.Helper()
	return gametest.NewScreen(t, pass, v).Record(1)
}

func eachScreen(t *testing.T, check func(t *testing.T, c *raster.Canvas, pass harness.Pass, texts, controls int)) {
	portrait := harness.Pass{Name: "portrait", Width: 780, Height: 1688, Scale: 2, Touch: true, Safe: harness.Insets{Top: 47, Bottom: 34}}
	for _, pass := range []harness.Pass{harness.Monitor(), harness.Phone(), portrait} {
		for name, screen := range screens {
			for themeName, theme := range themes {
				t.Run(pass.Name+"/"+name+"/"+themeName, func(t *testing.T) {
					check(t, record(t, New(theme, screen.build), pass), pass, screen.texts, screen.controls)
				})
			}
		}
	}
}

func TestLayoutSuitsThePass(t *testing.T) {
	eachScreen(t, func(t *testing.T, c *raster.Canvas, pass harness.Pass, wantTexts, wantControls int) {
		area := pass.SafeArea()
		x, y, w, h := area.X, area.Y, area.W, area.H
		safe := image.Rect(int(x*pass.Scale), int(y*pass.Scale), int((x+w)*pass.Scale), int((y+h)*pass.Scale))
		texts, controls := c.Texts(), c.Controls()
		if len(texts) != wantTexts || len(controls) != wantControls {
			t.Errorf("%d texts and %d controls, want %d and %d", len(texts), len(controls), wantTexts, wantControls)
		}
		for i, text := range texts {
			if text.Points < 11 || !text.Box.In(safe) {
				t.Errorf("%q is %v points, at %v in %v", text.Text, text.Points, text.Box, safe)
			}
			for _, other := range texts[:i] {
				if text.Box.Overlaps(other.Box) {
					t.Errorf("%q overlaps %q", text.Text, other.Text)
				}
			}
		}
		for i, control := range controls {
			side := float32(min(control.Box.Dx(), control.Box.Dy())) / pass.Scale
			if pass.Touch && side < 44 || !control.Box.In(safe) {
				t.Errorf("%s is %v points, at %v in %v", control.ID, side, control.Box, safe)
			}
			for _, other := range controls[:i] {
				if control.Box.Inset(1).Overlaps(other.Box) {
					t.Errorf("%s overlaps %s", control.ID, other.ID)
				}
			}
		}
	})
}

// The game behind is in the ink's own colour, so a text off its plate would fail.
func TestTextStandsOutFromThePixelsBehindIt(t *testing.T) {
	pass := harness.Phone()
	for name, screen := range screens {
		for themeName, theme := range themes {
			c := record(t, New(theme, func(f *Frame) {
				f.Canvas.FillBox(f.Canvas.Bounds(), raster.Solid(f.look.Ink))
				screen.build(f)
			}), pass)
			var frame raster.Frame
			if err := new(raster.Renderer).Render(c, &frame); err != nil {
				t.Fatal(err)
			}
			for _, text := range frame.Texts {
				b := text.Box.Inset(-1)
				for _, p := range []image.Point{b.Min, b.Max, {b.Min.X, b.Max.Y}, {b.Max.X, b.Min.Y}} {
					if got := contrast(text.Color, frame.Image.NRGBAAt(p.X, p.Y)); got < 4.5 {
						t.Errorf("%s in %s: %q has a contrast of %.2f at %v", name, themeName, text.Text, got, p)
					}
				}
			}
		}
	}
}

func TestInksCanBeReadInAnyTheme(t *testing.T) {
	if got := contrast(raster.RGB(0x767676), raster.RGB(0xffffff)); got < 4.54 || got > 4.55 {
		t.Fatalf("contrast = %v, where WCAG gives 4.54", got)
	}
	r := sim.NewRand(1)
	random := func() color.NRGBA { return raster.RGB(uint32(r.IntN(1 << 24))) }
	for range 300 {
		l := Theme{Plate: random(), Ink: random(), Accent: random()}.look()
		for i, pair := range [][2]color.NRGBA{
			{l.Ink, l.Plate}, {l.muted, l.Plate}, {l.faded, l.Plate}, {l.heading, l.Plate}, {l.onButton, l.button}, {l.onAccent, l.Accent},
		} {
			if got := contrast(pair[0], pair[1]); got < 4.5 {
				t.Fatalf("pair %d, %v, has a contrast of %.2f", i, pair, got)
			}
		}
	}
}

func TestMessageFadesByTicksAndNotByFrames(t *testing.T) {
	const since = 1000
	now := 0
	build := func(f *Frame) { f.Message(Message{"The tide is going out.", since}, now) }
	busy := New(Theme{}, build)
	var levels []uint8
	for now = since - 1; now < since+MessageTicks+20; now++ {
		got, fresh := record(t, busy, harness.Monitor()).Texts(), record(t, New(Theme{}, build), harness.Monitor()).Texts()
		if !slices.Equal(got, fresh) {
			t.Fatalf("tick %d: %v after a frame every tick, and %v after none", now, got, fresh)
		}
		for _, text := range got {
			levels = append(levels, text.Color.G)
		}
	}
	slices.Reverse(levels)
	if len(levels) != MessageTicks || !slices.IsSorted(levels) || levels[len(levels)-1]-levels[0] < 60 {
		t.Errorf("from last to first, the text had the levels %v", levels)
	}
}

func TestCursor(t *testing.T) {
	var c Cursor
	controls := offer(4)
	for i, step := range []struct {
		intent sim.Intent
		index  int
		chosen string
	}{
		{sim.Intent{Held: []string{"up"}}, 3, ""},
		{sim.Intent{Held: []string{"up"}}, 2, ""},
		{sim.Intent{Held: []string{"up"}}, 0, ""}, // over the disabled one
		{sim.Intent{Held: []string{"down"}}, 2, ""},
		{sim.Intent{Activate: []string{"stall1"}}, 2, ""},
		{sim.Intent{Held: []string{"confirm"}}, 0, "stall2"},
		{sim.Intent{Activate: []string{"stall3"}}, 0, "stall3"},
	} {
		if got := c.Choose(sim.Input{}.Next(step.intent), controls); got != step.chosen || c.Index != step.index {
			t.Errorf("step %d: chose %q at %d, want %q at %d", i, got, c.Index, step.chosen, step.index)
		}
	}
	if got := c.Choose(sim.Input{}.Next(sim.Intent{Held: []string{"confirm"}}), controls[1:2]); got != "" {
		t.Errorf("chose %q with nothing enabled", got)
	}
}

func TestTogglePause(t *testing.T) {
	key, button := sim.Intent{Held: []string{"pause"}}, sim.Intent{Activate: []string{"pause"}}
	for _, c := range []struct {
		from, to string
		intent   sim.Intent
		index    int
	}{
		{"play", "pause", key, 2},
		{"play", "pause", button, 2},
		{"play", "play", sim.Intent{}, 2},
		{"pause", "play", key, 0},
		{"title", "title", key, 2},
	} {
		phase, menu := c.from, Cursor{Index: 2}
		toggled := TogglePause(sim.Input{}.Next(c.intent), &phase, "play", "pause", &menu)
		if phase != c.to || toggled != (c.from != c.to) || menu.Index != c.index {
			t.Errorf("%+v: got %s, %v and the cursor at %d", c, phase, toggled, menu.Index)
		}
	}
}
