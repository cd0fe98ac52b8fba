package display

import "math"

// ClusterVertices is the most vertices that a cluster has, so a byte names one.
const ClusterVertices = 256

// A Mesh is triangles in clusters, each of which is culled and transformed alone.
type Mesh struct {
	Vertices []Vertex
	Faces    []Face
	Corners  [][3]uint8 // for each face, its positions within its cluster; with room for Lanes more
	Clusters []Cluster
	Sphere   Sphere
	Varying  Varying // in any face
}

// A Vertex is what is interpolated across a face.
type Vertex struct {
	Normal [3]float32
	Color  [4]float32 // straight RGBA in levels, 0 to 255
	UV     [2]float32
}

// Varying says which values differ between the corners of a face.
type Varying uint32

// The values that may vary.
const (
	VaryingNormal Varying = 1 << iota
	VaryingColor
)

// A Face is a triangle, anticlockwise from the front.
type Face struct {
	Vertices [3]uint32
	Varying  Varying
	Normal   [3]float32 // unless it varies
	Color    [4]uint8   // likewise
}

// A Cluster is a run of faces with its own copy of their positions.
type Cluster struct {
	Faces     Range
	Positions []Positions
	Sphere    Sphere
}

// Positions are eight points, laid out for vector instructions.
type Positions struct{ X, Y, Z [8]float32 }

// Position returns one of the cluster's points.
func (c *Cluster) Position(i uint8) [3]float32 {
	p := &c.Positions[i/8]
	return [3]float32{p.X[i%8], p.Y[i%8], p.Z[i%8]}
}

// A Sphere holds all of something.
type Sphere struct {
	Center [3]float32
	Radius float32
}

// BuildClusters fills in Corners, Clusters, Sphere and Varying. It keeps the order of
// the faces, which decides ties in depth and the order of blending.
func (m *Mesh) BuildClusters(position func(vertex uint32) [3]float32) {
	type slot struct {
		cluster int32 // counted from 1, so that the zero slot is in none
		index   uint8
	}
	slots := make([]slot, len(m.Vertices))
	m.Corners = make([][3]uint8, len(m.Faces), len(m.Faces)+Lanes)
	var points [][3]float32
	whole, first := emptyExtent(), 0
	finish := func(end int) {
		c := Cluster{Faces: Range{int32(first), int32(end)}, Positions: make([]Positions, (len(points)+7)/8)}
		box := emptyExtent()
		for i, p := range points {
			to := &c.Positions[i/8]
			to.X[i%8], to.Y[i%8], to.Z[i%8] = p[0], p[1], p[2]
			box.add(p)
		}
		whole.add(box.lo)
		whole.add(box.hi)
		c.Sphere = box.sphere()
		m.Clusters = append(m.Clusters, c)
		points, first = points[:0], end
	}
	for f := range m.Faces {
		if len(points)+3 > ClusterVertices {
			finish(f)
		}
		cluster := int32(len(m.Clusters) + 1)
		m.Varying |= m.Faces[f].Varying
		for corner, v := range m.Faces[f].Vertices {
			if slots[v].cluster != cluster {
				slots[v] = slot{cluster, uint8(len(points))}
				points = append(points, position(v))
			}
			m.Corners[f][corner] = slots[v].index
		}
	}
	if len(points) > 0 {
		finish(len(m.Faces))
		m.Sphere = whole.sphere()
	}
}

type extent struct{ lo, hi [3]float32 }

func emptyExtent() extent {
	const big = math.MaxFloat32
	return extent{[3]float32{big, big, big}, [3]float32{-big, -big, -big}}
}

func (e *extent) add(p [3]float32) {
	for i, v := range p {
		if v < e.lo[i] {
			e.lo[i] = v
		}
		if v > e.hi[i] {
			e.hi[i] = v
		}
	}
}

func (e *extent) sphere() (s Sphere) {
	var square float64
	for i := range s.Center {
		half := float64((float64(e.hi[i]) - float64(e.lo[i])) / 2)
		s.Center[i] = float32(float64(e.lo[i]) + half)
		square += float64(half * half)
	}
	s.Radius = float32(math.Sqrt(square))
	return s
}
