package tile

import (
	"image"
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

	left, top, right, bottom int32 // the area, plus the guard
}

func (d *drawing) start(s *scene, draw *display.Draw, index int32) {
	area, lens, m := draw.Bounds.Intersect(s.area), &s.Lens, &draw.Material
	d.Draw, d.index, d.area = draw, index, area
	d.left, d.top = int32(area.Min.X+kernel.Guard), int32(area.Min.Y+kernel.Guard)
	d.right, d.bottom = int32(area.Max.X+kernel.Guard), int32(area.Max.Y+kernel.Guard)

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
}

// A corner is a point on the screen, as in kernel.Points.
type corner struct {
	x, y int32
	z    float32
}

// shares are how much of a face's second and third vertices each corner holds.
type shares [3][2]float32

var wholeFace = shares{{0, 0}, {1, 0}, {0, 1}}

func (b *batch) addCluster(c *display.Cluster, points *kernel.Points) {
	d, s := &b.current, b.scene
	center, radius := d.ToView.Apply(c.Sphere.Center), float32(c.Sphere.Radius*d.Stretch)
	if len(d.Mesh.Clusters) > 1 && s.Lens.Footprint(center, radius, d.area).Empty() {
		return
	}
	if d.lamps = 0; !d.Material.Unlit {
		d.lamps = s.lampsNear(center, radius)
	}
	kernel.Project(points, c.Positions, &d.projection)
	// The sign of the area that is culled; 0 culls only what has no area.
	var culled int64 = 1
	if d.Material.DoubleSided {
		culled = 0
	} else if d.Mirrored {
		culled = -1
	}
	// Whether a face is culled is hard to predict, so this loop has no branch.
	corners := d.Mesh.Corners[c.Faces.First:c.Faces.End]
	b.kept = slices.Grow(b.kept[:0], len(corners))
	kept, n := b.kept[:len(corners)], 0
	for i := range corners {
		p, q, r := cornerAt(points, corners[i][0]), cornerAt(points, corners[i][1]), cornerAt(points, corners[i][2])
		kept[n] = uint32(i)
		n += int(uint64((areaOf(p, q, r)*culled-1)|int64(p.x|q.x|r.x)) >> 63)
	}
	for _, i := range kept[:n] {
		face, at := uint32(c.Faces.First)+i, &corners[i]
		if p, q, r := cornerAt(points, at[0]), cornerAt(points, at[1]), cornerAt(points, at[2]); p.x|q.x|r.x < 0 {
			b.addClipped(c, *at, [3]corner{p, q, r}, face, culled)
		} else {
			b.addTriangle(p, q, r, face, &wholeFace)
		}
	}
}

func cornerAt(points *kernel.Points, i uint8) corner {
	return corner{points.X[i], points.Y[i], points.Z[i]}
}

// areaOf is twice a triangle's area, and positive if it runs clockwise.
func areaOf(p, q, r corner) int64 {
	return int64(q.x-p.x)*int64(r.y-p.y) - int64(r.x-p.x)*int64(q.y-p.y)
}

func (b *batch) addTriangle(p, q, r corner, faceIndex uint32, held *shares) {
	d, s := &b.current, b.scene
	left, right := max((min(p.x, q.x, r.x)+127)>>8, d.left), min((max(p.x, q.x, r.x)+127)>>8, d.right)
	top, bottom := max((min(p.y, q.y, r.y)+127)>>8, d.top), min((max(p.y, q.y, r.y)+127)>>8, d.bottom)
	area := areaOf(p, q, r)
	if left >= right || top >= bottom || area == 0 {
		return
	}
	back := (area > 0) != d.Mirrored
	g := gradients{float32(q.x - p.x), float32(q.y - p.y), float32(r.x - p.x), float32(r.y - p.y)}
	scale := 256 / float32(area)
	tri := extend(&b.triangles)
	tri.X[0], tri.X[1], tri.X[2], tri.Y[0], tri.Y[1], tri.Y[2] = p.x, q.x, r.x, p.y, q.y, r.y
	if area < 0 {
		tri.X[1], tri.X[2], tri.Y[1], tri.Y[2] = r.x, q.x, r.y, q.y
	}
	tri.Box.Left, tri.Box.Top, tri.Box.Right, tri.Box.Bottom = int16(left), int16(top), int16(right), int16(bottom)
	tri.Z = g.plane(scale, p.z, q.z, r.z)

	face := &d.Mesh.Faces[faceIndex]
	needs := (d.needs | kernel.Needs(face.Varying)) &^ d.ignored
	lamps, varies := d.lamps, needs&kernel.Varying != 0
	// Without lamps a flat face is one colour. Others' lamps are culled as their pixels are lit.
	if lamps != 0 && !varies {
		x, y, z := kernel.ViewNormal(d.Draw, face.Normal[0], face.Normal[1], face.Normal[2], back)
		lamps = s.lampsOnTriangle(lamps, p, q, r, vec{x, y, z})
	}
	if !varies && lamps == 0 && d.Material.Layer == display.Opaque {
		b.queueFlat(uint32(len(b.triangles)-1), face, back)
		b.place(tri, display.Opaque)
		return
	}
	if back {
		needs |= kernel.Back
	}
	tri.Value = b.tag | uint32(len(b.surfaces))
	surface := extend(&b.surfaces)
	surface.Needs, surface.Lights, surface.Draw, surface.Face = needs, lamps, d.index, faceIndex
	surface.Vertices = face.Vertices
	surface.Origin = [2]float32{float32(128-p.x) / 256, float32(128-p.y) / 256}
	if !varies {
		if surface.Weights = [2]kernel.Plane{}; lamps == 0 || d.Material.Layer == display.Opaque {
			surface.Needs &^= kernel.NeedColor
		}
		b.queueFlat(uint32(len(b.surfaces)-1)|forSurface, face, back)
	} else {
		if needs&kernel.Orthographic != 0 {
			p.z, q.z, r.z = 1, 1, 1
		}
		surface.Weights[0] = g.plane(scale, float32(held[0][0]*p.z), float32(held[1][0]*q.z), float32(held[2][0]*r.z))
		surface.Weights[1] = g.plane(scale, float32(held[0][1]*p.z), float32(held[1][1]*q.z), float32(held[2][1]*r.z))
	}
	b.place(tri, d.Material.Layer)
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

// gradients find how a value changes across a triangle.
type gradients struct{ x1, y1, x2, y2 float32 }

func (g gradients) plane(scale, v0, v1, v2 float32) kernel.Plane {
	d1, d2 := v1-v0, v2-v0
	return kernel.Plane{
		At: v0,
		DX: (float32(d1*g.y2) - float32(d2*g.y1)) * scale,
		DY: (float32(d2*g.x1) - float32(d1*g.x2)) * scale,
	}
}
