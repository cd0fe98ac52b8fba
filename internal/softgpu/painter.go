package softgpu

import (
	"image"
	"math"
	"slices"

	"github.com/tickshot/tickshot/internal/softgpu/kernel"
)

// A painter is one worker.
type painter struct {
	*job
	state    *state
	op       *op
	surfaces *[4]*surface
	clip     image.Rectangle

	triangle triangle
	runs     []run
	spans    []kernel.Span
	block    kernel.Block
	brush    kernel.Brush
	winding  []uint8
	stencil  stencil
	batch
	tracer
	err error
}

func (p *painter) begin(j *job) { p.job = j }

// end lets go of the job's pixels.
func (p *painter) end() {
	p.job, p.state, p.op, p.surfaces, p.loaded = nil, nil, nil, nil, nil
	p.brush, p.textures, p.triangle = kernel.Brush{}, [4]kernel.Texture{}, triangle{}
}

func (p *painter) band(band int, pieces []piece) {
	rows := image.Rect(0, band*bandHeight, p.target.size.X, (band+1)*bandHeight)
	if p.focusOnly {
		var wanted image.Rectangle
		for _, r := range p.focus[rows.Min.Y:min(rows.Max.Y, len(p.focus))] {
			wanted = wanted.Union(r.area())
		}
		rows = rows.Intersect(wanted)
	}
	p.state = nil
	for _, piece := range pieces {
		o := &p.ops[piece.op]
		if s := &p.states[o.state]; s != p.state {
			p.flush()
			if p.state == nil || s.blend != p.state.blend {
				p.brush.Blender = kernel.NewBlender(s.blend)
			}
			p.state, p.surfaces, p.clip = s, &p.sources[o.state], s.clip.Intersect(rows)
			p.brush.Texture = p.surfaces[0].Texture
		}
		p.op = o
		vertices, indices := p.vertices[o.vertices:], p.indices[piece.from:piece.to]
		switch {
		case p.state.shader == outlineShader:
			p.outline(vertexAt(vertices, 0))
		case len(indices) == 0:
			p.rectangle(vertices)
		case p.state.rule == FillAll:
			p.eachTriangle(vertices, indices, p.fill)
		default:
			p.byRule(vertices, indices)
		}
	}
	p.flush()
}

func (p *painter) rectangle(vertices []float32) {
	area := rectangleArea(vertices).Intersect(p.clip)
	if area.Empty() || p.unscaled(vertexAt(vertices, 0), vertexAt(vertices, 3), area) || !p.triangle.set(vertexAt(vertices, 0), vertexAt(vertices, 1), vertexAt(vertices, 2), p.target.size) {
		return
	}
	if p.state.shader.Filter == NoFilter {
		p.runs = p.runs[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			p.runs = append(p.runs, run{int32(y), int32(area.Min.X), int32(area.Max.X)})
		}
		p.shade()
		return
	}
	p.flush()
	p.spans = slices.Grow(p.spans[:0], area.Dy())[:area.Dy()]
	first, stride := p.span(run{int32(area.Min.Y), int32(area.Min.X), int32(area.Max.X)}), p.target.Stride
	for i, spans := 0, p.spans; i < len(spans); i++ {
		s := &spans[i]
		s.To, s.N, s.X, s.Y = first.To+int32(i)*stride, first.N, first.X, first.Y+float32(i)
	}
	if p.chooseSource(); p.brush.Source == kernel.FromColor && p.paintsBlocks() {
		p.paintBlock(area, 0, 0)
		return
	}
	p.paint(p.spans)
}

func (p *painter) paintsBlocks() bool { return p.target.owners == nil && p.brush.PaintsBlocks() }

// unscaled paints a rectangle from one corner to the other, if it puts whole texels on whole pixels.
// Then either filter gives the texels themselves, with no planes to work out.
func (p *painter) unscaled(a, d *vertex, area image.Rectangle) bool {
	source := p.surfaces[0]
	x, y, u, v := int32(a[X]), int32(a[Y]), int32(a[U]), int32(a[V])
	if p.state.shader.Filter == NoFilter || !p.paintsBlocks() || !(a[U] >= 0 && a[V] >= 0 && d[U] <= source.Width && d[V] <= source.Height) ||
		float32(x) != a[X] || float32(y) != a[Y] || float32(u) != a[U] || float32(v) != a[V] {
		return false
	}
	width, height := int32(d[U])-u, int32(d[V])-v
	if width <= 0 || height <= 0 || float32(u+width) != d[U] || float32(v+height) != d[V] || float32(x+width) != d[X] || float32(y+height) != d[Y] {
		return false
	}
	p.flush()
	b := &p.brush
	b.Source, b.Rows, b.Tint, b.Masked = kernel.FromRows, source.Pixels, [4]float32(a[Red:]), false
	b.Tinted = [4]float32(a[Red:]) != [4]float32{1, 1, 1, 1}
	p.paintBlock(area, source.index(area.Min.X+int(u-x), area.Min.Y+int(v-y)), source.Stride)
	return true
}

func (p *painter) paintBlock(area image.Rectangle, from int, stride int32) {
	b := &p.block
	b.To, b.ToStride, b.From, b.FromStride = int32(p.target.index(area.Min.X, area.Min.Y)), p.target.Stride, int32(from), stride
	b.Width, b.Height = int32(area.Dx()), int32(area.Dy())
	kernel.PaintBlock(p.target.Pixels, &p.brush, b)
	p.restoreBlend()
}

// eachTriangle sets triangle and runs for each one that has pixels, and calls f.
func (p *painter) eachTriangle(vertices []float32, indices []uint32, f func()) {
	for ; len(indices) > 0; indices = indices[3:] {
		if p.triangle.set(vertexAt(vertices, indices[0]), vertexAt(vertices, indices[1]), vertexAt(vertices, indices[2]), p.target.size) {
			if p.runs = appendRuns(p.runs[:0], &p.triangle, p.clip); len(p.runs) > 0 {
				f()
			}
		}
	}
}

// byRule counts the triangles over each pixel, and then draws each of them where the count passes, as a stencil does.
func (p *painter) byRule(vertices []float32, indices []uint32) {
	width := p.target.size.X
	if len(p.winding) < width*bandHeight {
		p.winding = make([]uint8, width*bandHeight)
	}
	counts := func(r run) []uint8 { return p.winding[int(r.y)%bandHeight*width:][r.x0:r.x1] }
	var reached image.Rectangle
	p.eachTriangle(vertices, indices, func() {
		turn := uint8(1)
		if p.triangle.area < 0 {
			turn = math.MaxUint8
		}
		for _, r := range p.runs {
			row := counts(r)
			for i := range row {
				row[i] += turn
			}
			reached = reached.Union(r.area())
		}
	})
	bits := uint8(math.MaxUint8)
	if p.state.rule == EvenOdd {
		bits = 1
	}
	var whole []run
	p.eachTriangle(vertices, indices, func() {
		whole, p.runs = p.runs, whole[:0]
		for _, r := range whole {
			inside := false
			for i, count := range counts(r) {
				x := r.x0 + int32(i)
				if count&bits != 0 && !inside {
					p.runs = append(p.runs, run{r.y, x, r.x1})
				} else if count&bits == 0 && inside {
					p.runs[len(p.runs)-1].x1 = x
				}
				inside = count&bits != 0
			}
		}
		if len(p.runs) > 0 {
			p.fill()
		}
	})
	for y := reached.Min.Y; y < reached.Max.Y; y++ {
		clear(counts(run{int32(y), int32(reached.Min.X), int32(reached.Max.X)}))
	}
}

// span places a run in the target, and from the triangle's origin.
func (p *painter) span(r run) kernel.Span {
	return kernel.Span{
		To: (r.y+1)*p.target.Stride + r.x0 + 1, N: r.x1 - r.x0,
		X: float32(int(r.x0) - p.triangle.origin.X), Y: float32(int(r.y) - p.triangle.origin.Y),
	}
}

// fill colours the runs of the triangle.
func (p *painter) fill() {
	t := &p.triangle
	if color := [4]float32(t.a[Red:]); p.state.shader.Filter == NoFilter || color != [4]float32(t.b[Red:]) || color != [4]float32(t.c[Red:]) {
		p.shade()
		return
	}
	p.flush()
	p.spans = p.spans[:0]
	for _, r := range p.runs {
		p.spans = append(p.spans, p.span(r))
	}
	p.chooseSource()
	p.paint(p.spans)
}

// chooseSource finds the cheapest way to filter the triangle's spans. All give the same pixels.
func (p *painter) chooseSource() {
	t, b, source := &p.triangle, &p.brush, p.surfaces[0]
	b.U, b.V, b.Tint, b.Masked = t.plane(U), t.plane(V), [4]float32(t.a[Red:]), false
	b.Source, b.Tinted = kernel.FromNearest, b.Tint != [4]float32{1, 1, 1, 1}
	linear := p.state.shader.Filter == Linear
	if linear {
		b.Source = kernel.FromLinear
	}

	u0, u1 := minMax(t.a[U], t.b[U], t.c[U])
	v0, v1 := minMax(t.a[V], t.b[V], t.c[V])
	if u1-u0 <= 2 && v1-v0 <= 2 && u0 >= 0 && v0 >= 0 && u1 <= source.Width && v1 <= source.Height {
		// The margin holds the filter, and any rounding.
		margin := float32(0.25)
		if linear {
			margin = 0.75
		}
		texel := func(v float32) int { return int(math.Floor(float64(v))) }
		if color, ok := source.solid(image.Rect(texel(u0-margin), texel(v0-margin), texel(u1+margin)+1, texel(v1+margin)+1)); ok {
			b.Source, b.Color, b.Tinted = kernel.FromColor, kernel.Tint(color, &b.Tint), false
			if b.Path == kernel.ByOver && b.Color >= 0xff000000 && p.target.owners == nil {
				b.Path = kernel.ByCopy
			}
			return
		}
	}

	if b.U.DX != 1 || b.U.DY != 0 || b.V.DX != 0 || b.V.DY != 1 || !(max(b.U.Base, b.V.Base, -b.U.Base, -b.V.Base) < 1<<16) {
		return
	}
	u, v := math.Floor(float64(b.U.Base)), math.Floor(float64(b.V.Base))
	offCentre := max(math.Abs(float64(b.U.Base)-u-0.5), math.Abs(float64(b.V.Base)-v-0.5))
	if offCentre > 0.45 || linear && offCentre != 0 {
		return
	}
	for i := range p.spans {
		s := &p.spans[i]
		x, y := int(u)+int(s.X), int(v)+int(s.Y)
		if x < 0 || y < 0 || x+int(s.N) > source.size.X || y >= source.size.Y {
			return
		}
		s.From = int32(source.index(x, y))
	}
	b.Source, b.Rows = kernel.FromRows, source.Pixels
}

// minMax is min and max, without their slow care for the sign of zero.
func minMax(a, b, c float32) (least, greatest float32) {
	if b < a {
		a, b = b, a
	}
	switch {
	case c < a:
		return c, b
	case c <= b:
		return a, b
	case a <= b:
		return a, c
	}
	return a + b, a + b // NaN
}

func (p *painter) paint(spans []kernel.Span) {
	if p.target.owners != nil {
		p.trace(spans)
		return
	}
	kernel.Paint(p.target.Pixels, &p.brush, spans)
	p.restoreBlend()
}

// restoreBlend undoes chooseSource's shortcut for an opaque colour.
func (p *painter) restoreBlend() {
	if p.state.blend == kernel.Over {
		p.brush.Path = kernel.ByOver
	}
}
