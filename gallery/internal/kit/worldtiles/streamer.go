// Package worldtiles holds a large tiled world: its heights, an index of what
// stands on it, and chunks of it streamed in round a focus.
//
// The ground is the x, z plane, and tile 0,0 has its corner at the origin.
package worldtiles

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/tickshot/tickshot/sim"
)

// ChunkTiles is the number of tiles along a chunk's side.
const ChunkTiles = 32

// A Coord names a chunk.
type Coord struct{ X, Z int }

// ChunkAt returns the chunk that holds a place, in a world with tiles of a size.
func ChunkAt(x, z, tileSize float32) Coord {
	return Coord{floor(x / tileSize / ChunkTiles), floor(z / tileSize / ChunkTiles)}
}

func floor(v float32) int { return int(math.Floor(float64(sim.Clamp(v, -1e6, 1e6)))) }

// neighbours are the 3x3 chunks round a focus, nearest first.
var neighbours = [9]Coord{{0, 0}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

// A Streamer keeps the 3x3 chunks round a focus. It builds one a frame, nearest
// first, and drops a chunk when it is two out. It belongs to a view.
type Streamer[T any] struct {
	build func(Coord) T
	focus Coord
	built map[Coord]T
}

// NewStreamer returns a streamer with no chunks. Build must depend on nothing
// but the chunk's place, which may be beyond the edge of the world.
func NewStreamer[T any](build func(Coord) T) *Streamer[T] {
	return &Streamer[T]{build: build, built: map[Coord]T{}}
}

// Present moves the focus, and does one frame's work.
func (s *Streamer[T]) Present(focus Coord) {
	s.focus = focus
	for at := range s.built {
		if !slices.Contains(neighbours[:], Coord{at.X - focus.X, at.Z - focus.Z}) {
			delete(s.built, at)
		}
	}
	s.buildOne()
}

// Settle builds all that is missing of the 3x3 round the latest focus.
func (s *Streamer[T]) Settle() {
	for range neighbours {
		s.buildOne()
	}
}

func (s *Streamer[T]) buildOne() {
	for _, n := range neighbours {
		if at := (Coord{s.focus.X + n.X, s.focus.Z + n.Z}); !s.Has(at) {
			s.built[at] = s.build(at)
			return
		}
	}
}

// Has reports whether a chunk is built.
func (s *Streamer[T]) Has(at Coord) bool {
	_, ok := s.built[at]
	return ok
}

// Chunks yields the built chunks, nearest first, whatever order they were built in.
func (s *Streamer[T]) Chunks() iter.Seq2[Coord, T] {
	return func(yield func(Coord, T) bool) {
		for _, n := range neighbours {
			at := Coord{s.focus.X + n.X, s.focus.Z + n.Z}
			if chunk, ok := s.built[at]; ok && !yield(at, chunk) {
				return
			}
		}
	}
}

// Shared returns build made to run once for each chunk, so that all the runs of
// a game with a bounded world can share its chunks. They must never be changed.
func Shared[T any](build func(Coord) T) func(Coord) T {
	var chunks sync.Map
	return func(at Coord) T {
		once, ok := chunks.Load(at)
		if !ok {
			once, _ = chunks.LoadOrStore(at, sync.OnceValue(func() T { return build(at) }))
		}
		return once.(func() T)()
	}
}
