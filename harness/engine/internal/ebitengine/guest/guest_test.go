package guest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/big"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

type (
	body  struct{ X, y float32 }
	actor struct {
		*body
		name   string
		target *actor
	}
	game struct {
		player *actor
		scene  any
		bag    map[string]int
		tiles  map[image.Point]bool
		trail  []float64
		lock   sync.Mutex
		draw   func()
	}
	// Game has the hook, as the manual shows it.
	Game struct {
		*game
		world map[string]int
	}
	Hero struct{}
)

func (*Hero) Draw() {}

func (g *Game) Tickshot() (state any, screen string, subjects map[string]any) {
	return g.world, "play", map[string]any{"hero": (*Hero).Draw}
}

func sessionOf(hook bool) *Session {
	player := &actor{body: &body{0.1, 2}, name: "Ada"}
	player.target = player
	g := &game{player: player, bag: map[string]int{"a.b": 1, "Key": 2}, tiles: map[image.Point]bool{{1, 2}: true}, trail: []float64{1, math.Inf(1)}, scene: nil, lock: sync.Mutex{}, draw: func() {}}
	s := &Session{Game: g, ownFields: !hook}
	if s.sites = newSites("github.com/tickshot/tickshot"); hook {
		s.Game = &Game{g, map[string]int{"lives": 3}}
	}
	return s
}

func asJSON(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func TestLookup(t *testing.T) {
	for path, want := range map[string]string{
		"player.x":                  `{"value":0.1}`,
		"player.body.Y":             `{"value":2}`,
		"player.target.target.name": `{"value":"Ada"}`,
		"bag.key":                   `{"value":2}`,
		"trail":                     `{"value":2}`,
		"trail.1":                   `{"value":"+Inf"}`,
		"trail.2":                   "trail has a length of 2",
		"scene.level":               "scene is nil",
		"player":                    "player is a struct, not a value (it has body, name, target)",
		"player.nmae":               `unknown field \"player.nmae\" (player has body, name, target, X, y)`,
		"draw":                      "draw is a func(), which has no value",
	} {
		if got := asJSON(sessionOf(false).lookup(path)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestTimesAndBigNumbersAreTexts(t *testing.T) {
	noon := time.Date(2024, 1, 1, 13, 0, 0, 5, time.FixedZone("", 3600))
	now := time.Now()
	s := &Session{Game: &struct {
		due   map[string]time.Time
		now   time.Time
		gold  *big.Int
		share big.Rat
	}{map[string]time.Time{"egg": noon}, now, big.NewInt(-12), *big.NewRat(1, 3)}}
	for path, want := range map[string]string{"due.egg": "2024-01-01T12:00:00.000000005Z", "now": now.UTC().Format(time.RFC3339Nano), "gold": "-12", "share": "1/3"} {
		if got := s.lookup(path); got["value"] != want {
			t.Errorf("%s: got %v, want %s", path, got, want)
		}
	}
}

func TestChildren(t *testing.T) {
	for path, want := range map[string]string{
		"": `{"children":[{"kind":"guest.actor","name":"player","opens":true},{"kind":"interface {}","name":"scene"},` +
			`{"kind":"map[string]int","name":"bag","opens":true,"value":2},{"kind":"map[image.Point]bool","name":"tiles","opens":true,"value":1},` +
			`{"kind":"[]float64","name":"trail","opens":true,"value":2},{"kind":"sync.Mutex","name":"lock","opens":false}],"more":0}`,
		"bag":      `{"children":[{"kind":"int","name":"Key","opens":false,"value":2}],"more":0}`,
		"player.x": `{"children":[],"more":0}`,
		"scene":    `{"missing":"scene is nil, so \"scene\" has no value"}`,
	} {
		if got := asJSON(sessionOf(false).children(path)); got != want {
			t.Errorf("%q: got %s, want %s", path, got, want)
		}
	}
	if got := (&Session{Game: make([]byte, 520)}).children(""); len(got["children"].([]reply)) != 500 || got["more"] != 20 {
		t.Errorf("a long list leaves out %v", got["more"])
	}
}

func TestState(t *testing.T) {
	const own = `{"state":{"bag":{"Key":2,"a_b":1},"player":{"body":{"X":0.1,"y":2},"name":"Ada"},"tiles":{"{1 2}":true},"trail":[1,"+Inf"]}}`
	if got := asJSON(sessionOf(false).state()); got != own {
		t.Errorf("got %s, want %s", got, own)
	}
	s := sessionOf(true)
	if got := asJSON([]any{s.state(), s.lookup("lives"), s.lookup("player.name")}); got != `[{"screen":"play","state":{"lives":3}},{"value":3},{"value":"Ada"}]` {
		t.Errorf("with a hook, got %s", got)
	}
}

type choosing struct{ state any }

func (c choosing) Tickshot() (any, string, map[string]any) { return c.state, "", nil }

func TestAChosenStateIsWhole(t *testing.T) {
	a, b, lives := &body{X: 1}, &body{X: 2}, new(3)
	chain := &actor{}
	for range deepest {
		chain = &actor{target: chain}
	}
	for want, state := range map[string]any{
		`{"[1 2]":7}`:                       map[[2]int]int{{1, 2}: 7},
		`{"[0]":[{"X":1,"y":0},7]}`:         map[*body]int{a: 7},
		`{"[0]":[{"X":2,"y":0},7]}`:         map[any]int{*b: 7},
		`{"a":null,"a_b":1,"a_b_":2}`:       map[string]any{"a": nil, "a.b": 1, "a_b": 2},
		`{"X":2,"y":0},"@1",3,3,"(1+2i)"]}`: []any{a, b, b, lives, lives, 1 + 2i},
		"nests more than 60 deep":           chain,
	} {
		if got := asJSON((&Session{Game: choosing{state}}).state()); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

func TestAStateThatComesLateIsRefused(t *testing.T) {
	s := &Session{Game: choosing{}}
	s.hello()
	if s.Game = (choosing{1}); s.state()["error"] == nil {
		t.Error("it would have failed no check")
	}
	s = &Session{Game: choosing{1}}
	s.hello()
	if s.Game = (choosing{}); asJSON(s.state()) != `{"state":{"state":null}}` {
		t.Errorf("a state that has gone is %s", asJSON(s.state()))
	}
}

func TestTicksAreEvenUnlessTheGameSleeps(t *testing.T) {
	var c tickClock
	start := time.Unix(0, 0)
	now := start
	for range 61 {
		now = now.Add(c.next(now, 60))
	}
	if now.Sub(start) != time.Second {
		t.Errorf("60 ticks took %v", now.Sub(start))
	}
	now = now.Add(time.Minute)
	if late, next := c.next(now, 60), c.next(now, 20); late != 0 || next != 50*time.Millisecond {
		t.Errorf("after a sleep come %v and %v", late, next)
	}
}

func TestSoundAdvancesAndEnds(t *testing.T) {
	var s Speakers
	const rate = 1000
	stream := bytes.NewReader(make([]byte, rate*frameBytes/4))
	p := s.NewPlayer(stream, rate)
	p.Play()
	s.advance(p.since.Add(100 * time.Millisecond))
	if left := stream.Len() / frameBytes; left != 150 || !p.IsPlaying() {
		t.Errorf("after 100 ms, %d are left, and playing is %v", left, p.IsPlaying())
	}
	p.Pause()
	if s.advance(p.since.Add(time.Hour)); stream.Len() == 0 {
		t.Error("it played while it was paused")
	}
	p.Play()
	if s.advance(p.since.Add(151 * time.Millisecond)); p.IsPlaying() || p.Err() != nil || len(s.playing) > 0 {
		t.Errorf("past its end, playing is %v and the error %v", p.IsPlaying(), p.Err())
	}
}

func TestSiteIsTheGamesInnermostCall(t *testing.T) {
	const engine, library, own = enginePath + ".(*Image).DrawImage", "example.com/ui.(*Button).Render", "example.com/moth/actors.(*Player).Draw"
	for want, functions := range map[string][]string{
		"(*Player).Draw, f.go:2":   {engine, library, own, "main.(*game).Draw"},
		"(*Button).Render, f.go:1": {engine, library, "example.com/ui.Draw"},
		"":                         {engine, enginePath + "/internal/mipmap.(*Mipmap).level", engine, own},
	} {
		var frames []runtime.Frame
		for line, function := range functions {
			frames = append(frames, runtime.Frame{Function: function, File: "a/f.go", Line: line})
		}
		if s := newSites("example.com/moth"); s.describe(frames).name != want {
			t.Errorf("got %q, want %q", s.describe(frames).name, want)
		}
	}
}

func TestPlaceOfAHang(t *testing.T) {
	stack := "goroutine %d [sleep]:\ntime.Sleep(0x1)\n\ttime/t.go:1 +0x1\nmain.(*game).wait(0x2, {0x3})\n\tmoth/%s.go:41 +0x2\n\n"
	if place, _ := sessionOf(false).placeOf(fmt.Sprintf(stack+stack, 12, "other", 1, "game"), 1); place != "moth/game.go:41" {
		t.Errorf("got %q", place)
	}
}
