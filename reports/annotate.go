package reports

import (
	"image"
	"strconv"

	"github.com/fogleman/gg"

	"github.com/tickshot/tickshot/internal/outcome"
)

// annotate frames and numbers each changed region on a diff picture. The frames
// keep clear of the pixels, and are large enough to lead the eye to just one.
func annotate(diff image.Image, regions []outcome.Region) image.Image {
	canvas := gg.NewContextForImage(diff)
	// The picture is shown about 640 pixels wide, whatever its size.
	unit := float64(max(1, canvas.Width()/640))
	canvas.SetLineWidth(1.5 * unit)
	for i, region := range regions {
		margin := 5 * unit
		x, y := float64(region.Box[0])-margin, float64(region.Box[1])-margin
		width, height := float64(region.Box[2])+2*margin, float64(region.Box[3])+2*margin
		canvas.SetHexColor("#0b5fff")
		canvas.DrawRoundedRectangle(x, y, width, height, 3*unit)
		canvas.Stroke()
		if len(regions) > 1 {
			tag(canvas, strconv.Itoa(i+1), x, y, height, unit)
		}
	}
	return canvas.Image()
}

// tag writes a label above a frame or, at the top of the picture, below it.
func tag(canvas *gg.Context, label string, x, y, frameHeight, unit float64) {
	width, height := canvas.MeasureString(label)
	width += 6
	if y >= height*unit {
		y -= height * unit
	} else {
		y += frameHeight
	}
	canvas.Push()
	defer canvas.Pop()
	canvas.Translate(max(x, 0), y)
	canvas.Scale(unit, unit)
	canvas.DrawRectangle(0, 0, width, height)
	canvas.Fill()
	canvas.SetHexColor("#fff")
	canvas.DrawString(label, 3, height-2)
}
