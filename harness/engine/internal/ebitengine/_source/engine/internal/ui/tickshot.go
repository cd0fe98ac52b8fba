// This file stands in for every platform's. Its window is tickshot's frame, and its input a tour's.

package ui

import (
	"errors"
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/clock"
	"github.com/hajimehoshi/ebiten/v2/internal/gamepad"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"

	"github.com/tickshot/tickshot/harness/engine/internal/ebitengine/guest"
	"github.com/tickshot/tickshot/internal/softgpu"
)

type userInterfaceImpl struct {
	graphicsDriver graphicsdriver.Graphics
	context        *context
	input          InputState

	window      window
	cursorMode  CursorMode
	cursorShape CursorShape
	fpsMode     FPSModeType
	fullscreen  bool
	needsFocus  bool
}

// driver has the few methods that are called past package atlas.
type driver struct{ graphicsdriver.Graphics }

func (driver) NeedsClearingScreen() bool { return true }
func (driver) MaxImageSize() int         { return softgpu.MaxSize }

func (u *UserInterface) init() error {
	u.graphicsDriver, u.mainThread = driver{}, thread.NewNoopThread()
	return nil
}

// TickshotSetGame is given the value that RunGame was.
func TickshotSetGame(game any) { guest.Process.Game = game }

func (u *UserInterface) Run(game Game, options *RunOptions) error {
	u.begin(game, options)
	u.setGraphicsLibrary(GraphicsLibraryOpenGL)
	u.setRunning(true)
	defer u.setRunning(false)
	err := guest.Process.Run(engine{u})
	if errors.Is(err, guest.ErrTerminated) {
		return RegularTermination
	}
	return err
}

// engine is a [guest.Engine].
type engine struct{ *UserInterface }

func (e engine) Frame() error {
	if clock.TPS() == 0 {
		return e.Redraw()
	}
	gamepad.TickshotPlug()
	e.readTouches()
	// Otherwise the first Redraw would run an Update.
	e.context.updateCalled = true
	err := e.frame(1)
	if errors.Is(err, RegularTermination) {
		return guest.ErrTerminated
	}
	return err
}

func (e engine) Redraw() error { return e.frame(0) }

func (e engine) AskToClose() bool {
	e.input.WindowBeingClosed = true
	return e.window.handlesEnd
}

func (e engine) Fit() (scale, x, y float64) { return e.context.screenScaleAndOffsets() }

func (engine) TPS() int { return clock.TPS() }

func (engine) Screen() *softgpu.Image {
	if atlas.Screen == nil {
		return nil
	}
	return atlas.Screen.Pixels()
}

func (e engine) SetKey(name string, down bool) bool {
	for key := Key(0); key <= KeyMax; key++ {
		if strings.EqualFold(key.String(), "Key"+name) {
			e.setKey(key, down)
			return true
		}
	}
	return false
}

func (e engine) SetButton(button int, down bool) { e.setButton(MouseButton(button), down) }
func (e engine) MovePointer(x, y float64)        { e.input.CursorX, e.input.CursorY = x, y }
func (e engine) MoveBy(x, y float64)             { e.MovePointer(e.input.CursorX+x, e.input.CursorY+y) }
func (e engine) Captured() bool                  { return e.cursorMode == CursorModeCaptured }
func (e engine) Type(r rune)                     { e.input.appendRune(r) }

// TurnWheel counts to the left, as Ebitengine does.
func (e engine) TurnWheel(right, up float64) {
	e.input.WheelX -= right
	e.input.WheelY += up
}

func (e engine) readTouches() {
	e.input.Touches = e.input.Touches[:0]
	for _, t := range guest.Process.Touches {
		touch := Touch{ID: TouchID(t.Finger)}
		setNumber(&touch.X, t.X)
		setNumber(&touch.Y, t.Y)
		e.input.Touches = append(e.input.Touches, touch)
	}
}

// setNumber sets a field whose type differs between versions.
func setNumber[T int | float64](field *T, value float64) { *field = T(value) }

func (u *UserInterface) readInputState(to *InputState)           { u.input.copyAndReset(to) }
func (*UserInterface) updateInputState() error                   { return nil }
func (*UserInterface) updateInputStateForFrame(...float64) error { return nil }
func (*UserInterface) updateIconIfNeeded() error                 { return nil }
func (*UserInterface) ScheduleFrame()                            {}
func (*UserInterface) RunOnMainThread(f func())                  { f() }
func (*UserInterface) IsFocused() bool                           { return true }

// KeyName is that on a US keyboard.
func (*UserInterface) KeyName(key Key) string {
	name := strings.TrimPrefix(strings.TrimPrefix(key.String(), "Key"), "Digit")
	if len(name) == 1 {
		return strings.ToLower(name)
	}
	return map[Key]string{
		KeyMinus: "-", KeyEqual: "=", KeyComma: ",", KeyPeriod: ".", KeySlash: "/", KeyBackslash: `\`,
		KeySemicolon: ";", KeyQuote: "'", KeyBackquote: "`", KeyBracketLeft: "[", KeyBracketRight: "]",
	}[key]
}

// What a game sets, it reads back.

func (u *UserInterface) CursorMode() CursorMode           { return u.cursorMode }
func (u *UserInterface) SetCursorMode(mode CursorMode)    { u.cursorMode = mode }
func (u *UserInterface) CursorShape() CursorShape         { return u.cursorShape }
func (u *UserInterface) SetCursorShape(shape CursorShape) { u.cursorShape = shape }
func (u *UserInterface) FPSMode() FPSModeType             { return u.fpsMode }
func (u *UserInterface) SetFPSMode(mode FPSModeType)      { u.fpsMode = mode }
func (u *UserInterface) IsFullscreen() bool               { return u.fullscreen }
func (u *UserInterface) SetFullscreen(on bool)            { u.fullscreen = on }
func (u *UserInterface) IsRunnableOnUnfocused() bool      { return !u.needsFocus }
func (u *UserInterface) SetRunnableOnUnfocused(on bool)   { u.needsFocus = !on }
func (u *UserInterface) Window() Window                   { return &u.window }

type window struct {
	nullWindow
	resizing                                  WindowResizingMode
	undecorated, hidden, floating, handlesEnd bool
}

func (*window) Size() (int, int)                          { return theMonitor.Size() }
func (w *window) ResizingMode() WindowResizingMode        { return w.resizing }
func (w *window) SetResizingMode(mode WindowResizingMode) { w.resizing = mode }
func (w *window) IsDecorated() bool                       { return !w.undecorated }
func (w *window) SetDecorated(on bool)                    { w.undecorated = !on }
func (w *window) IsVisible() bool                         { return !w.hidden }
func (w *window) SetVisible(on bool)                      { w.hidden = !on }
func (w *window) IsFloating() bool                        { return w.floating }
func (w *window) SetFloating(on bool)                     { w.floating = on }
func (w *window) IsClosingHandled() bool                  { return w.handlesEnd }
func (w *window) SetClosingHandled(on bool)               { w.handlesEnd = on }

type Monitor struct{}

var theMonitor = &Monitor{}

func (*Monitor) Name() string               { return "tickshot" }
func (*Monitor) DeviceScaleFactor() float64 { return guest.Process.Scale }
func (m *Monitor) Bounds() image.Rectangle  { return image.Rectangle{Max: image.Pt(m.Size())} }

func (*Monitor) Size() (int, int) {
	width, height := guest.Process.Points()
	return int(width), int(height)
}

func (*UserInterface) Monitor() *Monitor                       { return theMonitor }
func (*UserInterface) AppendMonitors(to []*Monitor) []*Monitor { return append(to, theMonitor) }
func IsScreenTransparentAvailable() bool                       { return true }
func dipToNativePixels(x, scale float64) float64               { return x * scale }
