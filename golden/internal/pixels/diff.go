package pixels

// Diff draws where two pictures of one size differ: a pale grey copy of after,
// with each changed pixel from orange for one level to crimson for 64 or more.
func Diff(before, after Picture) Picture {
	diff := New(after.Width, after.Height, false)
	size := after.PixelSize()
	step := size / 4
	for y := range diff.Height {
		from, to := after.Row(y), diff.Row(y)
		for x := range diff.Width {
			p := from[x*size:]
			darkness := 255 - (2*int(p[0])+5*int(p[step])+int(p[2*step]))/8
			grey := byte(255 - darkness*int(p[3*step])/(255*4))
			*(*[4]byte)(to[4*x:]) = [4]byte{grey, grey, grey, 255}
		}
	}
	eachChange(before, after, func(x, y int, levels [4]uint8) {
		heat := min(largest(levels), 64)
		*(*[4]byte)(diff.Row(y)[4*x:]) = [4]byte{255 - heat/2, 128 - 2*heat, heat, 255}
	})
	return diff
}
