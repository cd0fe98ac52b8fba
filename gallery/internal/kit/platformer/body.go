package platformer

// A Block is something to stand on.
type Block struct {
	Rect
	OneWay bool // it stops only what falls on to its top
	Bounce int  // the speed at which it throws up what lands on it
}

// A Body is a box that blocks stop. Its place is the middle of its feet.
type Body struct {
	Track
	Vel, Size Vec
	Grounded  bool
}

// Bounds returns the body's box.
func (b *Body) Bounds() Rect {
	left := b.Pos.X - b.Size.X/2
	return Rect{left, b.Pos.Y - b.Size.Y, left + b.Size.X, b.Pos.Y}
}

// Move plays a tick: across, and then up or down. Each stops at the first block
// on its way, so no speed carries a body through one. A body is grounded only
// if it was moving down, so apply gravity first.
func (b *Body) Move(blocks []Block) {
	b.Rest()
	b.moveAcross(blocks)
	b.moveUpOrDown(blocks)
}

func (b *Body) moveAcross(blocks []Block) {
	box, step := b.Bounds(), b.Vel.X
	for i := range blocks {
		switch k := &blocks[i]; {
		case k.OneWay || !box.sharesRow(k.Rect):
		case k.Left >= box.Right:
			step = min(step, k.Left-box.Right)
		case k.Right <= box.Left:
			step = max(step, k.Right-box.Left)
		}
	}
	b.Pos.X += step
	if step != b.Vel.X {
		b.Vel.X = 0
	}
}

func (b *Body) moveUpOrDown(blocks []Block) {
	box, step := b.Bounds(), b.Vel.Y
	var floor *Block
	for i := range blocks {
		switch k := &blocks[i]; {
		case !box.sharesColumn(k.Rect):
		case b.Vel.Y > 0 && k.Top >= box.Bottom && k.Top-box.Bottom <= step:
			step, floor = k.Top-box.Bottom, k
		case !k.OneWay && k.Bottom <= box.Top:
			step = max(step, k.Bottom-box.Top)
		}
	}
	b.Pos.Y += step
	b.Grounded = floor != nil && floor.Bounce == 0
	if floor != nil {
		b.Vel.Y = -floor.Bounce
	} else if step != b.Vel.Y {
		b.Vel.Y = 0
	}
}
