package fogsignal

import (
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// The lighthouse stands at the origin. The land lies towards -z, and the open sea towards +z.
const (
	shoreline   = 4  // a boat with a lower z is aground, unless it has made the harbour
	stackRadius = 9  // of the rock under the lighthouse
	chartRadius = 98 // a boat further out than this is never seen again
	mouthRadius = 5
	hullRadius  = 1.2
)

var harbourMouth = spot(22, 3)

// spot returns a place on the water.
func spot(x, z float32) raster.Vec3 { return raster.V3(x, 0, z) }

func distance(a, b raster.Vec3) float32 { return a.Sub(b).Length() }

// bearingOf returns the angle of a direction: 0 is along z, and π/2 along x.
func bearingOf(v raster.Vec3) float32 { return sim.Atan2(v.X, v.Z) }

type rock struct {
	name   string
	at     raster.Vec3
	radius float32
}

var rocks = [...]rock{
	{"the Deacon", spot(4, 40), 3.4},
	{"the Choirboy", spot(-2, 43), 2},
	{"Old Molar", spot(-14, 25), 3},
	{"the Anvil", spot(26, 42), 3},
	{"the Hammer", spot(31, 40), 2},
	{"the Doorstep", spot(12, 18), 2.4},
	{"Black Bess", spot(35, 17), 2.8},
	{"the Kettle", spot(49, 31), 3.4},
	{"the Widow", spot(-25, 42), 3},
	{"Far Tooth", spot(57, 47), 2.2},
}

// hazardAt names what a boat would strike at a place, or returns "".
func hazardAt(p raster.Vec3) string {
	for _, r := range rocks {
		if distance(p, r.at) < r.radius+hullRadius {
			return r.name
		}
	}
	if p.Z < shoreline || p.Length() < stackRadius+hullRadius {
		return "the shore"
	}
	return ""
}

type rig int

const (
	smack rig = iota
	steamer
)

// A passage is one boat's entry in the night's list.
type passage struct {
	name  string
	rig   rig
	paint uint32
	due   int // ticks into the watch
	from  raster.Vec3
	peril int // the rock that its blind course leads to
}

var fleet = [...]passage{
	{"Puffin", smack, 0xd9503c, 1, spot(12, 62), 0},
	{"Dunlin", steamer, 0x2f8f83, 600, spot(42, 66), 3},
	{"Merrow", smack, 0xe5ac3a, 1250, spot(8, 72), 0},
	{"Tern", steamer, 0xc8443c, 1800, spot(50, 64), 7},
	{"Halcyon", smack, 0x3f7fd0, 2350, spot(22, 72), 3},
}

func berth(boat int) raster.Vec3 { return spot(float32(10+6*boat), -12) }
