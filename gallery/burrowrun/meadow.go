package burrowrun

import (
	"cmp"
	"slices"

	"github.com/tickshot/tickshot/gallery/internal/kit/grid"
	"github.com/tickshot/tickshot/gallery/internal/kit/ui"
	"github.com/tickshot/tickshot/harness"
	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// meadow is the view of the field and all that is in it.
type meadow struct {
	game  *game
	pass  harness.Pass
	alpha float32
	art   atlas // a cache
	tiles []int
}

func (*meadow) Name() string { return "meadow" }

func (m *meadow) Layout(pass harness.Pass) { m.pass = pass }

func (m *meadow) Present(alpha float32) { m.alpha = alpha }

// A moment is the time that a frame shows, on the field's own clock.
type moment struct {
	tick  int
	alpha float32
}

func (t moment) time() float32 { return float32(t.tick) + t.alpha }

// moment runs on once an attempt has ended, so that the last hop lands.
func (m *meadow) moment() moment {
	switch g := m.game; {
	case g.Phase == paused, g.Phase == playing && g.Since == g.Now:
		return moment{g.Field.Time, 1} // the field's clock stood still
	case g.Phase == playing:
		return moment{g.Field.Time, m.alpha}
	default:
		return moment{g.Field.Time + g.Now - g.Since, m.alpha}
	}
}

// place fits the field between the ui's values and its message line. The
// corner and a cell's size are in whole pixels, which keeps tiles crisp.
func (m *meadow) place() (left, top, size int) {
	metrics := ui.Measure(m.pass)
	room := metrics.Area
	if m.game.Phase != title {
		above := metrics.Row + metrics.Gap
		room.Y, room.H = room.Y+above, room.H-above-metrics.Line-metrics.Gap
		if over := m.game.Phase == won || m.game.Phase == lost; metrics.Touch && !over {
			room.W -= mul(3, metrics.Row) + metrics.Gap
		}
	}
	pixels := func(points float32) int { return int(mul(points, m.pass.Scale)) }
	const wide, high = columns*cell + 4*verge, rows*cell + 2*verge + earthDepth
	size = max(1, min(pixels(room.W)*cell/wide, pixels(room.H)*cell/high))
	middle := room.Center()
	return pixels(middle.X) - columns*size/2, pixels(middle.Y) - (rows*cell+earthDepth)*size/cell/2, size
}

func (m *meadow) Draw(c *raster.Canvas) {
	f, now := &m.game.Field, m.moment()
	b := brush{c, levels[m.game.Level].dusk}
	left, top, size := m.place()
	if m.art.size != size || m.art.dusk != b.dusk {
		var err error
		if m.art, err = bake(size, b.dusk); err != nil {
			panic(err) // the harness reports it, and fails this run alone
		}
	}
	b.backdrop()
	c.Push()
	defer c.Pop()
	c.Scale(1/m.pass.Scale, 1/m.pass.Scale)
	c.Translate(float32(left), float32(top))
	c.Scale(float32(size)/cell, float32(size)/cell)

	b.slab()
	m.drawGrass(b)
	b.streams(f.Ground, now.time())
	b.hedges(f.Ground, m.art)
	if b.dusk {
		x, y := f.Rabbit.Slide(now.tick, now.alpha)
		b.glow(mul(x, cell)+50, mul(y, cell)+55, 105)
	}
	m.drawFixtures(b, now)
	m.drawMovers(b, now)
	if b.dusk {
		b.fireflies(now.time())
	}
}

func (m *meadow) drawGrass(b brush) {
	m.tiles = m.tiles[:0]
	for c, g := range m.game.Field.Ground.All() {
		kind := plainTile
		if g == grass {
			kind = [...]int{plainTile, plainTile, tuftTile, plainTile, flowerTile, plainTile, tuftTile}[scatter(c, 7)]
		}
		m.tiles = append(m.tiles, kind+(c.X+c.Y)%2)
	}
	b.TileMap(m.art.tileMap(m.tiles), raster.Box{W: units(columns), H: units(rows)})
}

// drawFixtures draws what stays in its cell.
func (m *meadow) drawFixtures(b brush, now moment) {
	f := &m.game.Field
	in := func(subject string, c grid.Cell, draw func()) {
		b.Subject(subject, func() { b.at(units(c.X), units(c.Y), 0, draw) })
	}
	for c := range f.Ground.All() {
		if phase, ok := f.thornPhase(c); ok {
			in("thorns", c, func() { b.thorns(thornRise(phase)) })
		}
	}
	for _, rock := range f.Boulders {
		if rock.Sunk && rock.Ready(now.tick) {
			in("boulders", rock.At, b.steppingStone)
		}
	}
	in("burrow", f.Burrow, func() { b.burrow(len(f.Carrots) == 0) })
	for _, c := range f.Carrots {
		in("carrots", c, func() {
			b.shadow(46, 86, 22, 6)
			b.Sprite(m.art.sprite(carrotTile), raster.Box{Y: mul(wave(now.time(), 90, scatter(c, 90)), 3) - 3, W: cell, H: cell})
		})
	}
}

// thornRise is how high thorns stand: fully for as long as they hurt, and a
// little beforehand, as a warning.
func thornRise(phase int) float32 {
	switch {
	case phase < thornsUp:
		return 1
	case phase < thornsUp+4:
		return float32(float32(thornsUp+4-phase) / 5)
	case phase >= thornPeriod-14:
		return 0.25
	}
	return 0
}

// drawMovers draws what slides, from the back of the field to the front.
func (m *meadow) drawMovers(b brush, now moment) {
	type figure struct {
		subject string
		x, y    float32
		draw    func()
	}
	var figures []figure
	add := func(subject string, mover grid.Mover, draw func()) {
		x, y := mover.Slide(now.tick, now.alpha)
		figures = append(figures, figure{subject, x, y, draw})
	}
	leap := func(mover grid.Mover, height float32) {
		t := mover.Progress(now.tick, now.alpha)
		b.shadow(50, 87, 30, 8)
		b.Translate(0, mul(mul(t, t-1), mul(4, height)))
	}
	g, f := m.game, &m.game.Field
	for _, rock := range f.Boulders {
		if !rock.Sunk || !rock.Ready(now.tick) {
			add("boulders", rock.Mover, b.boulder)
		}
	}
	for i, fox := range f.Foxes {
		add("foxes", fox, func() {
			leap(fox, 6)
			b.lit().fox(fox.Facing, mul(wave(now.time(), 32, 9*i), 0.15))
		})
	}
	add("rabbit", f.Rabbit, func() {
		leap(f.Rabbit, 22)
		if g.Phase == cleared || g.Phase == won {
			b.Fade(1 - sim.Smoothstep(float32((now.time()-float32(f.Time+hopTicks))/10)))
		}
		if g.Phase == caught || g.Phase == lost {
			b.lit().rabbit(grid.Down, true)
		} else {
			b.lit().rabbit(f.Rabbit.Facing, false)
		}
	})
	slices.SortStableFunc(figures, func(a, b figure) int { return cmp.Compare(a.y, b.y) })
	for _, fig := range figures {
		b.Subject(fig.subject, func() { b.at(mul(fig.x, cell), mul(fig.y, cell), 0, fig.draw) })
	}
}
