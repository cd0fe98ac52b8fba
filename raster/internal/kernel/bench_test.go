package kernel

import (
	"maps"
	"slices"
	"testing"

	"github.com/tickshot/tickshot/internal/dev/twins"
	"github.com/tickshot/tickshot/internal/display"
)

// slope is a triangle that covers half of a square of so many pixels, in front of the tile.
func (b *bench) slope(x, size int32) Triangle {
	left, top := (b.X+x)<<8, b.Y<<8
	return Triangle{
		X: [3]int32{left, left + size<<8, left}, Y: [3]int32{top, top, top + size<<8}, Z: Plane{2, 0.01, 0.01}, Value: 7,
		Box: Box{int16(b.X + x), int16(b.Y), int16(b.X + x + size), int16(b.Y + size)},
	}
}

// outline is four rows of cells, each with a shape's two soft edges.
func outline() []int32 {
	cells := make([]int32, 4*Stride)
	for y := range 4 {
		row := cells[y*Stride+y:]
		row[10], row[11], row[100], row[101] = Covered/4, 3*Covered/4, -Covered/2, -Covered/2
	}
	return cells
}

func (b *bench) addressed() *Sampler {
	axis := Axis{Scale: 9 * 256, Offset: 0.5, Max: 9*256 - 1}
	sampler := &Sampler{Axes: [2]Axis{axis, axis}, Stride: 10, Repeat: true}
	Address(&b.Streams, sampler, Width)
	return sampler
}

var (
	square = Box{0, 0, 32, 32}
	eye    = Eye{CenterX: 16, CenterY: 16, Spread: 0.01}
	lamp   = Lamp{Position: [3]float32{1, 1, 0}, Falloff: 0.05, Color: [3]float32{1, 1, 1}, Bands: NewBands(0), Reach: 5}
)

// drawn puts a 7 in half of square.
func (b *bench) drawn() *Tile {
	Visibility(&b.Tile, []Triangle{b.slope(0, 32)}, nil, []uint32{0}, make([]uint32, 7, 8))
	return &b.Tile
}

func (b *bench) inRow() {
	for i := range Width {
		b.Place[i] = PlaceOf(i, 0)
	}
}

// throughout lists pixels until all of square is done.
func (*bench) throughout(list func(*Box)) func() {
	box := new(Box)
	return func() {
		for *box = square; !box.Empty(); {
			list(box)
		}
	}
}

const smooth = NeedColor | NeedNormal | NeedUV | VaryingNormal

func stretchWorkload(bilinear bool) func(b *bench) func() {
	return func(b *bench) func() {
		u := b.upright(0.3, 0.3)
		u.Bilinear = bilinear
		u.Axes[0].Clamp(0, 90, 1, bilinear)
		u.Axes[1].Clamp(0, 20, 1, bilinear)
		return func() { Stretch(&b.Tile, u, square) }
	}
}

// workloads each prepare a call on a tile's row, on four rows, or on a triangle.
var workloads = map[string]func(b *bench) func(){
	"Fill": func(b *bench) func() { return func() { Fill(b.Texel[:4*Width], 1) } },
	"Store": func(b *bench) func() {
		to := make([]uint8, 16*Width)
		return func() { Store(to, 4*Width, &b.Tile, Width, 4) }
	},
	"Copy": func(b *bench) func() { return func() { Copy(b.Tile.Color[:], Rows{b.Texel[:], 0}, Width, 4) } },
	"Over": func(b *bench) func() {
		src := Rows{b.colors(4 * Width), Width}
		return func() { Over(b.Tile.Color[:], src, Width, 4) }
	},
	"Tint":    func(b *bench) func() { return func() { Tint(b.Index[:Width], b.Texel[:], 0x80c0e0ff) } },
	"Ramp":    func(b *bench) func() { return func() { Ramp(b.Z[:Width], 3, 0.5, 1) } },
	"Radius":  func(b *bench) func() { return func() { Radius(&b.Streams, Width) } },
	"Address": func(b *bench) func() { sampler := b.addressed(); return func() { Address(&b.Streams, sampler, Width) } },
	"MixRows": func(b *bench) func() { return func() { MixRows(b.Index[:Width], b.Texel[:], b.Streams.Color[:], 99) } },
	"Scatter": func(b *bench) func() { b.inRow(); return func() { Scatter(&b.Tile, &b.Streams, Width) } },
	"Collect": func(b *bench) func() {
		t := b.drawn()
		return b.throughout(func(box *Box) { Collect(&b.Streams, 0, t, 7, 1, box) })
	},
	"Replace": func(b *bench) func() { t := b.drawn(); return func() { Replace(t, 7, 7, square) } },
	"OverMask": func(b *bench) func() {
		var mask []uint8
		for _, c := range b.colors(4 * Width) {
			mask = append(mask, uint8(c>>24))
		}
		return func() { OverMask(b.Tile.Color[:], Rows{b.Tile.Color[8*Stride:], 0}, mask, Width, Width, 4) }
	},
	"Deposit": func(b *bench) func() {
		cells, slivers := make([]int32, 2*Stride), b.slivers()
		return func() { Deposit(cells, slivers, MostSlivers) }
	},
	"Resolve": func(*bench) func() {
		mask, cells := make([]uint8, 4*Stride), outline()
		return func() { Resolve(mask, cells, Width, 4, false) }
	},
	"Flood": func(b *bench) func() {
		cells := outline()
		return func() { Flood(b.Tile.Color[:], cells, Shaded|99, Width, 4, false) }
	},
	"Nearest": func(b *bench) func() {
		b.addressed()
		return func() { Nearest(&b.Streams, b.Tile.Color[:], Width) }
	},
	"Bilinear": func(b *bench) func() {
		b.addressed()
		return func() { Bilinear(&b.Streams, b.Tile.Color[:], 10, 0, Width) }
	},
	"Stretch,nearest":  stretchWorkload(false),
	"Stretch,bilinear": stretchWorkload(true),
	"Project": func(b *bench) func() {
		in, out := make([]display.Positions, 8), new(Points)
		for i := range 64 {
			in[i/8].X[i%8], in[i/8].Y[i%8], in[i/8].Z[i%8] = b.in(-1, 1), b.in(-1, 1), b.in(1, 9)
		}
		p := &Projection{Rows: display.Matrix{{2e5, 0, 1e6, 0}, {0, 2e5, 1e6, 0}, {0, 0, 1, 0}}, Near: 0.5}
		return func() { Project(out, in, p) }
	},
	"ClearDepth": func(b *bench) func() { return func() { ClearDepth(&b.Tile, Box{0, 0, Width, Height}, 0) } },
	"Visibility,32px": func(b *bench) func() {
		triangles := []Triangle{b.slope(0, 32)}
		return func() { Visibility(&b.Tile, triangles, nil, []uint32{0}, b.Index[:0]) }
	},
	"Visibility,4px": func(b *bench) func() {
		triangles := []Triangle{b.slope(0, 4), b.slope(9, 4), b.slope(18, 4), b.slope(27, 4)}
		return func() { Visibility(&b.Tile, triangles, nil, []uint32{0, 1, 2, 3}, b.Index[:0]) }
	},
	"Cover": func(b *bench) func() {
		tri := b.slope(0, 32)
		return b.throughout(func(box *Box) { Cover(&b.Streams, 0, &b.Tile, &tri, 7, box) })
	},
	"Blend": func(b *bench) func() {
		b.inRow()
		return func() { Blend(&b.Tile, &b.Streams, Width) }
	},
	"Prepare": func(b *bench) func() {
		surfaces, draws := b.surfaces(16, smooth)
		return func() { Prepare(table, &b.Tile, surfaces, draws, smooth) }
	},
	"Interpolate": func(b *bench) func() {
		surfaces, draws := b.surfaces(16, smooth)
		Prepare(table, &b.Tile, surfaces, draws, smooth)
		for i := range Width {
			b.Streams.Color[i] = uint32(i / 9)
		}
		return func() { Interpolate(&b.Streams, table, smooth, Width) }
	},
	"Light": func(b *bench) func() {
		day := Daylight{b.vec(0, 1), b.vec(0, 1), b.vec(-1, 1), NewBands(0)}
		return func() { Light(&b.Streams, &day, &eye, []Lamp{lamp}, 1, Width) }
	},
	"Sample": func(b *bench) func() {
		sampler := b.addressed()
		return func() { Sample(&b.Streams, sampler, b.Tile.Color[:], true, Width) }
	},
	"SetUp": func(b *bench) func() {
		points, corners, view := b.faces(64, 1<<13)
		out := make([]Setup, 64)
		return func() { SetUp(out, points, corners, view) }
	},
	"LightFace": func(b *bench) func() {
		t, face := b.drawn(), LitFace{[3]float32{0, 0, -1}, b.vec(0, 1), b.vec(0, 255), b.vec(0, 30)}
		return func() { LightFace(t, &face, &eye, []Lamp{lamp}, 7, 1, square) }
	},
	"Finish": func(b *bench) func() {
		m := display.Material{Texture: new(display.Texture)}
		return func() { Finish(&b.Streams, &m, Width) }
	},
	"Haze": func(b *bench) func() {
		fog := Fog{Color: Shaded | 99, Clear: 1, Near: 1, Scale: 9, Steps: 256, Step: 1}
		return func() { Haze(b.Tile.Color[:Width], b.Z[:], &fog, true) }
	},
}

func BenchmarkTwins(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(workloads)) {
		twins.Benchmark(b, name, &display.SIMD, func() func() { return workloads[name](benchOf(0)) })
	}
}
