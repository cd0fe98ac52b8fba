package tile

import (
	"encoding/binary"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/tickshot/tickshot/raster/internal/kernel"
)

// store copies the finished tile into the frame.
func (w *worker) store() {
	target, width := w.r.job.Target, w.area.Dx()
	at := target.PixOffset(w.area.Min.X, w.area.Min.Y)
	for y := range w.area.Dy() {
		from, to := w.tile.Color[y*kernel.Stride:][:width], target.Pix[at+y*target.Stride:][:4*width]
		if cpu.IsBigEndian {
			for x, c := range from {
				binary.LittleEndian.PutUint32(to[4*x:], c)
			}
		} else {
			copy(to, unsafe.Slice((*byte)(unsafe.Pointer(&from[0])), len(to)))
		}
	}
}

// copyElsewhere fills the frame round the area being drawn.
func (r *Renderer) copyElsewhere() {
	from, to, area := r.job.Elsewhere, r.job.Target, r.job.Area
	if from == nil {
		return
	}
	start := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		end := to.PixOffset(area.Min.X, y)
		copy(to.Pix[start:end], from.Pix[start:end])
		start = end + 4*area.Dx()
	}
	copy(to.Pix[start:], from.Pix[start:])
}
