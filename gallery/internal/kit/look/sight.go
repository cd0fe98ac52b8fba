package look

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// A Sight tells quickly what an upright perspective camera can see, so that a
// view need not work out matrices for the rest.
type Sight struct {
	Eye            raster.Vec3
	Forward, Right raster.Vec3 // level, and of length 1
	spread         float32     // how far it sees to each side, for each unit ahead
	slant          float32     // how much wider a radius is, measured sideways from the edge of sight
}

// SightOf returns what a camera sees of a viewport. The camera must look more
// along the ground than down at it.
func SightOf(cam raster.Camera, viewport raster.Box) Sight {
	forward := cam.Target.Sub(cam.Eye)
	forward.Y = 0
	forward = forward.Unit()
	spread := sim.Tan(cam.FieldOfView/2) * viewport.W / viewport.H * 1.08
	return Sight{cam.Eye, forward, raster.V3(-forward.Z, 0, forward.X), spread, sim.Hypot(1, spread)}
}

// Place returns how far ahead of the eye a point is, and how far to either side.
func (s *Sight) Place(p raster.Vec3) (ahead, aside float32) {
	p = p.Sub(s.Eye)
	aside = p.Dot(s.Right)
	return p.Dot(s.Forward), max(aside, -aside)
}

// Sees reports whether anything within a radius of a point may be in view.
func (s *Sight) Sees(p raster.Vec3, radius float32) bool {
	ahead, aside := s.Place(p)
	return ahead > -radius && aside < float32(ahead*s.spread)+float32(radius*s.slant)
}
