package raster

import "image/color"

// RGB returns the opaque colour written as 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Alpha returns a colour with its opacity multiplied by a value from 0 to 1.
//
// It never returns the zero colour, which as a Tint means no tint: clear black
// comes back as {0, 0, 1, 0}, which is just as clear. So a tint that fades out
// ends up invisible. To fade what has no tint, start from white and not from
// the zero colour. To ask whether a colour is clear, look at its A.
func Alpha(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = level(float32(c.A) * unit(opacity))
	return notZero(c)
}

// notZero keeps a tint that has faded away from becoming the zero tint, which is no tint.
func notZero(c color.NRGBA) color.NRGBA {
	if c == (color.NRGBA{}) {
		c.B = 1
	}
	return c
}

// Mix returns the colour that lies a fraction t, from 0 to 1, from a to b.
// Like [Alpha], it gives {0, 0, 1, 0} in place of the zero colour.
func Mix(a, b color.NRGBA, t float32) color.NRGBA {
	t = unit(t)
	mix := func(a, b uint8) uint8 { return level(float32(a) + float32((float32(b)-float32(a))*t)) }
	return notZero(color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)})
}

// unit clamps v to 0..1. NaN gives 0.
func unit(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

// level rounds a value from 0 to 255.
func level(v float32) uint8 { return uint8(float32(v) + 0.5) }

// premultiply packs a colour for the display list.
func premultiply(c color.NRGBA) uint32 {
	a := uint32(c.A)
	times := func(v uint8) uint32 { return (uint32(v)*a + 127) / 255 }
	return times(c.R) | times(c.G)<<8 | times(c.B)<<16 | a<<24
}

// straight converts any colour, losing nothing from one that is already straight.
func straight(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case nil:
		return color.NRGBA{}
	case color.NRGBA:
		return c
	}
	r, g, b, a := c.RGBA()
	if a == 0 {
		return color.NRGBA{}
	}
	over := func(v uint32) uint8 { return uint8((min(v, a)*255 + a/2) / a) }
	return color.NRGBA{R: over(r), G: over(g), B: over(b), A: uint8((a + 128) / 257)}
}

// orWhite lets the zero tint mean no tint.
func orWhite(tint color.NRGBA) color.NRGBA {
	if tint == (color.NRGBA{}) {
		return RGB(0xffffff)
	}
	return tint
}

// ink packs a colour under the current opacity and blend mode.
func (c *Canvas) ink(col color.NRGBA) uint32 {
	packed := premultiply(Alpha(col, c.state.opacity))
	if c.state.additive {
		packed &^= 0xff << 24
	}
	return packed
}
