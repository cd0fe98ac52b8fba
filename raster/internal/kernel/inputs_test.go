package kernel

import (
	"math"
	"math/rand/v2"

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
