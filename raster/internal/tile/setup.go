package tile

import (
	"image"
	"math/bits"
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// drawing is what the triangles of one draw share.
type drawing struct {
	*display.Draw
	index      int32
	area       image.Rectangle
	projection kernel.Projection
	needs      kernel.Needs
	ignored    kernel.Needs // what may vary without mattering
	lamps      uint32       // those near the current cluster
	view       kernel.View
}

func (d *drawing) start(s *scene, draw *display.Draw, index int32) {
	area, lens, m := draw.Bounds.Intersect(s.area), &s.Lens, &draw.Material
	d.Draw, d.index, d.area = draw, index, area
	v := &d.view
	v.Left, v.Top = int32(area.Min.X+kernel.Guard), int32(area.Min.Y+kernel.Guard)
	v.Right, v.Bottom = int32(area.Max.X+kernel.Guard), int32(area.Max.Y+kernel.Guard)
	if v.Culled = 1; m.DoubleSided {
		v.Culled = 0
	} else if draw.Mirrored {
		v.Culled = -1
	}

	focal, x, y := lens.Focal*256, (lens.CenterX+kernel.Guard)*256, (lens.CenterY+kernel.Guard)*256
	toScreen := display.Matrix{{focal, 0, x, 0}, {0, -focal, y, 0}, {0, 0, 1, 0}}
	d.needs, d.ignored = kernel.NeedColor|kernel.NeedNormal, 0
	if lens.Orthographic {
		toScreen = display.Matrix{{focal, 0, 0, x}, {0, -focal, 0, y}, {0, 0, 1, 0}}
		d.needs |= kernel.Orthographic
	}
	d.projection = kernel.Projection{Rows: toScreen.Mul(&draw.ToView), Near: lens.Near, Far: lens.Far, Orthographic: lens.Orthographic}
	if m.Unlit {
		d.needs, d.ignored = d.needs&^kernel.NeedNormal, kernel.VaryingNormal
	}
	if m.Texture != nil {
		d.needs |= kernel.NeedUV
	}
	if m.Layer != display.Opaque {
		d.needs |= kernel.NeedAlpha
	}
	v.Orthographic, v.Shares = lens.Orthographic, (d.needs|kernel.Needs(draw.Mesh.Varying))&^d.ignored&kernel.Varying != 0
}

// A workbench is a worker's memory for setting up faces.
type workbench struct {
	points kernel.Points
	setups [64]kernel.Setup
}

func (b *batch) addCluster(r *Renderer, c *display.Cluster, bench *workbench) {
	d, s := &b.current, b.scene
	center, radius := d.ToView.Apply(c.Sphere.Center), float32(c.Sphere.Radius*d.Stretch)
	if len(d.Mesh.Clusters) > 1 && !r.draws(s.Lens.Footprint(center, radius, d.area)) {
		return
	}
	if d.lamps = 0; !d.Material.Unlit {
		d.lamps = s.lampsNear(center, radius)
	}
	kernel.Project(&bench.points, c.Positions, &d.projection)
	for first := c.Faces.First; first < c.Faces.End; first += int32(len(bench.setups)) {
		corners := d.Mesh.Corners[first:min(first+int32(len(bench.setups)), c.Faces.End)]
		kernel.SetUp(bench.setups[:], &bench.points, corners, &d.view)
		// Whether a face is culled is hard to predict, so this loop has no branch.
		var kept uint64
		for i := len(corners) - 1; i >= 0; i-- {
			kept = kept<<1 | uint64(-bench.setups[i].Value>>31)
		}
		for ; kept != 0; kept &= kept - 1 {
			i := bits.TrailingZeros64(kept)
			setup, at, face := &bench.setups[i], &corners[i], uint32(first)+uint32(i)
			p, q, r := &bench.points[at[0]], &bench.points[at[1]], &bench.points[at[2]]
			switch {
			case setup.Value != kernel.LeftToDo:
				b.add(setup, face, p, q, r)
			case p.X|q.X|r.X < 0:
				b.addClipped(c, *at, [3]*kernel.Point{p, q, r}, face)
			default:
				b.addTriangle(p, q, r, face, &kernel.WholeFace)
			}
		}
	}
}

func (b *batch) addTriangle(p, q, r *kernel.Point, face uint32, held *kernel.Held) {
	var setup kernel.Setup
	if setup.Set(p, q, r, held, &b.current.view); setup.Value != kernel.Culled {
		b.add(&setup, face, p, q, r)
	}
}

// add keeps a triangle, and a surface for it unless it has one colour.
func (b *batch) add(setup *kernel.Setup, faceIndex uint32, p, q, r *kernel.Point) {
	d := &b.current
	back := (setup.Value == kernel.Clockwise) != d.Mirrored
	tri := extend(&b.triangles)
	*tri = setup.Triangle
	b.place(&setup.Triangle, d.Material.Layer)

	face := &d.Mesh.Faces[faceIndex]
	needs := (d.needs | kernel.Needs(face.Varying)) &^ d.ignored
	lamps, varies := d.lamps, needs&kernel.Varying != 0
	// Without lamps a flat face is one colour. Others' lamps are culled as their pixels are lit.
	if lamps != 0 && !varies {
		x, y, z := kernel.ViewNormal(d.Draw, face.Normal[0], face.Normal[1], face.Normal[2], back)
		lamps = b.scene.lampsOnTriangle(lamps, p, q, r, vec{x, y, z})
	}
	if !varies && lamps == 0 && d.Material.Layer == display.Opaque {
		b.queueFlat(uint32(len(b.triangles)-1), face, back)
		return
	}
	if back {
		needs |= kernel.Back
	}
	tri.Value = b.tag | uint32(len(b.surfaces))
	surface := extend(&b.surfaces)
	surface.Needs, surface.Lights, surface.Draw, surface.Face, surface.Vertices = needs, lamps, d.index, faceIndex, face.Vertices
	if varies {
		surface.Shares = setup.Shares
		return
	}
	if surface.Shares = (kernel.Shares{}); lamps == 0 || d.Material.Layer == display.Opaque {
		surface.Needs &^= kernel.NeedColor
	}
	b.queueFlat(uint32(len(b.surfaces)-1)|forSurface, face, back)
}

// extend adds an element for the caller to fill in, which is quicker than
// building it and copying it. It holds whatever was there before.
func extend[T any](s *[]T) *T {
	n := len(*s)
	if n == cap(*s) {
		*s = slices.Grow(*s, 1)
	}
	*s = (*s)[:n+1]
	return &(*s)[n]
}
