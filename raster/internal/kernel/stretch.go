package kernel

import "github.com/tickshot/tickshot/internal/display"

// An Upright is a texture whose rows and columns lie along the frame's.
type Upright struct {
	Texels     []uint32
	Stride     uint32
	Tint       uint32
	Axes       [2]Axis // with no Shift
	Step, Base float32 // the frame's column x is x*Step + Base texels across
	Down, Top  float64 // its row y is (y + 0.5)*Down + Top texels down
	Bilinear   bool
	Opaque     bool // every texel is
	Shrunk     bool // a vector of pixels may span more texels than it has lanes, up to twice as many
}

// MostShrunk is the greatest Step, to either side, that Stretch can draw.
const MostShrunk = 2

// Row returns the texels' row that a row of the frame shows, in 1/256.
func (u *Upright) Row(y int) uint32 {
	v := u.Axes[1].Fixed(float32(float64(u.Down*(float64(y)+0.5))+u.Top), false)
	if u.Bilinear {
		return v
	}
	return v &^ 0xff
}

// Stretch draws a texture over a box. It gives what Ramp, Address, Nearest or
// Bilinear, Tint and Over would, without the streams between them.
func Stretch(t *Tile, u *Upright, box Box) {
	if display.SIMD {
		stretchSIMD(t, u, int(box.Left), int(box.Top), int(box.Right), int(box.Bottom))
		return
	}
	new(stretcher).draw(t, u, box)
}

// A stretcher reads a row of texels once, however many rows of pixels show it.
type stretcher struct {
	columns, shown [Width]uint32
	mixes          [2][Width]uint32 // an even and an odd row, mixed across
	held           [2]uint32        // the rows in mixes, plus 1
}

func (s *stretcher) draw(t *Tile, u *Upright, box Box) {
	n := int(box.Right - box.Left)
	for i := range n {
		x := int(t.X) - Guard + int(box.Left) + i
		s.columns[i] = u.Axes[0].Fixed(float32(float32(x)*u.Step)+u.Base, false)
	}
	shown, last := s.shown[:n], uint32(1<<32-1)
	for y := int(box.Top); y < int(box.Bottom); y++ {
		if v := u.Row(int(t.Y) - Guard + y); v != last {
			last = v
			s.read(shown, u, v)
		}
		if dst := t.Color[y*Stride+int(box.Left):]; u.Opaque && u.Tint == display.White {
			copy(dst, shown)
		} else {
			Over(dst, Rows{Pixels: shown}, n, 1)
		}
	}
}

func (s *stretcher) read(to []uint32, u *Upright, v uint32) {
	if u.Bilinear {
		MixRows(to, s.mixed(u, v>>8, len(to)), s.mixed(u, v>>8+1, len(to)), uint8(v))
	} else {
		texels := u.Texels[v>>8*u.Stride:]
		for i, column := range s.columns[:len(to)] {
			to[i] = texels[column>>8]
		}
	}
	if u.Tint != display.White {
		Tint(to, to, u.Tint)
	}
}

func (s *stretcher) mixed(u *Upright, row uint32, n int) []uint32 {
	to := s.mixes[row&1][:n]
	if s.held[row&1] != row+1 {
		s.held[row&1] = row + 1
		texels := u.Texels[row*u.Stride:]
		for i, column := range s.columns[:n] {
			to[i] = gather(mixed(spread(texels[column>>8]), spread(texels[column>>8+1]), column&0xff))
		}
	}
	return to
}
