package guest

import (
	"image"
	"os"
	"sync"
	"sync/atomic"

	"github.com/tickshot/tickshot/internal/softgpu"
)

// Graphics is a device that any goroutine may use, and that notes who draws.
type Graphics struct {
	runtime Runtime
	mu      sync.Mutex
	device  *softgpu.Device
	sites   sites
	// outline, if not nil, is filled within the next draw that has a shader, and outlineSite asked for it.
	outline     *softgpu.Outline
	outlineSite softgpu.Site
	// A text's glyphs on one image, glyphsOn, are all from one site.
	inText    bool
	glyphsOn  *softgpu.Image
	glyphSite softgpu.Site
	// dropped is the images that the collector has found unused.
	dropped atomic.Pointer[dropped]
}

type dropped struct {
	image *softgpu.Image
	next  *dropped
}

func (g *Graphics) open(runtime Runtime) {
	g.runtime, g.device, g.sites = runtime, softgpu.NewDevice(runtime.CPUs), newSites(os.Getenv(EnvModules))
	g.device.Eager = os.Getenv("TICKSHOT_FRAMES") == "full"
}

// lock also holds the turn, since any call may wait for the rasterizer's goroutines.
func (g *Graphics) lock() {
	g.runtime.Hold()
	g.mu.Lock()
}

func (g *Graphics) unlock() {
	g.mu.Unlock()
	g.runtime.Unhold()
}

// NewImage panics if the image is too large, as Ebitengine does.
func (g *Graphics) NewImage(width, height int) *softgpu.Image {
	g.lock()
	defer g.unlock()
	m, err := g.device.NewImage(width, height)
	if err != nil {
		panic(err)
	}
	return m
}

// Release frees an image.
func (g *Graphics) Release(m *softgpu.Image) {
	g.lock()
	defer g.unlock()
	m.Release()
}

// ReleaseLater is Release for the collector, which must not keep the game waiting for a lock.
func (g *Graphics) ReleaseLater(m *softgpu.Image) {
	d := &dropped{m, g.dropped.Load()}
	for !g.dropped.CompareAndSwap(d.next, d) {
		d.next = g.dropped.Load()
	}
}

// Draw draws on an image, and notes the caller's place in the game.
func (g *Graphics) Draw(m *softgpu.Image, d *softgpu.Draw) {
	g.lock()
	defer g.unlock()
	// The engine may first draw the dots that Set has left waiting.
	if g.outline != nil && d.Shader.Filter == softgpu.NoFilter {
		d.Outline, d.Site, g.outline = g.outline, g.outlineSite, nil
	} else if m == g.glyphsOn {
		d.Site, d.Glyph = g.glyphSite, true
	} else {
		d.Site = g.sites.here(g.runtime.Callers)
		if d.Glyph = d.Site != 0; d.Glyph && g.inText {
			g.glyphsOn, g.glyphSite = m, d.Site
		}
	}
	m.Draw(d)
}

// Site returns the caller's place in the game.
func (g *Graphics) Site() softgpu.Site {
	g.lock()
	defer g.unlock()
	return g.sites.here(g.runtime.Callers)
}

// FillNext says that the next draw is the rectangle round an outline, which was asked for earlier, at a site.
func (g *Graphics) FillNext(outline *softgpu.Outline, site softgpu.Site) {
	g.lock()
	defer g.unlock()
	g.outline, g.outlineSite = outline, site
}

// Write is [softgpu.Image.Write].
func (g *Graphics) Write(m *softgpu.Image, pixels []byte, area image.Rectangle) {
	g.lock()
	defer g.unlock()
	m.Write(pixels, area)
}

// Read is [softgpu.Image.Read].
func (g *Graphics) Read(m *softgpu.Image, pixels []byte, area image.Rectangle) error {
	g.lock()
	defer g.unlock()
	return m.Read(pixels, area)
}

// BeginText is [softgpu.Device.BeginText].
func (g *Graphics) BeginText(text string, size float64) {
	g.lock()
	defer g.unlock()
	g.inText = true
	g.device.BeginText(text, size)
}

// EndText is [softgpu.Device.EndText].
func (g *Graphics) EndText() {
	g.lock()
	defer g.unlock()
	g.inText, g.glyphsOn = false, nil
	g.device.EndText()
}

func (g *Graphics) endFrame() error {
	g.lock()
	defer g.unlock()
	for d := g.dropped.Swap(nil); d != nil; d = d.next {
		d.image.Release()
	}
	g.device.EndFrame()
	return g.device.Err()
}
