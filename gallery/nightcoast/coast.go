package nightcoast

import (
	"sync"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// The coast runs east along x, with the land to the north and the sea at greater z.
const (
	tileSize    = 2.5
	chunkSize   = tileSize * worldtiles.ChunkTiles
	worldChunks = 9
	westEnd     = 70
	eastEnd     = 560
	iceEdge     = -5 // the warden keeps between these distances inland
	treeLine    = 15

	hamlets       = 3
	braziersEach  = 5
	housesEach    = 4
	waymarks      = 24
	waymarkGap    = 20
	roadInland    = 10
	brazierInland = 5
)

var hamletNames = [hamlets]string{"Skarvik", "Ravnes", "Isvaag"}

// mad is a*b + c, rounded in the same way on every CPU.
func mad(a, b, c float32) float32 { return float32(a*b) + c }

func shoreline(x float32) float32 { return mad(5, sim.Sin(x/23), mad(1.1, sim.Sin(x/6.1), 190)) }

// ashore returns the spot so far inland of the shoreline, or out to sea if negative.
func ashore(x, inland float32) actors.Spot { return actors.Spot{X: x, Z: shoreline(x) - inland} }

// inland rounds z first, because an inlined caller may pass a product.
func inland(at actors.Spot) float32 { return shoreline(at.X) - float32(at.Z) }

func hamletX(h int) float32 { return float32(160 + 100*h) }

func brazierSpot(i int) actors.Spot {
	return ashore(hamletX(i/braziersEach)+float32(6*(i%braziersEach-2)), brazierInland)
}

func houseSpot(i int) actors.Spot {
	return ashore(hamletX(i/housesEach)+float32(8*(i%housesEach)-12), float32(19+3*((i+i/housesEach)%2)))
}

func storeSpot(h int) actors.Spot { return ashore(hamletX(h)-2, 13.5) }

func waymarkSpot(i int) actors.Spot { return ashore(float32(90+waymarkGap*i), roadInland+1) }

// ground is shared by every run.
var ground = sync.OnceValue(func() *worldtiles.Heights {
	return worldtiles.NewHeights(worldChunks, tileSize, func(x, z float32) float32 {
		if z > 220 {
			return -2
		}
		d := inland(actors.Spot{X: x, Z: z})
		drifts := mad(0.22, lowpoly.Noise(1, x, z, 5), sim.Clamp(d/5, -2, 0.9))
		fells := mad(7, lowpoly.Noise(2, x, z, 34), 9)
		return mad(sim.Smoothstep(sim.Clamp((d-18)/75, 0, 1)), fells, mad(sim.Clamp(d, 0, 30), 0.05, drifts))
	})
})

// footing is the height of the snow, or of the sea ice.
func footing(x, z float32) float32 { return max(0, ground().At(x, z)) }

func above(at actors.Spot, height float32) raster.Vec3 {
	return raster.V3(at.X, footing(at.X, at.Z)+height, at.Z)
}
