package tile

import (
	"slices"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// A cursor is a place in a scene's clusters.
type cursor struct{ draw, cluster int32 }

// A batch is a run of a scene's clusters, as triangles sorted into tiles.
type batch struct {
	scene    *scene
	from, to cursor
	tag      uint32 // the top byte of its surfaces' values

	triangles []kernel.Triangle
	surfaces  []kernel.Surface
	litFaces  []kernel.LitFace
	visits    []visit
	starts    []uint32 // for each tile and layer, where its triangles are in listed
	listed    []uint32

	grid    grid
	current drawing
	flats   flatQueue

	// Rounding can make a sliver cross a plane more than twice, so there is room to spare.
	clipPoints [2][24]clipPoint
}

// A visit is triangles, one after another, that reach a tile.
type visit struct{ list, first, end uint32 }

// reaching returns the triangles of one layer that reach a tile, in order.
func (b *batch) reaching(tile int, layer display.Layer) []uint32 {
	list := tile*int(display.Layers) + int(layer)
	return b.listed[b.starts[list]:b.starts[list+1]]
}

func (b *batch) build(r *Renderer, bench *workbench, streams *kernel.Streams) {
	b.flats.streams, b.litFaces = streams, b.litFaces[:0]
	b.triangles, b.surfaces, b.visits, b.grid = b.triangles[:0], b.surfaces[:0], b.visits[:0], r.grid
	for i := b.from.draw; i <= b.to.draw && i < b.scene.Draws.End; i++ {
		draw := &r.list.Draws[i]
		if !r.shows(b.scene, draw) {
			continue
		}
		clusters := draw.Mesh.Clusters
		if i == b.to.draw {
			clusters = clusters[:b.to.cluster]
		}
		if i == b.from.draw {
			clusters = clusters[b.from.cluster:]
		}
		b.current.start(b.scene, draw, i)
		b.useMaterial(&draw.Material)
		for c := range clusters {
			b.addCluster(r, &clusters[c], bench)
		}
	}
	b.shadeFlats()
	b.current, b.flats = drawing{}, flatQueue{}
	b.sortVisits()
}

// place notes the tiles that the latest triangle reaches.
func (b *batch) place(tri *kernel.Triangle, layer display.Layer) {
	index, g := uint32(len(b.triangles)-1), &b.grid
	x, y := int32(g.bounds.Min.X+kernel.Guard), int32(g.bounds.Min.Y+kernel.Guard)
	left, right := uint32(int32(tri.Box.Left)-x)/kernel.Width, uint32(int32(tri.Box.Right)-1-x)/kernel.Width
	top, bottom := uint32(int32(tri.Box.Top)-y)/kernel.Height, uint32(int32(tri.Box.Bottom)-1-y)/kernel.Height
	if left == right && top == bottom {
		list := (top*uint32(g.columns)+left)*uint32(display.Layers) + uint32(layer)
		if last := len(b.visits) - 1; last >= 0 && b.visits[last].list == list && b.visits[last].end == index {
			b.visits[last].end++
		} else {
			b.visit(list, index)
		}
		return
	}
	large := (right-left)*(bottom-top) > 1
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			if large && misses(tri, x+int32(column)*kernel.Width, y+int32(row)*kernel.Height) {
				continue
			}
			b.visit((row*uint32(g.columns)+column)*uint32(display.Layers)+uint32(layer), index)
		}
	}
}

func (b *batch) visit(list, triangle uint32) {
	v := extend(&b.visits)
	v.list, v.first, v.end = list, triangle, triangle+1
}

// misses reports whether the tile with this corner lies wholly outside one edge.
func misses(tri *kernel.Triangle, x, y int32) bool {
	for i, j := range [...]int{1, 2, 0} {
		if e := tri.Edge(i, j, x, y); e.Value+max(e.DX, 0)*(kernel.Width-1)+max(e.DY, 0)*(kernel.Height-1) < 0 {
			return true
		}
	}
	return false
}

// sortVisits is a counting sort, which keeps each tile's triangles in order.
func (b *batch) sortVisits() {
	lists := b.grid.count() * int(display.Layers)
	b.starts = slices.Grow(b.starts[:0], lists+2)[:lists+2]
	starts := b.starts
	clear(starts)
	for _, v := range b.visits {
		starts[v.list+2] += v.end - v.first
	}
	var sum uint32
	for i, n := range starts {
		sum += n
		starts[i] = sum
	}
	b.listed = slices.Grow(b.listed[:0], int(sum))[:sum]
	for _, v := range b.visits {
		to := b.listed[starts[v.list+1]:][:v.end-v.first]
		for i := range to {
			to[i] = v.first + uint32(i)
		}
		starts[v.list+1] += uint32(len(to))
	}
}
