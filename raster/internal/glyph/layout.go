package glyph

import (
	"strings"
	"unicode"

	"github.com/tickshot/tickshot/internal/display"
)

// A Style is how to set a text. Lengths are in points.
type Style struct {
	Size       float64
	Wrap       float64 // none unless above zero
	LineHeight float64 // in ems; the font's own unless above zero
	Anchor     float64 // how much of each line lies to the left of x = 0
}

// A Layout is a text set in lines, in points from the top of its first line.
type Layout struct {
	Glyphs        []Placed // only those with an outline
	Lines         []display.Range
	Width, Height float64
	Unit          float64 // points in a font unit
	Err           error   // about the first character that the font lacks

	face       *Face
	style      Style
	lineHeight float64
}

// Placed is a glyph with its origin.
type Placed struct {
	Glyph *Glyph
	X, Y  float64
}

// Set lays out a text, reusing the layout's memory.
func (l *Layout) Set(f *Face, text string, style Style) {
	*l = Layout{Glyphs: l.Glyphs[:0], Lines: l.Lines[:0], Unit: style.Size / float64(f.em), face: f, style: style}
	l.lineHeight = float64(f.line * l.Unit)
	if style.LineHeight > 0 {
		l.lineHeight = float64(style.LineHeight * style.Size)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for paragraph := range strings.SplitSeq(text, "\n") {
		rest := l.setLine(strings.TrimSuffix(paragraph, "\r"))
		for rest != "" {
			rest = l.setLine(rest)
		}
	}
	l.Height = float64(l.lineHeight * float64(len(l.Lines)))
}

// setLine sets as much of text as fits on one line, and returns the rest. It
// breaks at spaces, after hyphens, and within a word only if it must.
func (l *Layout) setLine(text string) (rest string) {
	type mark struct {
		offset, glyphs int
		width          float64
	}
	first := len(l.Glyphs)
	var lastBreak mark
	var pen float64 // in font units
	var before *Glyph
	var previous rune
	var hyphen bool
	// The slack lets a text fit the float32 width that was measured for it.
	limit := float64(l.style.Wrap / l.Unit * (1 + 1e-6))
	for offset, r := range text {
		if r == '\t' {
			r = ' '
		}
		here := mark{offset, len(l.Glyphs), pen}
		if (r == ' ' && previous != ' ' || hyphen) && len(l.Glyphs) > first {
			lastBreak = here
		}
		g := l.face.glyph(r)
		if l.Err == nil {
			l.Err = g.err
		}
		if before != nil {
			pen += float64(l.face.kern(before, g))
		}
		if limit > 0 && pen+float64(g.advance) > limit && r != ' ' && offset > 0 {
			if lastBreak.offset > 0 {
				here = lastBreak
			}
			l.Glyphs, pen, rest = l.Glyphs[:here.glyphs], here.width, strings.TrimLeft(text[here.offset:], " \t")
			break
		}
		if len(g.Outline) > 0 {
			l.Glyphs = append(l.Glyphs, Placed{Glyph: g, X: pen})
		}
		pen += float64(g.advance)
		hyphen = r == '-' && unicode.IsLetter(previous) // and not a minus
		before, previous = g, r
	}

	width := float64(pen * l.Unit)
	l.Width = max(l.Width, width)
	// Spare height is shared above and below the line.
	baseline := float64(l.lineHeight*(float64(len(l.Lines))+0.5)) + float64((l.face.ascent-l.face.descent)*l.Unit/2)
	for i := first; i < len(l.Glyphs); i++ {
		l.Glyphs[i].X, l.Glyphs[i].Y = float64(l.Glyphs[i].X*l.Unit)-float64(width*l.style.Anchor), baseline
	}
	l.Lines = append(l.Lines, display.Range{First: int32(first), End: int32(len(l.Glyphs))})
	return rest
}
