package harness

import "github.com/tickshot/tickshot/raster"

// View draws a sim and never changes it. It may also be a [Namer], a
// [Layouter], a [Ticker], a [Presenter] or a [Settler] and, for a person in
// the browser, a [Locator] or a [Sounder]. The calls are:
//
//	at boot           Layout
//	after every tick  Ticked
//	for a frame       Present(alpha), Draw
//	for a shot        Present(1), Settle, Draw
//
// Each call is made on every view, in order, before the next call is made on
// any. One run's calls never overlap, and a headless run makes none.
type View interface {
	// Draw records the view's picture, in points. The canvas is valid only
	// during the call, and whatever is handed to it must stay unchanged until
	// the next call to the view.
	Draw(c *raster.Canvas)
}

// DrawFunc makes a [View] of a function.
type DrawFunc func(c *raster.Canvas)

// Draw calls f.
func (f DrawFunc) Draw(c *raster.Canvas) { f(c) }

// Namer is a view that names itself in reports. Other views go by their type.
type Namer interface {
	Name() string
}

// Layouter is a view that lays itself out for the screen. Layout is called
// before any other method, and again if the screen changes.
type Layouter interface {
	Layout(pass Pass)
}

// Ticker is a view that follows the sim tick by tick. Ticked is called after
// every tick, drawn or not, so it is the place to note when something began
// and to advance whatever a shot depends on. Keep it cheap.
type Ticker interface {
	Ticked()
}

// Presenter is a view that does work for each frame. Alpha, from 0 to 1, is how
// far the frame lies from the previous tick to the latest. There may be any
// number of frames between two ticks, or none for thousands of ticks.
type Presenter interface {
	Present(alpha float32)
}

// Settler is a view that spreads work over frames, such as an eased camera or
// streamed terrain. Settle finishes that work at once, leaving the view as it
// would be however many frames had been drawn before.
type Settler interface {
	Settle()
}

// Locator is a view that lets a person point at the game. Locate turns a place
// on the latest frame, in points, into the units of the sim's pointer, or
// reports that the view has nothing there. The topmost view is asked first. A
// game with no Locator gets no pointer from a person, only clicks on controls.
type Locator interface {
	Locate(x, y float32) (gameX, gameY float32, ok bool)
}

// SampleRate is the number of samples in a second of a [Sounder]'s sound.
const SampleRate = 48000

// Sounder is a view that can be heard. Sound adds its next samples, mono and
// from -1 to 1, to a buffer that starts silent and that it must not keep. It is
// called after a frame, for as many samples as wall time has passed, and only
// while a person is listening: never in a tool run, a pause or a jump. So any
// number of ticks may pass unheard, and nothing drawn may depend on it.
type Sounder interface {
	Sound(samples []float32)
}
