package sim_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/tickshot/tickshot/sim"
)

type boat struct {
	X    float32
	name string
}

type node struct {
	ID   int
	Next *node
}

type world struct {
	Player struct {
		HP, MaxHP int
		wood      uint8
		Speed     float32
	}
	Boats  []boat
	Stock  map[string]int
	Ring   *node
	Nobody *boat
	Tiles  []int16
	Held   any
	Clock  sim.Clock
	Rand   sim.Rand
	Cache  func() `sim:"-"`
	Gold   int    `sim:"coins"`
	Alive  bool
}

func newWorld() *world {
	w := &world{
		Boats: []boat{{1.5, "Gull"}, {-2, "Tern"}},
		Stock: map[string]int{"fish": 4, "rope": 1, "salt": 9},
		Ring:  &node{ID: 1, Next: &node{ID: 2}},
		Tiles: make([]int16, 5000), // long enough to be hashed in chunks
		Held:  7,
		Clock: sim.NewClock(sim.ClockOptions{Start: sim.At(2, 6, 0)}),
		Rand:  sim.NewRand(7),
		Gold:  12,
		Alive: true,
	}
	w.Player.HP, w.Player.MaxHP, w.Player.wood, w.Player.Speed = 8, 10, 3, 0.1
	w.Ring.Next.Next = w.Ring
	return w
}

func hash(t testing.TB, v any) sim.State {
	t.Helper()
	s, err := sim.Hash(v)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func names(s sim.State) string {
	var all []string
	for _, f := range s.Fields {
		all = append(all, f.Name)
	}
	return strings.Join(all, " ")
}

// Every golden result line holds such a hash, so a change here breaks them all.
func TestHashIsFrozen(t *testing.T) {
	s := hash(t, newWorld())
	if got, want := fmt.Sprintf("%016x", s.Hash), "49e55cb7352eae7f"; got != want {
		t.Errorf("hash = %s, want %s", got, want)
	}
	const want = "alive boats clock.carry clock.now clock.paused clock.rate clock.scale coins held nobody " +
		"player.hp player.maxHP player.speed player.wood rand.state ring.id ring.next stock tiles"
	if got := names(s); got != want {
		t.Errorf("fields = %s\nwant %s", got, want)
	}
}

func TestAChangeShowsInItsFieldAlone(t *testing.T) {
	before := hash(t, newWorld())
	for _, c := range []struct {
		field  string
		change func(w *world)
	}{
		{"player.hp", func(w *world) { w.Player.HP-- }},
		{"player.wood", func(w *world) { w.Player.wood++ }},
		{"player.speed", func(w *world) { w.Player.Speed = math.Nextafter32(0.1, 1) }},
		{"boats", func(w *world) { w.Boats[1].name = "Turn" }},
		{"boats", func(w *world) { slices.Reverse(w.Boats) }},
		{"stock", func(w *world) { w.Stock["fish"], w.Stock["rope"] = 1, 4 }},
		{"ring.next", func(w *world) { w.Ring.Next.ID++ }},
		{"ring.next", func(w *world) { w.Ring.Next.Next = w.Ring.Next }},
		{"tiles", func(w *world) { w.Tiles[0]++ }},
		{"tiles", func(w *world) { w.Tiles[4999]++ }},
		{"held", func(w *world) { w.Held = "7" }},
		{"clock.paused", func(w *world) { w.Clock.Pause() }},
		{"rand.state", func(w *world) { w.Rand.Uint64() }},
		{"coins", func(w *world) { w.Gold++ }},
		{"alive", func(w *world) { w.Alive = false }},
		{"", func(w *world) { w.Cache = func() {} }},
	} {
		w := newWorld()
		c.change(w)
		after := hash(t, w)
		var changed []string
		for i, f := range after.Fields {
			if f != before.Fields[i] {
				changed = append(changed, f.Name)
			}
		}
		if got := strings.Join(changed, " "); got != c.field || (after.Hash == before.Hash) != (got == "") {
			t.Errorf("changed fields %q, want %q; hash %x -> %x", got, c.field, before.Hash, after.Hash)
		}
	}
}

type box[T any] struct{ V T }

func boxed[T any](v T) any { return box[T]{v} }

func TestHashRules(t *testing.T) {
	shared, instant := &boat{name: "Gull"}, time.Unix(1e9, 5)
	for _, c := range []struct {
		name  string
		a, b  any
		equal bool
	}{
		{"integer widths", boxed(int8(-3)), boxed(int64(-3)), true},
		{"integer widths in slices", boxed([]uint8{1, 200}), boxed([]int{1, 200}), true},
		{"integer widths in interfaces", boxed[any](int32(5)), boxed[any](5), true},
		{"NaNs", boxed(math.NaN()), boxed(math.Float64frombits(0xfff8_0000_0000_1234)), true},
		{"nil slice", boxed([]string(nil)), boxed([]string{}), true},
		{"nil map", boxed(map[int]int(nil)), boxed(map[int]int{}), true},
		{"spare capacity", boxed([]int{1, 2, 3}[:2]), boxed([]int{1, 2}), true},
		{"shared pointers", boxed([]*boat{shared, shared}), boxed([]*boat{{name: "Gull"}, {name: "Gull"}}), true},
		{"field order", boxed([]struct{ A, B int }{{1, 2}}), boxed([]struct{ B, A int }{{2, 1}}), true},
		{"renamed with a tag", struct{ Old int }{1}, struct {
			New int `sim:"old"`
		}{1}, true},
		{"embedded fields", struct{ boat }{*shared}, *shared, true},
		{"time zones", boxed(instant.UTC()), boxed(instant.In(time.FixedZone("east", 3600))), true},
		{"zero clock", sim.Clock{}, sim.NewClock(sim.ClockOptions{}), true},
		{"renamed", struct{ Old int }{1}, struct{ New int }{1}, false},
		{"string boundaries", boxed([]string{"ab", "c"}), boxed([]string{"a", "bc"}), false},
		{"slice boundaries", boxed([][]int{{1}, {}}), boxed([][]int{{}, {1}}), false},
		{"nil pointer", boxed((*int)(nil)), boxed(new(int)), false},
		{"type in an interface", boxed[any](struct{ boat }{}), boxed[any](boat{}), false},
	} {
		if got := hash(t, c.a).Hash == hash(t, c.b).Hash; got != c.equal {
			t.Errorf("%s: equal = %v, want %v", c.name, got, c.equal)
		}
	}
}

func TestMapOrderNeverShows(t *testing.T) {
	build := func() any {
		byName, byPointer, byNaN := map[string]*node{}, map[*node]int{}, map[float64]int{}
		ring := newWorld().Ring
		for i := range 40 {
			byName[fmt.Sprint(i)] = &node{i, ring}
			byPointer[&node{i % 3, ring}] = i
			byNaN[math.NaN()] = i
			ring = ring.Next
		}
		return []any{byName, byPointer, byNaN}
	}
	want := hash(t, build()).Hash
	for range 30 {
		if got := hash(t, build()).Hash; got != want {
			t.Fatalf("equal maps hash as %x and %x", got, want)
		}
	}
}

func TestUnhashableFieldIsNamed(t *testing.T) {
	type actor struct{ onHit func() }
	loop := []any{nil}
	loop[0] = loop
	for want, v := range map[string]any{
		"field player.onHit: it is a function":  struct{ Player actor }{actor{onHit: func() {}}},
		"field crew.0.onHit: it is a function":  struct{ Crew []actor }{[]actor{{}}},
		"field jobs.fish: it is a channel":      struct{ Jobs map[string]chan int }{map[string]chan int{"fish": nil}},
		"field v: it is an address (uintptr)":   boxed(uintptr(1)),
		"field v: it is an address (unsafe.Poi": boxed(unsafe.Pointer(nil)),
		"levels deep":                           boxed(loop),
	} {
		_, err := sim.Hash(v)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `sim:"-"`) {
			t.Errorf("error = %v, want %q and the mend", err, want)
		}
	}
}

type terrain struct {
	edits  int
	render func()
}

func (g *terrain) HashValue() any { return struct{ Version int }{g.edits} }

func TestHasher(t *testing.T) {
	own := struct{ Land terrain }{terrain{edits: 3, render: func() {}}}
	s := hash(t, own)
	if want := hash(t, struct{ Land struct{ Version int } }{struct{ Version int }{3}}); s.Hash != want.Hash {
		t.Errorf("fields %s do not hash as their stand-in", names(s))
	}
	for _, path := range []string{"land.version", "land.edits"} {
		if got, err := sim.Lookup(own, path); got != int64(3) {
			t.Errorf("Lookup(%s) = %v, %v", path, got, err)
		}
	}
	embeds := struct {
		terrain
		Score int
	}{}
	if got := names(hash(t, &embeds)); got != "score terrain.version" {
		t.Errorf("embedding a Hasher leaves the fields %s", got)
	}
}

func TestLookup(t *testing.T) {
	w := newWorld()
	for path, want := range map[string]any{
		"player.hp": int64(8), "PLAYER.maxhp": int64(10), "player.wood": uint64(3), "player.speed": 0.1,
		"boats": int64(2), "boats.1.name": "Tern", "stock.fish": int64(4), "ring.next.next.id": int64(1),
		"held": int64(7), "coins": int64(12), "alive": true, "clock.now": int64(sim.At(2, 6, 0)),
	} {
		if got, err := sim.Lookup(w, path); got != want {
			t.Errorf("Lookup(%s) = %#v, %v; want %#v", path, got, err, want)
		}
	}
	for path, want := range map[string]string{
		"plyer.hp":    `unknown field "plyer.hp" (did you mean "player.hp"?)`,
		"stock.fsh":   `unknown key "stock.fsh" (did you mean "stock.fish"?)`,
		"stock.amber": `(stock has fish, rope, salt)`,
		"boats.2.x":   `its length is 2`,
		"boats[0].x":  `write boats.0, not boats[0]`,
		"nobody.x":    `nobody is nil`,
		"player":      `player is a struct, not a value (player has hp, maxHP, wood, speed)`,
		"alive.x":     `alive has the type bool`,
	} {
		if _, err := sim.Lookup(w, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Lookup(%s): error = %v, want %q", path, err, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	got := sim.Describe(newWorld())
	for _, want := range []string{"player.hp=8", `name:"Gull"`, "stock={fish:4 rope:1 salt:9}", "...5000 in all", "nobody=nil"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s\nlacks %s", got, want)
		}
	}
	if got := sim.Describe(boxed(strings.Repeat("long ", 1000))); len(got) > 100 {
		t.Errorf("a long string takes %d bytes", len(got))
	}
}

func BenchmarkHash(b *testing.B) {
	props := boxed(make([]struct {
		X, Y float32
		Used bool
	}, 10_000))
	for b.Loop() {
		hash(b, props)
	}
}
