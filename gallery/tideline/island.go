package tideline

import (
	"sync"

	"github.com/tickshot/tickshot/gallery/internal/kit/actors"
	"github.com/tickshot/tickshot/gallery/internal/kit/lowpoly"
	"github.com/tickshot/tickshot/gallery/internal/kit/worldtiles"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// The world is measured in metres. North is -z, and mean sea level is 0.
const (
	tileSize    = 2
	worldChunks = 6
	worldTiles  = worldChunks * worldtiles.ChunkTiles
	worldSize   = worldTiles * tileSize
	beachTop    = 1.35 // the height at which the grass begins
	treeLine    = 23
)

// A kind is a sort of prop.
type kind uint8

const (
	driftwood kind = iota
	flint
	berries
	mussels
	palm
	pine
	oak
	boulder
	fern
	grass
	flowers
	glowcap
	kinds
)

var kindNames = [kinds]string{"driftwood", "flint", "berries", "mussels", "palm", "pine", "oak", "boulder", "fern", "grass", "flowers", "glowcap"}

func (k kind) gatherable() bool { return k <= mussels }
func (k kind) solid() bool      { return k >= palm && k <= boulder }

// A prop stands on the island. Its id is its place in island.props.
type prop struct {
	at   raster.Vec3
	kind kind
}

func (p prop) spot() actors.Spot { return actors.Spot{X: p.at.X, Z: p.at.Z} }

// An island is everything that no game changes. All runs share one.
type island struct {
	ground               *worldtiles.Heights
	props                []prop
	onTile               []int32 // a prop's id, or -1
	index                [kinds]*worldtiles.Index
	start, wreck, beacon actors.Spot
}

var theIsland = sync.OnceValue(func() *island {
	isle := &island{ground: worldtiles.NewHeights(worldChunks, tileSize, height)}
	isle.start, isle.wreck, isle.beacon = isle.shore(204, 0.85), isle.shore(193, -0.05), isle.shore(146, 2.3)
	isle.scatter()
	return isle
})

// height shapes the island: a beach all round, a bay to the south, and wooded
// hills that climb to a bare peak.
func height(x, z float32) float32 {
	at := actors.Spot{X: x, Z: z}
	mound := func(cx, cz, radius float32) float32 {
		return sim.Smoothstep(1 - at.To(actors.Spot{X: cx, Z: cz}).Length()/radius)
	}
	noise := func(seed uint32, size, amount float32) float32 {
		return float32(lowpoly.Noise(seed, x, z, size) * amount)
	}
	inland := 159 - at.To(actors.Spot{X: worldSize / 2, Z: worldSize / 2}).Length()
	if inland < -36 {
		return -6
	}
	inland += noise(1, 47, 9) + noise(2, 13, 2.2) - float32(44*mound(190, 338, 62))
	shelf := float32(min(inland, 21) * 0.07)
	if inland < 0 {
		return max(-6, shelf+min(0, float32((inland+14)*0.15)))
	}
	hills := 3.6 + noise(3, 31, 2.8) + noise(4, 9, 0.6) + float32(mound(176, 172, 92)*(36+noise(5, 15, 7))) + float32(mound(262, 232, 55)*12)
	return shelf + float32(sim.Smoothstep((inland-19)/40)*hills)
}

// shore returns the first spot of a height, coming in from the south along x.
func (isle *island) shore(x, level float32) actors.Spot {
	z := float32(worldSize)
	for z > 0 && isle.ground.At(x, z) < level {
		z -= 0.25
	}
	return actors.Spot{X: x, Z: z}
}

// A share is the chance that a tile has a kind of prop.
type share struct {
	kind   kind
	chance float32
}

var (
	flatsGrowth  = []share{{mussels, 0.16}, {boulder, 0.025}}
	beachGrowth  = []share{{driftwood, 0.13}, {flint, 0.06}, {boulder, 0.02}, {palm, 0.02}}
	duneGrowth   = []share{{palm, 0.11}, {grass, 0.55}, {flowers, 0.1}, {berries, 0.03}, {fern, 0.1}, {glowcap, 0.02}}
	meadowGrowth = []share{{oak, 0.035}, {grass, 0.45}, {flowers, 0.28}, {berries, 0.03}, {boulder, 0.02}, {flint, 0.01}}
	woodGrowth   = []share{{pine, 0.13}, {oak, 0.06}, {fern, 0.33}, {grass, 0.25}, {glowcap, 0.04}, {boulder, 0.015}}
	peakGrowth   = []share{{boulder, 0.05}, {flint, 0.04}}
)

func wooded(at raster.Vec3) bool { return lowpoly.Noise(6, at.X, at.Z, 26) > -0.15 }

func growth(at raster.Vec3) []share {
	switch {
	case at.Y < -0.4:
		return nil
	case at.Y < 0:
		return flatsGrowth
	case at.Y < 0.55:
		return nil
	case at.Y < beachTop:
		return beachGrowth
	case at.Y < 2.1:
		return duneGrowth
	case at.Y > treeLine:
		return peakGrowth
	case wooded(at):
		return woodGrowth
	}
	return meadowGrowth
}

// clearance is how near a walker comes to a solid prop. Such a prop keeps that
// far inside its tile, so only one can be touched at a time, and none can trap.
const clearance = 0.5

func (isle *island) scatter() {
	var entries [kinds][]worldtiles.Entry
	isle.onTile = make([]int32, worldTiles*worldTiles)
	for tile := range isle.onTile {
		isle.onTile[tile] = -1
		i, j := tile%worldTiles, tile/worldTiles
		centre := actors.Spot{X: float32(i*tileSize + 1), Z: float32(j*tileSize + 1)}
		roll := lowpoly.Random(7, i, j)
		for _, s := range growth(isle.ground.On(centre.X, centre.Z)) {
			if roll -= s.chance; roll >= 0 {
				continue
			}
			stray := float32(0.9)
			if s.kind.solid() {
				stray = 0.95 - clearance
			}
			at := centre.Plus(actors.Spot{X: lowpoly.Between(-1, 1, 8, i, j), Z: lowpoly.Between(-1, 1, 9, i, j)}, stray)
			if !at.Within(4.5, isle.wreck) && !at.Within(2, isle.start) && (!s.kind.solid() || !at.Within(9, isle.beacon)) {
				isle.onTile[tile] = int32(len(isle.props))
				entries[s.kind] = append(entries[s.kind], worldtiles.Entry{ID: int32(len(isle.props)), X: at.X, Z: at.Z})
				isle.props = append(isle.props, prop{isle.ground.On(at.X, at.Z), s.kind})
			}
			break
		}
	}
	for k := range entries {
		isle.index[k] = worldtiles.NewIndex(entries[k], 8)
	}
}

// clear returns a spot pushed out of whatever solid thing it is in.
func (isle *island) clear(at actors.Spot) actors.Spot {
	at = actors.Spot{X: sim.Clamp(at.X, 0, worldSize-1), Z: sim.Clamp(at.Z, 0, worldSize-1)}
	if id := isle.onTile[int(at.Z/tileSize)*worldTiles+int(at.X/tileSize)]; id >= 0 && isle.props[id].kind.solid() {
		at = at.Outside(isle.props[id].spot(), clearance)
	}
	return at.Outside(isle.wreck, 3).Outside(isle.beacon, 1.6)
}

func (isle *island) on(at actors.Spot) raster.Vec3 { return isle.ground.On(at.X, at.Z) }
