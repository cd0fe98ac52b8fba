package raster_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/raster/internal/tile"
)

const medleys = 150

func TestAssemblyAndThreadsChangeNoPixel(t *testing.T) {
	// The renderers are reused, so that anything left from one frame would show in the next.
	renderers := []*raster.Renderer{{Threads: 1}, {Threads: 2}, {Threads: 7}}
	for seed := range uint64(medleys) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := drawMedley(seed, "")
			want := render(t, c)
			for _, r := range renderers {
				same(t, fmt.Sprint(r.Threads, " threads"), renderOn(t, c, r).Image, want)
			}
		})
	}
}

func TestTileBordersChangeNoPixel(t *testing.T) {
	var r tile.Renderer
	for seed := range uint64(medleys) {
		c, d := drawMedley(seed, ""), newDice(seed)
		want := renderOn(t, c, new(raster.Renderer)).Image
		// Tiles start at the corner of the area, so each piece has borders of its own.
		got := image.NewNRGBA(want.Rect)
		x, y := d.below(medleyWidth), d.below(medleyHeight)
		for _, piece := range []image.Rectangle{
			image.Rect(0, 0, x, y), image.Rect(x, 0, medleyWidth, y),
			image.Rect(0, y, x, medleyHeight), image.Rect(x, y, medleyWidth, medleyHeight),
		} {
			r.Render(display.Of(c), tile.Job{Target: got, Area: piece})
		}
		same(t, fmt.Sprint("seed ", seed), got, want)
	}
}

func TestWithoutEqualsAFullRedraw(t *testing.T) {
	var r raster.Renderer
	var without raster.Frame
	for seed := range uint64(medleys) {
		c, subject := drawMedley(seed, ""), fmt.Sprint("s", seed%4)
		if err := r.RenderWithout(c, subject, renderOn(t, c, &r), &without); err != nil {
			t.Fatal(err)
		}
		want := renderOn(t, drawMedley(seed, subject), &r)
		same(t, fmt.Sprint("seed ", seed), without.Image, want.Image)
		if !slices.Equal(without.Texts, want.Texts) {
			t.Fatalf("seed %d: texts are %v, want %v", seed, without.Texts, want.Texts)
		}
	}
}

func TestWithoutRedrawsOnlyRoundTheSubject(t *testing.T) {
	c := canvas(400, 300)
	c.Rect(0, 0, 400, 300, blue)
	c.Subject("party", func() {
		c.Rect(10, 10, 5, 5, red)
		c.Subject("player", func() { c.Rect(200, 100, 8, 8, white) })
	})
	var r raster.Renderer
	var f raster.Frame
	full := renderOn(t, c, &r)
	for subject, want := range map[string]image.Rectangle{"player": image.Rect(200, 100, 208, 108), "party": image.Rect(10, 10, 208, 108)} {
		if err := r.RenderWithout(c, subject, full, &f); err != nil || f.Redrawn != want {
			t.Errorf("without %s redrew %v, %v; want %v", subject, f.Redrawn, err, want)
		}
		probe(t, f.Image, 204, 104, levels(blue), 0)
	}
	clear(f.Image.Pix)
	if err := r.RedrawWithout(c, "player", full, &f); err != nil || f.Image.NRGBAAt(204, 104) != blue || f.Image.NRGBAAt(199, 104).A != 0 {
		t.Errorf("RedrawWithout left %v within the subject and %v beside it, and %v; want blue and nothing", f.Image.At(204, 104), f.Image.At(199, 104), err)
	}
	wantError(t, r.RenderWithout(c, "plyer", full, &f), `"plyer"`)
	wantError(t, r.RenderWithout(c, "player", full, full), "another frame")
}

// Users' goldens depend on these pixels. If this fails, the change is a fault,
// or needs a new version of the rules that keeps the old pixels for old goldens.
func TestPixelRulesAreFrozen(t *testing.T) {
	const want = "1:1b4aa13d1c89564f3530d8aa7615753d"
	digest := sha256.New()
	for seed := range uint64(60) {
		digest.Write(renderOn(t, drawMedley(seed, ""), new(raster.Renderer)).Image.Pix)
	}
	if got := fmt.Sprintf("%d:%x", raster.PixelRules, digest.Sum(nil)[:16]); got != want {
		t.Errorf("the medleys' digest is %s, want %s", got, want)
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	d, c, r := newDice(1), canvas(640, 360), raster.Renderer{Threads: 1}
	mesh, texture, path := d.mesh(), d.texture(), d.path()
	lights := []raster.Light{{Range: 5, Color: white, Strength: 1}}
	var f raster.Frame
	allocations := testing.AllocsPerRun(5, func() {
		c.Reset()
		c.FillBox(c.Bounds(), raster.Linear(raster.Point{}, raster.Point{Y: 360}, raster.Stop{Color: red}, raster.Stop{At: 1, Color: blue}))
		c.Scene(raster.Scene{Camera: raster.Camera{Eye: raster.V3(0, 0, 6), FieldOfView: 1}, Lights: lights}, func() {
			c.Subject("thing", func() { c.Mesh(mesh, raster.Identity(), raster.Material{Texture: texture}) })
		})
		c.Stroke(path, raster.Pen{Width: 3}, raster.Solid(white))
		c.Sprite(raster.Sprite{Texture: texture}, raster.Box{W: 90, H: 90})
		c.Text("3 wood", 10, 10, raster.TextStyle{Size: 18, Color: white})
		if err := r.Render(c, &f); err != nil {
			t.Fatal(err)
		}
	})
	// The one is the gradient's own list of stops, which is the caller's.
	if allocations > 1 {
		t.Errorf("a warm frame made %g allocations", allocations)
	}
}
