package kernel

// A Block is a rectangle of a target and, for [FromRows], one of the brush's Rows.
type Block struct {
	To, ToStride     int32
	From, FromStride int32
	Width, Height    int32 // above 0
}

// PaintsBlocks reports whether [PaintBlock] can use a brush's blend.
func (b *Brush) PaintsBlocks() bool { return b.Path == ByCopy || b.Path == ByOver }

// PaintBlock is [Paint] on each row of a block, for a brush that is a plain
// colour or unmasked rows. Glyphs, tiles and fills, which are most draws, are such.
func PaintBlock(target []uint32, b *Brush, block *Block) {
	if SIMD {
		paintBlockSIMD(&target[0], b, block)
		return
	}
	for y := range block.Height {
		Paint(target, b, []Span{{To: block.To + y*block.ToStride, From: block.From + y*block.FromStride, N: block.Width}})
	}
}
