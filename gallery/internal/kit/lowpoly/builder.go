// Package lowpoly builds flat-coloured meshes out of simple solids, and has the
// seeded noise that scatters and roughens them. Every triangle has one colour
// and one normal, which is the rasterizer's fast path and compresses well.
//
// Solids stand on the origin of the matrix that places them, with y upwards.
package lowpoly

import (
	"image/color"

	"github.com/tickshot/tickshot/raster"
)

// A Builder collects triangles. The zero Builder is empty.
type Builder struct {
	data raster.MeshData
}

// Triangle adds a triangle, whose corners run anticlockwise from the front.
func (b *Builder) Triangle(p, q, r raster.Vec3, col color.NRGBA) {
	b.data.Positions = append(b.data.Positions, p, q, r)
	b.data.Colors = append(b.data.Colors, col, col, col)
}

// Polygon adds a convex polygon, whose corners run anticlockwise from the front.
func (b *Builder) Polygon(col color.NRGBA, corners ...raster.Vec3) {
	for i := 2; i < len(corners); i++ {
		b.Triangle(corners[0], corners[i-1], corners[i], col)
	}
}

// Sheet adds a convex polygon that can be seen from both sides, such as a sail.
func (b *Builder) Sheet(col color.NRGBA, corners ...raster.Vec3) {
	for i := 2; i < len(corners); i++ {
		b.Triangle(corners[0], corners[i-1], corners[i], col)
		b.Triangle(corners[0], corners[i], corners[i-1], col)
	}
}

// Mesh returns what has been added, and empties the builder. It panics if a
// corner is not finite, which is a mistake in the model.
func (b *Builder) Mesh() *raster.Mesh {
	mesh, err := raster.NewMesh(b.data)
	if err != nil {
		panic(err)
	}
	b.data.Positions, b.data.Colors = b.data.Positions[:0], b.data.Colors[:0]
	return mesh
}

// Model returns the mesh that build describes.
func Model(build func(b *Builder)) *raster.Mesh {
	var b Builder
	build(&b)
	return b.Mesh()
}

// At returns the matrix that puts a solid at x, y, z.
func At(x, y, z float32) raster.Matrix { return raster.At(raster.V3(x, y, z)) }

// Sized returns m with its model scaled evenly.
func Sized(m raster.Matrix, size float32) raster.Matrix { return m.Scale(raster.V3(size, size, size)) }

// Shade returns a colour made darker, by a factor below 1, or lighter.
func Shade(col color.NRGBA, factor float32) color.NRGBA {
	times := func(v uint8) uint8 { return uint8(max(0, min(255, float32(v)*factor))) }
	return color.NRGBA{R: times(col.R), G: times(col.G), B: times(col.B), A: col.A}
}
