// Package display is the display list: what a canvas records and a renderer
// draws. It is plain data, in pixels, with every transform and clip applied.
//
// A colour is a uint32 of premultiplied RGBA with red in its low byte. Light
// that adds to a picture is a colour with an alpha of zero.
package display

import "image"

// MaxSide is the largest width or height of a frame or a texture. It keeps a
// triangle's edge functions within 32 bits; see kernel.Guard.
const MaxSide = 8192

// Of returns the list of a *raster.Canvas. Package raster sets it, so that a
// benchmark can give the same list to another renderer.
var Of func(canvas any) *List

// A List is one frame's drawing, in order.
type List struct {
	Width, Height int
	Ops           []Op
	Edges         []Edge
	Pieces        []Piece
	Glyphs        []Glyph
	Scenes        []Scene
	Draws         []Draw
	Lights        []Light
	Owners        []Owner
}

// Reset empties the list and keeps its memory.
func (l *List) Reset() {
	// Clearing lets go of the textures and meshes of the last frame.
	clear(l.Ops)
	clear(l.Glyphs)
	clear(l.Draws)
	l.Ops, l.Edges, l.Glyphs = l.Ops[:0], l.Edges[:0], l.Glyphs[:0]
	l.Scenes, l.Draws, l.Lights = l.Scenes[:0], l.Draws[:0], l.Lights[:0]
	l.Pieces, l.Owners = l.Pieces[:0], l.Owners[:0]
}

// An Owner says who drew something.
type Owner struct {
	View    string
	Subject string // the innermost subject, if any
	Parent  int32  // the owner that this one lies within, or -1
	Text    int32  // an index into the canvas's texts, or -1
}

// A Range is a run of one of the list's slices.
type Range struct{ First, End int32 }

// Shape says which pixels an op touches.
type Shape uint8

// The shapes. An op's Range is of Edges unless it says otherwise.
const (
	Rect      Shape = iota // all of Bounds
	Convex                 // the pixels whose centres lie between the edges
	Path                   // the area inside the edges, anti-aliased
	Glyphs                 // a Range of Glyphs
	Solid3D                // Scenes[Range.First]
	BeginClip              // remembers the picture within Bounds
	EndClip                // puts it back outside the edges
)

// An Op is one drawing operation.
type Op struct {
	Shape   Shape
	EvenOdd bool
	Owner   int32
	Bounds  image.Rectangle // never empty, and within the frame
	Range   Range
	Pieces  Range // the same edges, piece by piece
	Source  Source
}

// A Piece is one closed outline of a shape. It covers nothing outside its bounds.
type Piece struct {
	Bounds image.Rectangle
	Edges  Range
}

// An Edge is a line in 1/256 pixels, with Y0 < Y1.
type Edge struct {
	X0, Y0, X1, Y1 int32
	Winding        int32 // 1 if it was drawn downwards, -1 if upwards
	Slope          int64 // x for each y, shifted left by SlopeBits
}

// SlopeBits is the number of fraction bits in an edge's slope.
const SlopeBits = 32

// XAt returns the edge's x at a height from Y0 to Y1.
func (e *Edge) XAt(y int32) int32 {
	return e.X0 + int32((int64(y-e.Y0)*e.Slope+1<<(SlopeBits-1))>>SlopeBits)
}

// A Mask is coverage from 0 to 255, row by row, with Lanes spare bytes at its end.
type Mask struct {
	Bounds   image.Rectangle // relative to the glyph's origin
	Coverage []uint8
}

// A Glyph is a mask with its origin at a pixel.
type Glyph struct {
	Mask *Mask
	X, Y int32
}
