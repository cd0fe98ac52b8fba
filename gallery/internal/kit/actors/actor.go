// Package actors moves people and creatures about a world. An [Actor] lives in
// the sim: its pose and its memory advance by tick, so they are hashed and
// saved, and no frame can change them. A [Figure] draws one as a person.
package actors

import (
	"math"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// An Action is what an actor is doing apart from walking. A game may add its own.
type Action string

// The actions that a [Figure] shows.
const (
	Stand  Action = ""
	Stoop  Action = "stoop"
	Sit    Action = "sit"
	Wave   Action = "wave"
	Strike Action = "strike"
	Fall   Action = "fall"
)

// A Pose is how an actor holds itself.
type Pose struct {
	Action Action
	Age    int     // ticks since the action began
	Length int     // ticks that it lasts, or 0 for until the next
	Stride float32 // the angle of the walk's cycle
	Gait   float32 // from 0, standing, to 1, in full stride
}

// An Actor is someone in the world. Its models face along z.
type Actor struct {
	At, Was           Spot // now, and on the tick before
	Facing, WasFacing float32
	Pose              Pose
	Memory            Memory
}

// New returns an actor standing at its home.
func New(at Spot, facing float32) Actor {
	return Actor{At: at, Was: at, Facing: facing, WasFacing: facing, Memory: Memory{Home: at, Goal: at}}
}

// Tick ages the pose and the memory. Call it once a tick, before moving the actor.
func (a *Actor) Tick() {
	a.Was, a.WasFacing = a.At, a.Facing
	a.Pose.Gait = max(0, a.Pose.Gait-0.125)
	if a.Pose.Age++; a.Pose.Length > 0 && a.Pose.Age >= a.Pose.Length {
		a.Do(Stand, 0)
	}
	a.Memory.Fresh = max(0, a.Memory.Fresh-1)
}

// Do begins an action that lasts so many ticks, or with 0 until the next.
func (a *Actor) Do(action Action, ticks int) {
	a.Pose.Action, a.Pose.Age, a.Pose.Length = action, 0, ticks
}

// Walk takes one tick's step, and turns towards it.
func (a *Actor) Walk(step Spot) {
	const stridePerUnit = 2.4
	if step == (Spot{}) {
		return
	}
	a.Turn(step)
	a.At = a.At.Plus(step, 1)
	a.Pose.Stride = sim.WrapAngle(a.Pose.Stride + float32(step.Length()*stridePerUnit))
	a.Pose.Gait = min(1, a.Pose.Gait+0.25)
}

// Turn turns the actor one tick's worth towards a direction.
func (a *Actor) Turn(towards Spot) {
	const most = math.Pi / 12
	turn := sim.WrapAngle(sim.Atan2(towards.X, towards.Z) - a.Facing)
	a.Facing = sim.WrapAngle(a.Facing + sim.Clamp(turn, -most, most))
}

// Ahead returns the spot some way in front of the actor.
func (a *Actor) Ahead(distance float32) Spot {
	return a.At.Plus(Spot{sim.Sin(a.Facing), sim.Cos(a.Facing)}, distance)
}

// Shown returns where to draw the actor, alpha of the way through the latest
// tick, on ground of a given height. Logic must read At instead.
func (a *Actor) Shown(alpha float32, ground func(x, z float32) float32) (raster.Vec3, raster.Matrix) {
	x, z := sim.Lerp(a.Was.X, a.At.X, alpha), sim.Lerp(a.Was.Z, a.At.Z, alpha)
	at := raster.V3(x, ground(x, z), z)
	return at, raster.At(at).RotateY(a.Facing - float32(sim.WrapAngle(a.Facing-a.WasFacing)*(1-alpha)))
}
