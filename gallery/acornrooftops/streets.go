package acornrooftops

import (
	"image"

	"github.com/tickshot/tickshot/gallery/internal/kit/platformer"
)

// Streets are laid out in texels.
const (
	viewWidth, viewHeight = 320, 180
	skyTop, streetBottom  = -60, 250
	streetLength          = 1180
	startX, oakX          = 64, 1110
	chimneyWidth          = 14
	steamHeight           = 104
	toll                  = 10 // the acorns that each street's oak asks for
)

// A span is something level: its left end, width and height.
type span struct{ x, w, y int }

// A chimney stands on a roof. Steam from one lifts a spread tail.
type chimney struct {
	x, top, roof int
	steams       bool
}

// A patrol goes to and fro between two places, in so many ticks each way.
type patrol struct {
	from, to image.Point
	ticks    int
}

// A street is a level. It never changes, and all runs share it.
type street struct {
	name, hint             string
	light                  light
	houses, lines, awnings []span
	chimneys               []chimney
	cats, pigeons          []patrol
	acorns                 []image.Point // from left to right, and at most 64
	blocks                 []platformer.Block
}

var streets = []street{
	built(street{
		name: "Bakers' Row", hint: "Hold jump to glide on your tail.", light: afternoon,
		houses:   []span{{-10, 160, 170}, {186, 84, 150}, {310, 130, 166}, {476, 84, 138}, {660, 130, 172}, {826, 84, 150}, {950, 240, 170}},
		chimneys: []chimney{{18, 148, 170, false}, {240, 130, 150, false}, {530, 118, 138, false}, {760, 152, 172, false}},
		cats:     []patrol{walk(345, 425, 166, 130), walk(675, 740, 172, 110)},
		acorns:   points(110, 160, 134, 160, 170, 118, 214, 140, 292, 104, 350, 122, 376, 114, 402, 122, 500, 128, 590, 84, 620, 92, 710, 130, 868, 140, 1000, 160),
	}),
	built(street{
		name: "Washday Lane", hint: "Run the lines, and bounce on the awnings.", light: sunset,
		houses:   []span{{-10, 130, 160}, {230, 84, 160}, {386, 84, 112}, {590, 106, 142}, {796, 84, 160}, {952, 238, 124}},
		lines:    []span{{120, 110, 160}, {470, 120, 142}, {696, 100, 160}},
		awnings:  []span{{350, 36, 186}, {916, 36, 192}},
		chimneys: []chimney{{14, 140, 160, false}, {400, 94, 112, false}, {668, 124, 142, false}},
		cats:     []patrol{walk(245, 300, 160, 90), walk(810, 868, 160, 90)},
		pigeons:  []patrol{{image.Pt(545, 116), image.Pt(640, 96), 150}, {image.Pt(770, 84), image.Pt(720, 124), 110}},
		acorns:   points(150, 150, 176, 150, 202, 150, 272, 116, 366, 120, 440, 102, 500, 66, 528, 72, 556, 82, 630, 132, 746, 150, 838, 116, 932, 126, 1010, 114),
	}),
	built(street{
		name: "Clock Hill", hint: "Glide into the steam and it will lift you.", light: night,
		houses:   []span{{-10, 150, 190}, {200, 84, 112}, {380, 130, 176}, {580, 84, 100}, {770, 106, 170}, {950, 240, 154}},
		lines:    []span{{284, 96, 200}},
		awnings:  []span{{914, 36, 204}},
		chimneys: []chimney{{116, 170, 190, true}, {486, 156, 176, true}, {640, 82, 100, false}},
		cats:     []patrol{walk(395, 465, 176, 100), walk(785, 862, 170, 100)},
		pigeons:  []patrol{{image.Pt(700, 120), image.Pt(760, 96), 100}},
		acorns:   points(96, 180, 123, 120, 160, 70, 240, 102, 320, 84, 350, 96, 430, 134, 493, 104, 530, 56, 560, 62, 610, 90, 700, 50, 822, 128, 1010, 144),
	}),
}

func walk(from, to, y, ticks int) patrol { return patrol{image.Pt(from, y), image.Pt(to, y), ticks} }

func points(xy ...int) (all []image.Point) {
	for i := 0; i < len(xy); i += 2 {
		all = append(all, image.Pt(xy[i], xy[i+1]))
	}
	return all
}

// built gives a street its blocks, with a wall at each end.
func built(s street) street {
	const tall = 1000
	solid := func(x, y, w, h int) {
		s.blocks = append(s.blocks, platformer.Block{Rect: platformer.Area(x, y, w, h)})
	}
	solid(-10, -tall, 10, 2*tall)
	solid(streetLength, -tall, 10, 2*tall)
	for _, h := range s.houses {
		solid(h.x, h.y, h.w, tall)
	}
	for _, c := range s.chimneys {
		solid(c.x, c.top, chimneyWidth, c.roof-c.top)
	}
	for _, l := range s.lines {
		s.blocks = append(s.blocks, platformer.Block{Rect: platformer.Area(l.x, l.y, l.w, 1), OneWay: true})
	}
	for _, a := range s.awnings {
		s.blocks = append(s.blocks, platformer.Block{Rect: platformer.Area(a.x, a.y, a.w, 1), OneWay: true, Bounce: awningSpeed})
	}
	return s
}

// oak is the foot of the tree that grows on the last roof.
func (s *street) oak() image.Point { return image.Pt(oakX, s.houses[len(s.houses)-1].y) }

func (c chimney) steam() platformer.Rect {
	return platformer.Area(c.x-6, c.top-steamHeight, chimneyWidth+12, steamHeight)
}

// at returns where a patrol's feet are on a tick.
func (p patrol) at(tick int) platformer.Vec {
	along := tick % (2 * p.ticks)
	along = min(along, 2*p.ticks-along)
	from, to := platformer.At(p.from.X, p.from.Y), platformer.At(p.to.X, p.to.Y)
	return platformer.Vec{X: from.X + (to.X-from.X)*along/p.ticks, Y: from.Y + (to.Y-from.Y)*along/p.ticks}
}
