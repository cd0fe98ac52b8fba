package lowpoly

import (
	"testing"

	"github.com/tickshot/tickshot/raster"
)

func TestSolidsFaceOutwards(t *testing.T) {
	white := raster.RGB(0xffffff)
	for name, build := range map[string]func(b *Builder){
		"box":   func(b *Builder) { b.Box(At(0, -1, 0), 1, 2, 3, white) },
		"lathe": func(b *Builder) { b.Lathe(raster.Identity(), 6, white, R(-1, 0), R(-1, 1), R(1, 0)) },
		"lump":  func(b *Builder) { b.Lump(raster.Identity(), 5, 1, white) },
		"log":   func(b *Builder) { b.Log(raster.V3(0, 0, -1), raster.V3(0, 0, 1), 0.3, white, white) },
		"limb":  func(b *Builder) { b.Limb(raster.V3(1, 1, 1), raster.V3(-1, -1, -1), 0.3, 0.2, 4, white) },
	} {
		var b Builder
		build(&b)
		for p := b.data.Positions; len(p) > 0; p = p[3:] {
			if p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Dot(p[0]) <= 0 {
				t.Errorf("%s: triangle %v faces inwards", name, p[:3])
			}
		}
		if n := b.Mesh().Triangles(); n < 8 || b.Mesh().Triangles() != 0 {
			t.Errorf("%s: made %d triangles, or kept them", name, n)
		}
	}
}

func TestNoiseIsSmoothAndFillsItsRange(t *testing.T) {
	var low, high float32
	for x := float32(-200); x < 200; x += 0.25 {
		n := Noise(1, x, 3, 10)
		if step := n - Noise(1, x+0.25, 3, 10); step < -0.08 || step > 0.08 {
			t.Fatalf("it jumps by %v at %v", step, x)
		}
		low, high = min(low, n), max(high, n)
	}
	if low < -1 || low > -0.5 || high < 0.5 || high > 1 {
		t.Errorf("it runs from %v to %v", low, high)
	}
}
