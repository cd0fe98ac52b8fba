package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/internal/display"
)

// A bench is seeded memory for one trial of a kernel, with a length and an
// offset that run through short and unaligned values.
type bench struct {
	*rand.Rand
	Tile
	Streams
	n, offset int
}

func (b *bench) in(lo, hi float32) float32 { return lo + (hi-lo)*b.Float32() }
func (b *bench) coin() bool                { return b.IntN(2) == 0 }
func (b *bench) vec(lo, hi float32) [3]float32 {
	return [3]float32{b.in(lo, hi), b.in(lo, hi), b.in(lo, hi)}
}

func (b *bench) floats(lo, hi float32, streams ...*[StreamSize]float32) {
	odd := [...]float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 1e30}
	for _, s := range streams {
		for i := range s[:Stride+Lanes] {
			if s[i] = b.in(lo, hi); b.IntN(40) == 0 {
				s[i] = float32(odd[b.IntN(len(odd))])
			}
		}
	}
}

// colors are mostly random, with enough clear and opaque ones to take every shortcut.
func (b *bench) colors(n int) []uint32 {
	colors := make([]uint32, n)
	for i := 0; i < n; {
		keep, set := [...]uint32{0, 1<<32 - 1, 1<<32 - 1}[b.IntN(3)], [...]uint32{0, 0, Shaded}[b.IntN(3)]
		for end := min(n, i+1+b.IntN(24)); i < end; i++ {
			colors[i] = b.Uint32()&keep | set
		}
	}
	return colors
}

func newBench(trial int) *bench {
	b := &bench{Rand: rand.New(rand.NewPCG(uint64(trial), 0)), n: 1 + trial%41*(1+trial%3), offset: trial % 8}
	b.X, b.Y = Guard+int32(b.IntN(999)), Guard+int32(b.IntN(999))
	for i := range b.Tile.Color {
		b.Tile.Color[i], b.Depth[i] = b.Uint32()|Shaded, b.in(0, 1)
		if i%Stride >= Width {
			b.Depth[i] = infinity
		}
	}
	for i := range b.Place {
		b.Place[i] = PlaceOf(b.IntN(Width), b.IntN(Height))
	}
	copy(b.Streams.Color[:], b.colors(Stride))
	copy(b.Texel[:], b.colors(Stride))
	b.floats(0, 1, &b.Z, &b.W)
	b.floats(-3, 3, &b.UV[0], &b.UV[1])
	b.floats(-5, 300, &b.Albedo[0], &b.Albedo[1], &b.Albedo[2], &b.Albedo[3])
	for c := range 3 {
		b.floats(-2, 2, &b.Normal[c], &b.Position[c], &b.Light[c])
	}
	return b
}

var benches = map[int]*bench{}

// benchOf returns a copy of a trial's memory, which is slow to make under emulation.
func benchOf(trial int) *bench {
	if benches[trial] == nil {
		benches[trial] = newBench(trial)
	}
	b := *benches[trial]
	b.Rand = rand.New(rand.NewPCG(uint64(trial), 1))
	return &b
}

func (b *bench) plane() Plane { return Plane{b.in(0, 1), b.in(-0.01, 0.01), b.in(-0.01, 0.01)} }

func (b *bench) triangle() Triangle {
	tri := Triangle{Z: b.plane(), Value: b.Uint32(), Box: Box{int16(b.X), int16(b.Y), int16(b.X) + int16(b.n), int16(b.Y) + 1 + int16(b.IntN(Height))}}
	tri.Box.Left += int16(b.offset % b.n)
	for i := range 3 {
		tri.X[i], tri.Y[i] = b.X<<8+int32(b.IntN(200*256))-36*256, b.Y<<8+int32(b.IntN(64*256))-16*256
	}
	if int64(tri.X[1]-tri.X[0])*int64(tri.Y[2]-tri.Y[0]) < int64(tri.X[2]-tri.X[0])*int64(tri.Y[1]-tri.Y[0]) {
		tri.X[1], tri.X[2], tri.Y[1], tri.Y[2] = tri.X[2], tri.X[1], tri.Y[2], tri.Y[1]
	}
	return tri
}

// upright reads a texture of 90x20, from about its middle at the tile's corner.
func (b *bench) upright(step float32, down float64) *Upright {
	return &Upright{
		Texels: b.colors(91*21 + 2*Lanes), Stride: 91, Tint: display.White, Shrunk: step <= -0.99 || step >= 0.99,
		Step: step, Base: b.in(20, 70) - step*float32(b.X-Guard), Down: down, Top: 10 - down*float64(b.Y-Guard),
	}
}

func (b *bench) slivers() *Slivers {
	s := new(Slivers)
	for i := range MostSlivers {
		x := b.Int32N(100 << 8)
		s.X0[i], s.X1[i], s.Height[i] = x, x+b.Int32N(513-x&255)>>b.IntN(9), 1+b.Int32N(256)
		s.Winding[i], s.Row[i] = 2*b.Int32N(2)-1, Stride*b.Int32N(2)
	}
	return s
}

// faces makes n of them, among points that are at most so far apart.
func (b *bench) faces(n int, apart int32) (*Points, [][3]uint8, *View) {
	points, corners := new(Points), make([][3]uint8, n, n+Lanes)
	for i := range points {
		if points[i] = (Point{X: b.X<<8 + b.Int32N(apart), Y: b.Y<<8 + b.Int32N(apart), Z: b.in(0, 1)}); b.IntN(50) == 0 {
			points[i].X, points[i].Y = -1, -1
		}
	}
	for i := range corners {
		corners[i] = [3]uint8{uint8(b.Uint32()), uint8(b.Uint32()), uint8(b.Uint32())}
	}
	return points, corners, &View{Left: b.X + 1, Top: b.Y, Right: b.X + 90, Bottom: b.Y + 50, Shares: true}
}

// table is shared, since it is slow to make. What earlier trials left in it must not show.
var table = new(Table)

// surfaces each have some of needs.
func (b *bench) surfaces(n int, needs Needs) (surfaces []*Surface, draws []display.Draw) {
	mesh := &display.Mesh{Vertices: make([]display.Vertex, 9)}
	for i := range mesh.Vertices {
		c := b.vec(0, 255)
		mesh.Vertices[i] = display.Vertex{Normal: b.vec(-1, 1), Color: [4]float32{c[0], c[1], c[2], b.in(0, 255)}, UV: [2]float32{b.in(0, 1), b.in(0, 1)}}
	}
	for range 2 {
		draws = append(draws, display.Draw{Mesh: mesh, Normals: [3][3]float32{b.vec(-1, 1), b.vec(-1, 1), b.vec(-1, 1)}, Tint: [4]float32{b.in(0, 1), 0.5, 0.7, 0.9}})
	}
	for i := range n {
		face := display.Face{Vertices: [3]uint32{b.Uint32N(9), b.Uint32N(9), b.Uint32N(9)}, Normal: b.vec(-1, 1), Color: [4]uint8{uint8(i), 99, 199, 250}}
		mesh.Faces = append(mesh.Faces, face)
		surfaces = append(surfaces, &Surface{
			Shares: Shares{[2]float32{b.in(-99, 0) - float32(b.X), b.in(-99, 0) - float32(b.Y)}, [2]Plane{b.plane(), b.plane()}},
			Needs:  needs&^(Needs(b.Uint32())&(VaryingNormal|VaryingColor)) | Needs(b.Uint32())&Back,
			Draw:   int32(b.IntN(2)), Face: uint32(i), Vertices: face.Vertices,
		})
	}
	return surfaces, draws
}

// colorByPlace gives each pixel a colour that tells its place, its depth and its value, in whatever order they come.
func (b *bench) colorByPlace(n int) {
	for i, place := range b.Place[:n] {
		b.Streams.Color[i] = (place + math.Float32bits(b.Z[i]) + b.Streams.Color[i]) * 2654435761
	}
}

func (b *bench) eye() *Eye {
	return &Eye{X: 128, Y: 64, CenterX: 139.5, CenterY: 59.5, Spread: b.in(0, 0.01), Far: 2, Orthographic: b.coin()}
}

func (b *bench) lamps() []Lamp {
	lamps := make([]Lamp, 5)
	for i := range lamps {
		reach := b.in(0.5, 4)
		lamps[i] = Lamp{Position: b.vec(0, 3), Falloff: 1 / (reach * reach), Color: b.vec(0, 2), Bands: NewBands(b.IntN(4)), Reach: 1.02 * reach}
	}
	return lamps
}

func (b *bench) rows() Rows {
	return Rows{b.colors(4 * Stride)[b.IntN(8):], b.IntN(2) * (b.n + b.IntN(3))}
}

func (b *bench) cells() []int32 {
	cells := make([]int32, 2*Stride)
	for range 1 + b.n/8 {
		cells[b.IntN(2)*Stride+b.IntN(b.n+1)] = int32(b.IntN(3*Covered) - 3*Covered/2)
	}
	return cells
}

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
