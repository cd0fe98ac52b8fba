package softgpu

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/softgpu/kernel"
)

// A TextID tells one drawing of a text from the others. It is above 0.
type TextID uint32

// A Box is an area in pixels, by its least and greatest x and y.
type Box struct{ X0, Y0, X1, Y1 float64 }

func boxOf(r image.Rectangle) Box {
	return Box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

// lesser and greater are quicker than min and max, which look for NaN and for the sign of zero.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func (b Box) empty() bool { return !(b.X0 < b.X1 && b.Y0 < b.Y1) }

func (b Box) intersect(c Box) Box {
	return Box{greater(b.X0, c.X0), greater(b.Y0, c.Y0), lesser(b.X1, c.X1), lesser(b.Y1, c.Y1)}
}

func (b Box) union(c Box) Box {
	return Box{lesser(b.X0, c.X0), lesser(b.Y0, c.Y0), greater(b.X1, c.X1), greater(b.Y1, c.Y1)}
}

// with is union for boxes that may be empty.
func (b Box) with(c Box) Box {
	if c.empty() {
		return b
	} else if b.empty() {
		return c
	}
	return b.union(c)
}

// Pixels returns the pixels that are mostly in the box.
func (b Box) Pixels() image.Rectangle {
	round := func(v float64) int { return int(math.Floor(lesser(greater(v, -guard), guard) + 0.5)) }
	return image.Rect(round(b.X0), round(b.Y0), round(b.X1), round(b.Y1))
}

// A Text is a string in an image. It goes wherever that part of the image is drawn.
type Text struct {
	ID    TextID
	Text  string
	Box   Box        // round its ink
	Size  float64    // the font's, in the image's pixels
	Color [4]float32 // premultiplied
	Site  Site
	// Clip is what confines it: the edge of each image, or part of one, that it has been in.
	// Box is cut by the parts alone, and Whole by nothing.
	Whole, Clip  Box
	Lines        []Box // if it has several
	order, frame int   // when it came into its image
}

// maxTexts is the most that an image keeps. One that is never cleared forgets the oldest.
const maxTexts = 4096

// A recordedText is one whose glyphs are being drawn.
type recordedText struct {
	Text
	target   *Image
	hasLines bool
}

// BeginText says that the glyphs up to EndText spell a text, whose font has some size in their image.
func (d *Device) BeginText(text string, size float64) {
	d.text = &recordedText{Text: Text{Text: text, Size: size}, hasLines: strings.Contains(text, "\n")}
}

// drawsGlyphOn starts afresh on each image, since an engine may first draw the glyphs' own.
func (d *Device) drawsGlyphOn(m *Image) {
	if t := d.text; t.target != m {
		d.texts = max(d.texts+1, 1)
		t.ID, t.Box, t.Whole, t.Lines, t.target = d.texts, Box{}, Box{}, nil, m
	}
}

// EndText ends what BeginText began.
func (d *Device) EndText() {
	if t := d.text; t != nil && t.Box != (Box{}) && t.target.now != nil {
		t.target.now.addText(t.Text)
	}
	d.text = nil
}

// Texts returns those in the image, in the order that they were drawn.
func (m *Image) Texts() []Text { return slices.Clone(m.now.texts) }

func (v *version) addText(t Text) {
	if t.Color[3] <= 0 || t.Box.intersect(boxOf(v.image.bounds)).empty() {
		return
	}
	// What is drawn again in the same place is one text.
	if i := slices.IndexFunc(v.texts, func(old Text) bool { return old.Box == t.Box && old.Text == t.Text }); i >= 0 {
		v.texts = slices.Delete(v.texts, i, i+1)
	}
	t.order, t.frame, v.pieces = v.image.device.nextOrder(), v.image.device.frame, Box{}
	v.texts = append(slices.Delete(v.texts, 0, max(len(v.texts)+1-maxTexts, 0)), t)
}

func (v *version) dropTexts(area image.Rectangle) {
	v.texts = slices.DeleteFunc(v.texts, func(t Text) bool { return t.Box.Pixels().Intersect(v.image.bounds).In(area) })
	v.panels = slices.DeleteFunc(v.panels, func(p Panel) bool { return p.Box.Pixels().Intersect(v.image.bounds).In(area) })
}

// noteTexts follows what a draw does to texts: it may be a glyph, bring its source's, or hide the target's.
func (v *version) noteTexts(s *state, d *Draw, area image.Rectangle, effect effect, isRectangle bool) {
	if effect != blends && len(v.texts) > 0 {
		v.dropTexts(area)
	}
	source, recorded := s.sources[0], v.image.device.text
	isGlyph := recorded != nil && d.Glyph
	if !isGlyph && len(v.texts) > 0 {
		to, from := reachOf(d.Vertices, d.Indices)
		to = to.intersect(boxOf(area))
		// In an image that is never cleared, this is how a game rubs out a text of an earlier frame.
		if frame := v.image.device.frame; v.texts[0].frame < frame {
			v.texts = slices.DeleteFunc(v.texts, func(t Text) bool {
				return t.frame < frame && t.Box.Pixels().Intersect(v.image.bounds).In(to.Pixels()) && !to.empty()
			})
		}
		v.notePanel(s, d, to, from)
	}
	if source == nil || !isGlyph && (len(source.texts) == 0 || s.blend.RGB.Source == kernel.Zero) {
		return
	}
	clip := boxOf(s.clip)
	if s.blend.RGB.Source == kernel.DestinationAlpha {
		// The target is a mask.
		clip = clip.intersect(boxOf(v.painted))
	}
	for indices := d.Indices; len(indices) >= 3; indices = indices[min(6, len(indices)):] {
		var m mapping
		switch ok := isRectangle && m.setShift(d.Vertices) || m.set(d.Vertices, indices[:min(6, len(indices))]); {
		case ok && isGlyph:
			whole := m.box(boxOf(source.inkOf(m.from.Pixels())))
			if recorded.Box.empty() {
				recorded.Color, recorded.Site, recorded.Clip = m.color, d.Site, clip
			}
			recorded.add(whole, v.cut(whole, clip))
		case ok:
			v.carry(source, &m, clip, s.shader.Filter != NoFilter)
		}
	}
}

// cut returns what a part of the image leaves of a box. Its own edge cuts nothing, so that a text which runs off it is noticed.
func (v *version) cut(b, part Box) Box {
	if part == boxOf(v.image.bounds) {
		return b
	}
	return b.intersect(part)
}

// add takes in a glyph's ink, and the part of it that shows.
func (t *recordedText) add(whole, shown Box) {
	t.Box, t.Whole = t.Box.with(shown), t.Whole.with(whole)
	if !t.hasLines || shown.empty() {
		return
	}
	if last := len(t.Lines) - 1; last >= 0 && (shown.Y1-t.Lines[last].Y1)*5 < t.Size*3 {
		t.Lines[last] = t.Lines[last].union(shown)
	} else {
		t.Lines = append(t.Lines, shown)
	}
}

// carry brings a source's texts and panels, in their order.
func (v *version) carry(source *version, m *mapping, clip Box, tints bool) {
	shown := func(b Box) Box { return v.cut(m.box(source.cut(b, m.from)), clip) }
	// A layer with texts of its own is a dialog to those that it is drawn over.
	v.addPanel(shown(boxOf(source.painted)))
	panels := source.panels
	for _, t := range source.texts {
		for ; len(panels) > 0 && panels[0].order < t.order; panels = panels[1:] {
			v.addPanel(shown(panels[0].Box))
		}
		if t.Box = shown(t.Box); t.Box.empty() {
			continue
		}
		t.Whole, t.Clip, t.Size = m.box(t.Whole), m.box(t.Clip.intersect(m.from)).intersect(clip), t.Size*m.scale()
		t.Lines = slices.Clone(t.Lines)
		for i, line := range t.Lines {
			t.Lines[i] = shown(line)
		}
		for k := range t.Color {
			if tints {
				t.Color[k] *= m.color[k]
			}
		}
		v.addCarried(t)
	}
	for _, p := range panels {
		v.addPanel(shown(p.Box))
	}
}

// addCarried joins the parts of a text that a mesh, or a row of tiles, brings one by one.
func (v *version) addCarried(t Text) {
	for i := range v.texts {
		old := &v.texts[i]
		if shared := old.Box.intersect(t.Box); old.ID == t.ID && max(shared.X0-shared.X1, shared.Y0-shared.Y1) < 1 && min(shared.X1-shared.X0, shared.Y1-shared.Y0) < 1 {
			// Each part has a mapping of its own, so none can say where the rest should be.
			old.Box, old.Clip, old.Lines = old.Box.union(t.Box), old.Clip.union(t.Clip), nil
			old.Whole = old.Box
			return
		}
	}
	v.addText(t)
}

// inkOf returns the part of an area of a present version that is not transparent.
// It makes the pixels if it must, since a text's box may not depend on what is held back.
func (v *version) inkOf(area image.Rectangle) image.Rectangle {
	area = area.Intersect(v.image.bounds)
	// One word is far quicker to look up than a rectangle.
	key := uint64(area.Min.X) | uint64(area.Min.Y)<<16 | uint64(area.Max.X)<<32 | uint64(area.Max.Y)<<48
	ink, ok := v.inks[key]
	if ok {
		return ink
	}
	pixels := v.image.device.resolve(v)
	within := area.Intersect(image.Rectangle{Max: pixels.size})
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for i, c := range pixels.row(within, y) {
			if c != 0 {
				ink = ink.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(within.Min.X+i, y)))
			}
		}
	}
	if v.inks == nil {
		v.inks = map[uint64]image.Rectangle{}
	}
	v.inks[key] = ink
	return ink
}

// A mapping takes places in a source to a target, as one or two triangles do.
type mapping struct {
	from           Box
	x, y, u, v     float64 // of one vertex
	xu, xv, yu, yv float64
	color          [4]float32
}

// setShift is set for a rectangle, if it only moves its source, as a glyph's mostly does.
func (m *mapping) setShift(vertices []float32) bool {
	a, d := vertexAt(vertices, 0), vertexAt(vertices, 3)
	m.x, m.y, m.u, m.v, m.color = float64(a[X]), float64(a[Y]), float64(a[U]), float64(a[V]), [4]float32(a[Red:])
	m.from.X0, m.from.Y0, m.from.X1, m.from.Y1 = m.u, m.v, float64(d[U]), float64(d[V])
	m.xu, m.xv, m.yu, m.yv = 1, 0, 0, 1
	return !m.from.empty() && float64(d[X])-m.x == m.from.X1-m.u && float64(d[Y])-m.y == m.from.Y1-m.v
}

// set reports whether the triangles show any area of their source.
func (m *mapping) set(vertices []float32, indices []uint32) bool {
	a, b, c := vertexAt(vertices, indices[0]), vertexAt(vertices, indices[1]), vertexAt(vertices, indices[2])
	*m = mapping{x: float64(a[X]), y: float64(a[Y]), u: float64(a[U]), v: float64(a[V]), color: [4]float32(a[Red:])}
	m.from = Box{m.u, m.v, m.u, m.v}
	for _, i := range indices[1:] {
		u, v := float64(vertexAt(vertices, i)[U]), float64(vertexAt(vertices, i)[V])
		m.from = m.from.union(Box{u, v, u, v})
	}
	bu, bv, cu, cv := float64(b[U])-m.u, float64(b[V])-m.v, float64(c[U])-m.u, float64(c[V])-m.v
	area := float64(bu*cv) - float64(cu*bv)
	slopes := func(b, c float64) (du, dv float64) {
		return (float64(b*cv) - float64(c*bv)) / area, (float64(c*bu) - float64(b*cu)) / area
	}
	m.xu, m.xv = slopes(float64(b[X])-m.x, float64(c[X])-m.x)
	m.yu, m.yv = slopes(float64(b[Y])-m.y, float64(c[Y])-m.y)
	sum := m.xu + m.xv + m.yu + m.yv
	return sum-sum == 0
}

// scale is that of a text's height.
func (m *mapping) scale() float64 { return math.Sqrt(float64(m.xv*m.xv) + float64(m.yv*m.yv)) }

func (m *mapping) box(from Box) Box {
	if from.empty() {
		return Box{}
	}
	reach := func(start, perU, perV float64) (least, greatest float64) {
		u0, u1 := float64((from.X0-m.u)*perU), float64((from.X1-m.u)*perU)
		v0, v1 := float64((from.Y0-m.v)*perV), float64((from.Y1-m.v)*perV)
		return start + lesser(u0, u1) + lesser(v0, v1), start + greater(u0, u1) + greater(v0, v1)
	}
	var to Box
	to.X0, to.X1 = reach(m.x, m.xu, m.xv)
	to.Y0, to.Y1 = reach(m.y, m.yu, m.yv)
	return to
}
