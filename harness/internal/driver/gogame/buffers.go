package gogame

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
)

// buffers are the memory that drawing needs: tens of megabytes, which pass from
// run to run.
type buffers struct {
	size          bufferSize
	canvas        *raster.Canvas
	renderer      raster.Renderer
	full, without raster.Frame
}

type bufferSize struct {
	width, height int
	scale         float32
}

// maxIdle bounds what a process keeps once many sizes have been drawn.
const maxIdle = 8

// idle holds buffers, the longest unused first. A sync.Pool would lose them at
// each collection, and a frame's fresh pages cost more than drawing it.
var idle struct {
	sync.Mutex
	sets []*buffers
}

// borrowers counts the runs that hold buffers.
var borrowers atomic.Int32

// shareOfCores is how many threads a run draws a shot on. More would only take turns with other runs.
func shareOfCores() int { return (runtime.GOMAXPROCS(0)-1)/int(max(borrowers.Load(), 1)) + 1 }

func borrowBuffers(pass harness.Pass) (*buffers, error) {
	size := bufferSize{pass.Width, pass.Height, pass.Scale}
	e := takeIdle(size)
	if e == nil {
		canvas, err := raster.NewCanvas(size.width, size.height, size.scale)
		if err != nil {
			return nil, fmt.Errorf("pass %s: %w", pass.Name, err)
		}
		e = &buffers{size: size, canvas: canvas}
	}
	borrowers.Add(1)
	return e, nil
}

func takeIdle(size bufferSize) *buffers {
	idle.Lock()
	defer idle.Unlock()
	for i, e := range slices.Backward(idle.sets) {
		if e.size == size {
			idle.sets = slices.Delete(idle.sets, i, i+1)
			return e
		}
	}
	return nil
}

func (e *buffers) release() {
	borrowers.Add(-1)
	e.canvas.Reset()
	idle.Lock()
	defer idle.Unlock()
	if len(idle.sets) == maxIdle {
		idle.sets = slices.Delete(idle.sets, 0, 1)
	}
	idle.sets = append(idle.sets, e)
}
