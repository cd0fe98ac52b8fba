// Package look is how a 3D game is seen: an eased camera, a sky and its light
// for each hour, wind and flicker for each tick, cast shadows, and a pool of
// point lights.
//
// Only [Camera] and [Pool] carry anything from frame to frame, and Settle makes
// each forget it. The rest are functions of the hour and the tick.
package look

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Framing is where a camera wants to be.
type Framing struct {
	Eye, Target raster.Vec3
}

// Heading returns the level direction of a yaw: 0 is along z, and π/2 along x.
func Heading(yaw float32) raster.Vec3 { return raster.V3(sim.Sin(yaw), 0, sim.Cos(yaw)) }

// Behind frames a target from some way back and up, looking along a yaw.
func Behind(target raster.Vec3, yaw, back, up float32) Framing {
	return Framing{Eye: target.Sub(Heading(yaw).Scale(back)).Add(raster.V3(0, up, 0)), Target: target}
}

func (f Framing) direction() raster.Vec3 { return f.Target.Sub(f.Eye).Unit() }

// A Moment is when a frame falls, and where the camera's subject is then.
type Moment struct {
	Tick    int
	Alpha   float32
	Subject raster.Vec3 // zero if the camera follows nobody
}

// A Camera eases towards its goal on each frame, by the game's time, so it
// trails a walker by the same distance at any frame rate and any speed.
type Camera struct {
	Lens raster.Camera // all but Eye and Target, which the camera fills in
	Ease float32       // the part of the way that it goes in a tick: above 0 and below 1

	now, goal Framing
	latest    Moment
	placed    bool
}

// Present moves the camera towards a goal. It cuts to the first goal, and to one
// that follows a break such as a load or a new game, where easing would fly
// through the scenery. It reports whether it cut.
func (c *Camera) Present(goal Framing, at Moment) (cut bool) {
	const (
		fastestWalk = 0.25 // in a tick
		sharpestPan = 0.5  // the cosine of a turn between two frames
	)
	ticks := max(0, float32(at.Tick-c.latest.Tick)+at.Alpha-c.latest.Alpha)
	cut = !c.placed || at.Tick < c.latest.Tick ||
		at.Subject.Sub(c.latest.Subject).Length() > 1+float32(ticks*fastestWalk) ||
		goal.direction().Dot(c.goal.direction()) < sharpestPan
	if cut {
		c.now = goal
	}
	c.goal, c.latest, c.placed = goal, at, true
	// This form, unlike a power, gives a steady walk the same lag for any length of frame.
	pull := float32(ticks * c.Ease)
	part := pull / (pull + 1 - c.Ease)
	c.now = Framing{c.now.Eye.Lerp(goal.Eye, part), c.now.Target.Lerp(goal.Target, part)}
	return cut
}

// Settle snaps the camera to its latest goal.
func (c *Camera) Settle() { c.now = c.goal }

// Now returns the camera to draw with.
func (c *Camera) Now() raster.Camera {
	cam := c.Lens
	cam.Eye, cam.Target = c.now.Eye, c.now.Target
	return cam
}
