// Package tile draws a display list, tile by tile, on several threads.
//
// A frame has two phases. The first sorts the list into tiles: one task for
// the ops, and one for each batch of a scene's triangles. The second draws each
// tile whole, in a buffer of its worker's own. No pixel depends on where the
// tiles or batches begin, or on who draws them.
package tile

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/raster/internal/kernel"
	"github.com/tickshot/tickshot/raster/internal/outline"
)

// A Job says what to draw of a list, and where.
type Job struct {
	Target     *image.NRGBA
	Area       image.Rectangle // the pixels to draw
	Full       *image.NRGBA    // if set, the list with nothing hidden, from which tiles that are the same are copied
	Hidden     []bool          // if set, whether to leave out each owner
	OpenClips  []display.Op    // ops that end the clips left open, outermost first
	Blame      []int32         // if set, gets the last op to change each pixel of Area
	MeasureInk bool            // see Renderer.Inks
	Threads    int             // 0 means GOMAXPROCS
}

func (j *Job) hides(owner int32) bool { return j.Hidden != nil && j.Hidden[owner] }

// A Renderer keeps its memory between frames.
type Renderer struct {
	list *display.List
	job  Job
	grid grid

	bins    []bin
	scenes  []scene
	batches []*batch // those past batchesUsed are spare
	workers []*worker
	inks    []Ink
	drawn   []uint64 // for each row of tiles, a bit for each that is drawn, and not copied

	batchesUsed              int
	nextSort, sorted, nextUp atomic.Int32
	running                  sync.WaitGroup
}

// Render draws a list.
func (r *Renderer) Render(list *display.List, job Job) {
	r.list, r.job, r.grid = list, job, newGrid(job.Area)
	threads := job.Threads
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	threads = max(1, min(threads, r.grid.count()))
	for len(r.workers) < threads {
		r.workers = append(r.workers, newWorker(r))
	}
	for _, w := range r.workers {
		w.meter.inks = w.meter.inks[:0]
	}
	r.nextSort.Store(0)
	r.sorted.Store(0)
	r.nextUp.Store(0)
	r.chooseTiles()
	r.planScenes(threads)
	for _, w := range r.workers[1:threads] {
		r.running.Add(1)
		go w.help()
	}
	r.workers[0].work()
	r.running.Wait()
	r.list, r.job = nil, Job{}
}

// A worker is one thread's memory.
type worker struct {
	tile    kernel.Tile
	streams kernel.Streams
	ink     [kernel.Stride]uint32    // a row of one colour
	rows    [2][kernel.Stride]uint32 // for mixing two levels of a mipmap
	cells   [kernel.Stride * kernel.Height]int32
	mask    [kernel.Stride * kernel.Height]uint8
	bench   workbench

	r       *Renderer
	area    image.Rectangle // of the tile, in the frame
	clips   [][len(kernel.Tile{}.Color)]uint32
	shader  shader
	upright kernel.Upright
	meter   inkMeter

	// For the path being drawn.
	areas   outline.Accumulator
	near    []*display.Piece
	islands []image.Rectangle
}

func newWorker(r *Renderer) *worker {
	w := &worker{r: r}
	// The spare columns must never look like a surface.
	kernel.Fill(w.tile.Color[:], kernel.Shaded)
	w.areas.Cells, w.areas.Stride = w.cells[:], kernel.Stride
	w.shader.tile, w.shader.streams = &w.tile, &w.streams
	return w
}

func (w *worker) help() {
	defer w.r.running.Done()
	w.work()
}

func (w *worker) work() {
	r := w.r
	take := func(counter *atomic.Int32) int { return int(counter.Add(1)) - 1 }
	sorts := 1 + r.batchesUsed
	for task := take(&r.nextSort); task < sorts; task = take(&r.nextSort) {
		if task == 0 {
			r.binOps()
		} else {
			r.batches[task-1].build(r, &w.bench, &w.streams)
		}
		r.sorted.Add(1)
	}
	// The wait is for one task at most, which is shorter than sleeping and waking.
	for int(r.sorted.Load()) < sorts {
		runtime.Gosched()
	}
	// Taking tiles in runs keeps neighbouring cache lines of the frame on one core.
	run := max(1, min(r.grid.columns, r.grid.count()/(8*len(r.workers))))
	for first := take(&r.nextUp) * run; first < r.grid.count(); first = take(&r.nextUp) * run {
		for index := first; index < min(first+run, r.grid.count()); index++ {
			w.draw(index)
		}
	}
}

func (w *worker) draw(index int) {
	r := w.r
	if w.area = r.grid.area(index); !r.draws(w.area) {
		Copy(r.job.Target, r.job.Full, w.area)
		return
	}
	w.tile.X, w.tile.Y = int32(w.area.Min.X+kernel.Guard), int32(w.area.Min.Y+kernel.Guard)
	bin := &r.bins[index]
	if !bin.covered {
		kernel.Fill(w.tile.Color[:], kernel.Shaded)
	}
	for _, i := range bin.ops {
		switch op := &r.list.Ops[i]; {
		case r.job.Blame != nil:
			w.drawBlamed(i, index)
		case r.measures(op):
			w.drawMeasured(op, index)
		default:
			w.drawOp(op, index)
		}
	}
	for i := len(r.job.OpenClips) - 1; i >= 0; i-- {
		if op := &r.job.OpenClips[i]; op.Bounds.Overlaps(w.area) {
			w.drawOp(op, index)
		}
	}
	w.countCovered()
	target := r.job.Target
	kernel.Store(target.Pix[target.PixOffset(w.area.Min.X, w.area.Min.Y):], target.Stride, &w.tile, w.area.Dx(), w.area.Dy())
}

func (w *worker) drawOp(op *display.Op, tile int) {
	area := op.Bounds.Intersect(w.area)
	switch op.Shape {
	case display.Rect:
		w.paint(op, area, nil)
	case display.Convex:
		w.drawConvex(op, area)
	case display.Path:
		w.drawPath(op, area)
	case display.Glyphs:
		w.drawGlyphs(op, area)
	case display.Solid3D:
		w.shader.drawScene(w.r, &w.r.scenes[op.Range.First], tile, area.Sub(w.area.Min))
	case display.BeginClip:
		*extend(&w.clips) = w.tile.Color
	case display.EndClip:
		w.endClip(op, area)
	}
}

// offset returns where a pixel of the frame lies in the tile's buffers.
func (w *worker) offset(p image.Point) int {
	return (p.Y-w.area.Min.Y)*kernel.Stride + p.X - w.area.Min.X
}
