// Package verdict says why a run differs from its goldens: it was played
// differently, or drawn differently, and by whom. None of it runs for a check
// that passes.
package verdict

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/raster"
)

// Owners says who drew each pixel of an area of a frame, as runner.Picture does.
type Owners func(area image.Rectangle) (func(x, y int) raster.Owner, error)

// A Share is the changed pixels that one owner has.
type Share struct {
	raster.Owner
	Pixels, MaxLevel int
	Box              image.Rectangle
}

func (s Share) String() string {
	return outcome.Count(s.Pixels, "pixel") + " in " + Name(s.Owner)
}

// Name gives an owner in words: `view ui, text "The tide is going out."`.
func Name(o raster.Owner) string {
	var parts []string
	if o.View != "" {
		parts = append(parts, "view "+o.View)
	}
	if o.Subject != "" {
		parts = append(parts, "subject "+o.Subject)
	}
	if o.Text != "" {
		parts = append(parts, fmt.Sprintf("text %q", o.Text))
	}
	return cmp.Or(strings.Join(parts, ", "), "the background")
}

// Shares divides the pixels that differ between two frames of one size among
// their owners in after, the largest share first. With nil owners, there is one
// share, which is nobody's. Equal frames have none.
func Shares(before, after *image.NRGBA, owners Owners) ([]Share, error) {
	if before.Rect != after.Rect {
		return nil, fmt.Errorf("the frames' sizes differ: %v and %v", before.Rect.Size(), after.Rect.Size())
	}
	var area image.Rectangle
	eachChange(before, after, after.Rect, func(x, y, _ int) { area = area.Union(image.Rect(x, y, x+1, y+1)) })
	if area.Empty() {
		return nil, nil
	}
	ownerAt := func(int, int) raster.Owner { return raster.Owner{} }
	if owners != nil {
		var err error
		if ownerAt, err = owners(area); err != nil {
			return nil, err
		}
	}
	var shares []Share
	index, i := map[raster.Owner]int{}, -1
	eachChange(before, after, area, func(x, y, level int) {
		// Neighbours mostly have one owner, which spares hashing its names.
		if owner := ownerAt(x, y); i < 0 || shares[i].Owner != owner {
			var known bool
			if i, known = index[owner]; !known {
				i, index[owner] = len(shares), len(shares)
				shares = append(shares, Share{Owner: owner})
			}
		}
		s := &shares[i]
		s.Pixels, s.MaxLevel, s.Box = s.Pixels+1, max(s.MaxLevel, level), s.Box.Union(image.Rect(x, y, x+1, y+1))
	})
	slices.SortStableFunc(shares, func(a, b Share) int { return b.Pixels - a.Pixels })
	return shares, nil
}

// eachChange visits the pixels of an area that differ, with their largest
// change in any channel. Two fully transparent pixels are equal.
func eachChange(a, b *image.NRGBA, area image.Rectangle, visit func(x, y, level int)) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		rowA := a.Pix[a.PixOffset(area.Min.X, y):][:4*area.Dx()]
		rowB := b.Pix[b.PixOffset(area.Min.X, y):][:4*area.Dx()]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		for i := 0; i < len(rowA); i += 4 {
			p, q := [4]byte(rowA[i:]), [4]byte(rowB[i:])
			if p == q || p[3]|q[3] == 0 {
				continue
			}
			level := 0
			for c := range p {
				level = max(level, int(max(p[c], q[c])-min(p[c], q[c])))
			}
			visit(area.Min.X+i/4, y, level)
		}
	}
}
