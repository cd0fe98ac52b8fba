package softgpu

import (
	"image"
	"slices"
	"unsafe"

	"github.com/tickshot/tickshot/internal/softgpu/kernel"
)

// A version is an image's content at one moment: its parent's, or nothing, with
// some draws on it. It does not change while another version refers to it.
type version struct {
	image  *Image
	refs   int // from its image, its child and other versions' states
	parent *version
	recording

	// pixels are a leaf's content, or nil if that is transparent. Otherwise they are a cache.
	pixels *surface
	held   int

	painted image.Rectangle // it is transparent elsewhere
	opaque  bool
	covered bool // its first draw replaces every pixel
	tried   bool // by dropHiddenPast, with the draws that it has now
	// frames counts those that its content was built over, up to lastFrame.
	frames, lastFrame int
	texts             []Text
	inks              map[uint64]image.Rectangle
	panels            []Panel
	// pieces is the box round the latest filled draws that touch, which are all of one site.
	pieces     Box
	piecesSite Site
}

// A recording is draws, in buffers that they share.
type recording struct {
	ops      []op
	states   []state
	vertices []float32
	indices  []uint32
	uniforms []uint32
	segments []Segment
}

// A state is what consecutive draws may have in common.
type state struct {
	sources  [4]*version
	shader   *Shader
	blend    kernel.Blend
	rule     FillRule
	smooth   bool
	clip     image.Rectangle
	uniforms extent
}

type extent struct{ from, to int }

// An op is one draw.
type op struct {
	state    int
	vertices int    // the place of its first
	indices  extent // empty for a rectangle
	segments extent // of an outline
	site     Site
	text     TextID
}

func (v *version) isLeaf() bool    { return v.parent == nil && len(v.ops) == 0 }
func (v *version) isPresent() bool { return v.image.now == v }

// account brings the device's count of held bytes up to date.
func (v *version) account() {
	held := 4*(len(v.vertices)+len(v.indices)+len(v.uniforms)) + len(v.ops)*int(unsafe.Sizeof(op{})) + len(v.states)*int(unsafe.Sizeof(state{}))
	held += len(v.segments) * int(unsafe.Sizeof(Segment{}))
	if v.pixels != nil && !v.isPresent() {
		held += 4 * len(v.pixels.Pixels)
	}
	v.image.device.held += held - v.held
	v.held = held
}

// forget drops a version's draws, and all that only they needed.
func (v *version) forget() {
	v.parent.release()
	for i := range v.states {
		for _, source := range v.states[i].sources {
			source.release()
		}
	}
	clear(v.states)
	v.parent, v.frames, v.covered = nil, 0, false
	v.recording = recording{v.ops[:0], v.states[:0], v.vertices[:0], v.indices[:0], v.uniforms[:0], v.segments[:0]}
	v.account()
}

func (v *version) release() {
	if v == nil {
		return
	}
	if v.refs--; v.refs > 0 {
		return
	}
	v.dropPixels()
	v.forget()
	v.image.spare = v
}

func (v *version) dropPixels() {
	v.image.device.recycle(v.pixels)
	v.pixels = nil
	v.account()
}

func (m *Image) become(next *version) {
	old := m.now
	if m.now = next; old != nil {
		old.account()
		old.release()
	}
}

func (m *Image) newVersion() *version {
	v := m.spare
	if m.spare = nil; v == nil {
		v = new(version)
	}
	*v = version{image: m, refs: 1, lastFrame: -1, recording: v.recording, texts: v.texts[:0], panels: v.panels[:0]}
	return v
}

// restart makes an image transparent.
func (m *Image) restart() {
	m.become(nil)
	m.now = m.newVersion()
}

// writable returns a version of the present content that draws can be added to. Each frame has its own.
func (m *Image) writable() *version {
	if old := m.now; old.refs > 1 || old.pixels != nil || len(old.ops) > 0 && old.lastFrame != m.device.frame {
		v := m.newVersion()
		v.painted, v.opaque, v.frames, v.lastFrame, v.texts = old.painted, old.opaque, old.frames, old.lastFrame, append(v.texts, old.texts...)
		v.panels, v.pieces, v.piecesSite = append(v.panels, old.panels...), old.pieces, old.piecesSite
		if !old.painted.Empty() {
			v.parent = old
			old.refs++
		}
		m.become(v)
	}
	if m.order = m.device.nextOrder(); !m.listed {
		m.listed, m.device.drawnTo = true, append(m.device.drawnTo, m)
	}
	return m.now
}

func (m *Image) record(s *state, d *Draw) {
	if s.clip.Empty() || len(d.Indices) < 3 {
		return
	}
	device := m.device
	// The two halves of a rectangle face opposite ways.
	isRectangle := s.rule == FillAll && (s.shader.Filter != NoFilter || !s.shader.Program.ReadsFacing) && isRectangle(d.Vertices, d.Indices)
	area, effect := s.clip, blends
	if isRectangle {
		area, effect = rectangleArea(d.Vertices).Intersect(s.clip), effectOf(s, d.Vertices)
	}
	if effect != blends && !area.Empty() && m.now.painted.In(area) {
		m.restart()
		if effect == erases {
			return
		}
	}
	isGlyph := device.text != nil && d.Glyph
	if area.Empty() && !isGlyph {
		return
	}

	if isGlyph {
		device.drawsGlyphOn(m)
	}
	v := m.writable()
	v.inks, v.tried = nil, false
	v.noteTexts(s, d, area, effect, isRectangle)
	if len(v.ops) == 0 {
		v.covered = effect != blends && area == m.bounds
	}
	v.painted = v.painted.Union(area)
	v.opaque = effect == hides && (area == m.bounds || v.opaque) || v.opaque && (s.blend == kernel.Over || s.blend == kernel.Lighter)
	if v.lastFrame != device.frame {
		v.frames, v.lastFrame = v.frames+1, device.frame
	}

	o := op{state: v.adopt(s, d.Uniforms), vertices: len(v.vertices), site: d.Site}
	if isGlyph {
		o.text = device.text.ID
	}
	if !isRectangle {
		o.indices.from = len(v.indices)
		v.indices = append(v.indices, d.Indices[:len(d.Indices)/3*3]...)
		o.indices.to = len(v.indices)
	}
	if d.Outline != nil {
		o.segments = extent{len(v.segments), len(v.segments) + len(d.Outline.Segments)}
		v.segments = append(v.segments, d.Outline.Segments...)
	}
	v.ops, v.vertices = append(v.ops, o), append(v.vertices, d.Vertices...)
	v.account()
	device.bound()
}

// adopt returns the index of a state, which it adds unless it is the last one.
func (v *version) adopt(s *state, uniforms []uint32) int {
	if last := len(v.states) - 1; last >= 0 {
		old := &v.states[last]
		if s.uniforms = old.uniforms; *s == *old && slices.Equal(uniforms, v.uniforms[old.uniforms.from:]) {
			return last
		}
	}
	s.uniforms = extent{len(v.uniforms), len(v.uniforms) + len(uniforms)}
	v.states, v.uniforms = append(v.states, *s), append(v.uniforms, uniforms...)
	for _, source := range s.sources {
		if source == nil {
			continue
		}
		source.refs++
		if source.lastFrame == v.lastFrame {
			v.frames = max(v.frames, source.frames)
		} else {
			v.frames = max(v.frames, source.frames+1)
		}
	}
	return len(v.states) - 1
}

// An effect is what a rectangle leaves of the pixels under it.
type effect uint8

const (
	blends   effect = iota // something, perhaps
	replaces               // nothing
	hides                  // nothing, and it is opaque
	erases                 // nothing, and it is transparent
)

var clearBlend kernel.Blend

func effectOf(s *state, vertices []float32) effect {
	if s.shader.Filter == NoFilter && s.shader.Program.Discards {
		return blends
	}
	// A rectangle has one colour.
	color, source := [4]float32(vertices[Red:]), s.sources[0]
	switch {
	case s.blend == clearBlend, s.blend == kernel.Copy && s.shader.Filter != NoFilter && color == [4]float32{}:
		return erases
	case s.blend != kernel.Copy && s.blend != kernel.Over:
		return blends
	case s.shader.Filter == Nearest && color[3] >= 1 && source != nil && source.opaque && samplesWithin(vertices, source.image.bounds):
		return hides
	case s.blend == kernel.Copy:
		return replaces
	}
	return blends
}

// write changes a leaf that no other version refers to.
func (v *version) write(pixels []byte, area image.Rectangle) {
	if v.pixels == nil {
		v.pixels = v.image.device.newSurface(v.image.bounds.Size(), area == v.image.bounds)
	}
	opaque := v.pixels.write(pixels, area)
	v.opaque = opaque && (v.opaque || area == v.image.bounds)
	v.painted, v.inks = v.painted.Union(area), nil
	v.pixels.painted = v.painted
	v.dropTexts(area)
}

// flatten makes a present version a leaf.
func (d *Device) flatten(v *version) {
	if !v.isLeaf() {
		d.resolve(v)
		v.forget()
	}
}
