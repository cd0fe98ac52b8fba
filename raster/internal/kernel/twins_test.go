package kernel

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/internal/display"
)

// bitsOf returns some of each stream, with all NaNs as one.
func bitsOf(first, end int, streams ...[StreamSize]float32) (bits []uint32) {
	for _, s := range streams {
		for _, v := range s[first:end] {
			if math.IsNaN(float64(v)) {
				v = float32(math.NaN())
			}
			bits = append(bits, math.Float32bits(v))
		}
	}
	return bits
}

var kernels = map[string]func(b *bench) any{
	"Fill": func(b *bench) any { Fill(b.Texel[b.offset:][:b.n], b.Uint32()); return b.Texel[:b.offset+b.n] },
	"Copy": func(b *bench) any { Copy(b.Tile.Color[b.offset:], b.rows(), b.n, 3); return b.Tile.Color },
	"Over": func(b *bench) any { Over(b.Tile.Color[b.offset:], b.rows(), b.n, 3); return b.Tile.Color },
	"OverMask": func(b *bench) any {
		var mask []uint8
		for _, c := range b.colors(4 * Stride) {
			mask = append(mask, uint8(c>>24))
		}
		OverMask(b.Tile.Color[b.offset:], b.rows(), mask, b.n, b.n, 3)
		return b.Tile.Color
	},
	"Tint": func(b *bench) any { Tint(b.Texel[:b.n], b.rows().Pixels, b.Uint32()); return b.Texel[:b.n] },
	"Deposit": func(b *bench) any {
		cells := make([]int32, 2*Stride)
		Deposit(cells, b.slivers(), b.n)
		return cells
	},
	"Resolve": func(b *bench) any {
		mask, cells := make([]uint8, 2*Stride), b.cells()
		Resolve(mask, cells, b.n, 2, b.coin())
		return []any{mask[:b.n], mask[Stride:][:b.n], cells}
	},
	"Flood": func(b *bench) any {
		cells := b.cells()
		Flood(b.Tile.Color[b.offset%5:], cells, b.colors(1)[0], b.n, 2, b.coin())
		return []any{b.Tile.Color, cells}
	},
	"Ramp": func(b *bench) any {
		Ramp(b.Z[b.offset:][:b.n], b.IntN(8000), b.in(-1, 1), b.in(-99, 99))
		return bitsOf(0, b.offset+b.n, b.Z)
	},
	"Radius": func(b *bench) any { Radius(&b.Streams, b.n); return bitsOf(0, b.n, b.UV[0]) },
	"Address, Nearest and Bilinear": func(b *bench) any {
		axis := Axis{Shift: b.in(-1, 1), Scale: 9 * 256, Offset: 0.5, Max: 9*256 - 1}
		Address(&b.Streams, &Sampler{Axes: [2]Axis{axis, axis}, Stride: 10, Repeat: b.coin()}, b.n)
		texels := b.colors(100)
		Nearest(&b.Streams, texels, b.n)
		nearest := slices.Clone(b.Texel[:b.n])
		Bilinear(&b.Streams, texels, 10, uint32(b.IntN(256))<<16, b.n)
		return [][]uint32{b.Index[:b.n], b.Weights[:b.n], nearest, b.Texel[:b.n]}
	},
	"Sample": func(b *bench) any {
		axis := Axis{Shift: b.in(-1, 1), Scale: 9 * 256, Offset: 0.5, Max: 9*256 - 1}
		Sample(&b.Streams, &Sampler{Axes: [2]Axis{axis, axis}, Stride: 10, Repeat: b.coin()}, b.colors(100), b.coin(), b.n)
		return b.Texel[:b.n]
	},
	"SetUp": func(b *bench) any {
		points, corners, view := b.faces(b.n, 1<<(9+b.offset))
		view.Culled, view.Shares, view.Orthographic = int32(b.IntN(3)-1), b.coin(), b.coin()
		out := make([]Setup, b.n+Lanes)
		SetUp(out, points, corners, view)
		for i, s := range out {
			if s.Value == Culled || s.Value == LeftToDo {
				out[i] = Setup{Triangle: Triangle{Value: s.Value}}
			}
		}
		return out[:b.n]
	},
	"MixRows": func(b *bench) any {
		MixRows(b.Streams.Color[:b.n], b.Texel[:], b.colors(Stride), uint8(b.Uint32()))
		return b.Streams.Color[:b.n]
	},
	"Stretch": func(b *bench) any {
		u := b.upright(b.in(-MostShrunk, MostShrunk), float64(b.in(-3, 3)))
		u.Bilinear, u.Opaque = b.coin(), b.coin()
		if b.coin() {
			u.Tint = b.Uint32()
		}
		u.Axes[0].Clamp(b.IntN(9), 90, 1, u.Bilinear)
		u.Axes[1].Clamp(b.IntN(9), 20, 1, u.Bilinear)
		Stretch(&b.Tile, u, Box{int16(b.offset), int16(b.IntN(9)), int16(min(b.offset+b.n, Width)), int16(Height - b.IntN(20))})
		return b.Tile.Color
	},
	"Project": func(b *bench) any {
		in, out := make([]display.Positions, 1+b.n/8), new(Points)
		for i := range 8 * len(in) {
			in[i/8].X[i%8], in[i/8].Y[i%8], in[i/8].Z[i%8] = b.in(-9, 9), b.in(-9, 9), b.in(-1, 9)
		}
		rows := display.Matrix{{2e5, b.in(0, 9e4), 1e6, 1e6}, {b.in(0, 9e4), 2e5, 1e6, 1e6}, {b.in(0, 0.1), b.in(0, 0.1), 1, 0.3}}
		Project(out, in, &Projection{Rows: rows, Near: 0.5, Far: 20, Orthographic: b.coin()})
		return out
	},
	"ClearDepth": func(b *bench) any {
		ClearDepth(&b.Tile, Box{int16(b.offset), 3, int16(min(b.offset+b.n, Width)), 9}, 0.25)
		return b.Depth
	},
	"Visibility, Replace, Collect and Scatter": func(b *bench) any {
		triangles := []Triangle{b.triangle(), b.triangle(), b.triangle(), b.triangle(), b.slope(int32(b.n-1), 2+int32(b.offset/2))}
		for i := range triangles[:4] {
			triangles[i].Box = Box{int16(b.X), int16(b.Y), int16(b.X) + Width, int16(b.Y) + Height}
			triangles[i].Value = uint32(i)
		}
		triangles[3].Value |= Shaded
		shown := Visibility(&b.Tile, triangles, nil, []uint32{2, 0, 3, 4, 1}, make([]uint32, 2, 7))
		Replace(&b.Tile, 2, b.Uint32()|Shaded, Box{0, 0, Width, Height - int16(b.offset)})
		for box := (Box{0, int16(b.offset), Width, Height}); !box.Empty(); {
			if n := Collect(&b.Streams, 0, &b.Tile, 3, 2, &box); n > 0 {
				b.colorByPlace(n)
				Scatter(&b.Tile, &b.Streams, n)
			}
		}
		return []any{b.Tile, shown}
	},
	"Cover and Blend": func(b *bench) any {
		tri := b.triangle()
		box := tri.Box.Within(&b.Tile)
		ClearDepth(&b.Tile, box, 0.4)
		for !box.Empty() {
			if n := Cover(&b.Streams, 0, &b.Tile, &tri, 7, &box); n > 0 {
				b.colorByPlace(n)
				Blend(&b.Tile, &b.Streams, n)
			}
		}
		return b.Tile
	},
	"Prepare and Interpolate": func(b *bench) any {
		needs := NeedColor | NeedAlpha | NeedNormal | NeedUV | Needs(b.Uint32())&(VaryingNormal|VaryingColor|Orthographic)
		surfaces, draws := b.surfaces(1+b.IntN(70), needs)
		Prepare(table, &b.Tile, surfaces, draws, needs)
		for i := range b.Streams.Color[:vectors(b.n)] {
			b.Streams.Color[i] = uint32(b.IntN(len(surfaces)))
		}
		Interpolate(&b.Streams, table, needs, b.n)
		return bitsOf(0, b.n, slices.Concat(b.Normal[:], b.Albedo[:], b.UV[:], [][StreamSize]float32{b.W})...)
	},
	"Light": func(b *bench) any {
		Light(&b.Streams, &Daylight{b.vec(0, 1), b.vec(0, 1), b.vec(-1, 1), NewBands(b.IntN(4))}, b.eye(), b.lamps(), b.Uint32N(32)>>b.IntN(4), b.n)
		return bitsOf(0, b.n, slices.Concat(b.Normal[:], b.Light[:])...)
	},
	"LightFace": func(b *bench) any {
		box := Box{int16(b.offset), 2, int16(min(b.offset+b.n, Width)), 6}
		for range 3 * b.n {
			b.Tile.Color[(2+b.IntN(4))*Stride+int(box.Left)+b.IntN(int(box.Right-box.Left))] = 7
		}
		LightFace(&b.Tile, &LitFace{b.vec(-1, 1), b.vec(0, 1), b.vec(0, 255), b.vec(0, 30)}, b.eye(), b.lamps(), 7, 1+b.Uint32N(31), box)
		return b.Tile.Color
	},
	"Finish": func(b *bench) any {
		m := display.Material{Emissive: b.vec(0, 40), Layer: display.Layer(b.IntN(3)), Additive: b.coin(), Unlit: b.coin()}
		if b.coin() {
			m.Texture = new(display.Texture)
		}
		Finish(&b.Streams, &m, b.n)
		return b.Streams.Color[:b.n]
	},
	"Store": func(b *bench) any {
		bytes := make([]uint8, 4*600)
		Store(bytes[b.offset:], 600, &b.Tile, Width, 3)
		return bytes
	},
	"Haze": func(b *bench) any {
		fog := Fog{Color: b.Uint32() | Shaded, Empty: 0.05, Clear: b.in(0, 1), Near: 1, Scale: b.in(1, 50), Steps: 256, Step: 1, Far: 4, Orthographic: b.coin()}
		if b.coin() {
			fog.Scale, fog.Steps, fog.Step = b.in(0, 2), 7, 256.0/7
		}
		colors, opaque := b.Streams.Color[:], b.coin()
		if opaque {
			colors = b.Tile.Color[:]
		}
		Haze(colors[b.offset:][:b.n], b.Z[:], &fog, opaque)
		return colors[:b.offset+b.n]
	},
}

func TestEveryKernelEqualsItsTwin(t *testing.T) {
	if !display.SIMD {
		t.Skip("run this test on arm64, or amd64 with AVX2, without the purego tag")
	}
	hasAVX512 := AVX512
	defer func() { display.SIMD, AVX512 = true, hasAVX512 }()
	for name, run := range kernels {
		t.Run(name, func(t *testing.T) {
			for trial := range 330 {
				display.SIMD = false
				want := run(benchOf(trial))
				display.SIMD = true
				for _, AVX512 = range slices.Compact([]bool{false, hasAVX512}) {
					if got := run(benchOf(trial)); !reflect.DeepEqual(got, want) {
						t.Fatalf("trial %d, AVX-512 %v:\n got %.400s\nwant %.400s", trial, AVX512, fmt.Sprint(got), fmt.Sprint(want))
					}
				}
			}
		})
	}
}
