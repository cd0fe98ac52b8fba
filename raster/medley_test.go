package raster_test

import (
	"fmt"
	"image"

	"github.com/tickshot/tickshot/raster"
)

// A medley draws a seeded mix of everything that a canvas can. Its things
// belong in turn to the subjects s0 to s3; it leaves out the one named.
type medley struct {
	dice
	c       *raster.Canvas
	leftOut string
	things  int
}

const medleyWidth, medleyHeight = 301, 139

func drawMedley(seed uint64, leftOut string) *raster.Canvas {
	m := medley{dice: newDice(seed), leftOut: leftOut}
	m.c = must(raster.NewCanvas(medleyWidth, medleyHeight, [...]float32{1, 1.37}[m.below(2)]))
	m.shapes(10)
	m.scene()
	m.shapes(10)
	return m.c
}

// thing draws with dice of its own, so that leaving it out changes nothing else.
func (m *medley) thing(draw func(d dice)) {
	own := newDice(m.Uint64())
	m.things++
	if name := fmt.Sprint("s", m.things%4); name != m.leftOut {
		m.c.Subject(name, func() { draw(own) })
	}
}

func (d dice) box() raster.Box {
	return raster.Box{X: d.in(-40, 260), Y: d.in(-40, 120), W: d.in(1, 170), H: d.in(1, 90)}
}

func (d dice) point() raster.Point { return raster.Point{X: d.in(-40, 330), Y: d.in(-40, 170)} }

func (d dice) paint() raster.Paint {
	stops := []raster.Stop{{At: 0, Color: d.color()}, {At: d.in(0, 1), Color: d.color()}, {At: 1, Color: d.color()}}
	switch d.below(6) {
	case 0:
		return raster.Linear(d.point(), d.point(), stops...).Banded(d.below(5))
	case 1:
		return raster.Linear(raster.Point{}, raster.Point{Y: 100}, stops...)
	case 2:
		return raster.Radial(d.point(), d.in(5, 150), stops...)
	}
	return raster.Solid(d.color())
}

func (d dice) path() *raster.Path {
	p := &raster.Path{EvenOdd: d.coin()}
	for range 3 + d.below(4) {
		a, b, c := d.point(), d.point(), d.point()
		switch d.below(5) {
		case 0:
			p.QuadTo(a.X, a.Y, b.X, b.Y)
		case 1:
			p.CubicTo(a.X, a.Y, b.X, b.Y, c.X, c.Y)
		case 2:
			p.Arc(a.X, a.Y, d.in(1, 60), d.in(0, 7), d.in(-7, 7))
		default:
			p.LineTo(a.X, a.Y)
		}
	}
	if d.coin() {
		p.Close()
	}
	return p
}

func (m *medley) shapes(n int) {
	for range n {
		m.thing(func(d dice) {
			m.c.Push()
			d.style(m.c)
			d.shape(m.c)
			m.c.Pop()
		})
	}
}

func (d dice) style(c *raster.Canvas) {
	switch d.below(10) {
	case 0, 1:
		c.Rotate(d.in(-0.6, 0.6))
	case 2:
		c.Clip(d.box())
	case 3:
		c.ClipPath(d.path())
	case 4:
		c.SetBlend(raster.BlendAdd)
	case 5:
		c.Fade(d.in(0, 1))
	}
}

func (d dice) shape(c *raster.Canvas) {
	switch d.below(8) {
	case 0:
		c.FillBox(d.box(), d.paint())
	case 1:
		c.RoundBox(d.box(), d.in(0, 20), d.paint())
	case 2:
		c.Fill(d.path(), d.paint())
	case 3:
		c.Stroke(d.path(), raster.Pen{Width: d.in(0.2, 12), Cap: raster.Cap(d.below(3)), Join: raster.Join(d.below(3))}, d.paint())
	case 4:
		c.Text("The tide is going out.", d.in(0, 200), d.in(-5, 90), raster.TextStyle{Size: d.in(6, 40), Color: d.color(), Wrap: d.in(40, 300)})
	case 5:
		atlas := d.texture()
		c.TileMap(raster.TileMap{Atlas: atlas, TileSize: atlas.Bounds().Max, Columns: 3, Cells: []int{0, -1, 0, 0, 0, -1}}, d.box())
	default:
		s, box := raster.Sprite{Texture: d.texture(), Filter: raster.Filter(d.below(2)), FlipX: d.below(4) == 0}, d.box()
		if size := s.Texture.Bounds().Max; d.coin() {
			s.Area = image.Rectangle{Min: size.Div(3), Max: size}
		} else {
			box.W, box.H = float32(size.X), float32(size.Y)
		}
		if d.coin() {
			s.Tint = d.color()
		}
		c.Sprite(s, box)
	}
}

func (d dice) mesh() *raster.Mesh {
	var data raster.MeshData
	smooth, graded, size := d.coin(), d.coin(), [...]float32{0.15, 1, 5}[d.below(3)]
	for range 1 + d.below(int(60/size)) {
		centre, flat := d.vec(3), d.color()
		for range 3 {
			data.Positions = append(data.Positions, centre.Add(d.vec(size)))
			data.UVs = append(data.UVs, raster.Point{X: d.in(-1, 2), Y: d.in(-1, 2)})
			if data.Colors = append(data.Colors, flat); graded {
				flat = d.color()
			}
			if smooth {
				data.Normals = append(data.Normals, d.vec(1))
			}
		}
	}
	return must(raster.NewMesh(data))
}

func (d dice) material() raster.Material {
	m := raster.Material{
		Filter: raster.Filter(d.below(2)), Clamp: d.coin(), Unlit: d.below(5) == 0, DoubleSided: d.coin(),
		Surface: raster.Surface(d.below(7) % 4 * d.below(2)),
	}
	if d.coin() {
		m.Texture = d.texture()
	}
	if d.below(4) == 0 {
		m.Emissive, m.Tint = raster.Mix(black, d.color(), 0.3), d.color()
	}
	return m
}

func (m *medley) scene() {
	s := raster.Scene{
		Camera:  raster.Camera{Eye: m.vec(3).Add(raster.V3(0, 0, 5)), FieldOfView: m.in(0.5, 1.5), Near: m.in(0.01, 3), Far: m.in(7, 30)},
		Ambient: raster.Mix(black, m.color(), 0.4), Sun: raster.Sun{From: m.vec(1), Color: m.color()}, Bands: m.below(2) * 4,
		Fog: raster.Fog{Color: m.color(), Near: m.in(0, 7), Far: m.in(3, 20), Bands: m.below(2) * 5},
	}
	if m.below(4) == 0 {
		s.Camera.FieldOfView, s.Camera.Height = 0, 8
	}
	if m.below(4) == 0 {
		s.Viewport = m.box()
	}
	for range m.below(9) {
		s.Lights = append(s.Lights, raster.Light{Position: m.vec(4), Range: m.in(0.5, 6), Color: m.color(), Strength: m.in(0, 2)})
	}
	m.c.Scene(s, func() {
		for range 10 {
			m.thing(func(d dice) {
				copies := make([]raster.Instance, 1+d.below(3))
				for i := range copies {
					copies[i].Matrix = raster.At(d.vec(2)).RotateY(d.in(0, 7)).RotateX(d.in(0, 7)).Scale(d.vec(1.5))
				}
				m.c.Instances(d.mesh(), copies, d.material())
			})
		}
	})
}
