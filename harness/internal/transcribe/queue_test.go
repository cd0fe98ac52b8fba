package transcribe

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/harness/internal/testgame"
	"github.com/tickshot/tickshot/sim"
)

func next(q *Queue) sim.Intent {
	return q.Next(func() ([]sim.Control, error) { return new(testgame.Dot).Controls(), nil })
}

func TestQueueKeepsEveryChangeInOrder(t *testing.T) {
	var q Queue
	for range 2 {
		q.Hold("jump", true)
		q.Hold("jump", true)
		q.Hold("jump", false)
	}
	q.Type("a")
	q.Type("b")
	q.Click("continue") // disabled
	q.Click("start")
	q.Click("buy-axe")
	q.Move(3.4, 4.6, 0)
	q.Button(true)
	q.Hold("right", true)
	q.ReleaseAll()
	q.Move(float32(math.NaN()), 1, 0)
	var got []string
	for range 9 {
		in := next(&q)
		got = append(got, fmt.Sprintf("%v %v %q %v,%v %v", in.Held, in.Activate, in.Typed, in.PointerX, in.PointerY, in.PointerDown))
	}
	const want = `[jump] [] "" 0,0 false
[] [] "" 0,0 false
[jump] [] "" 0,0 false
[] [] "ab" 0,0 false
[] [start] "" 0,0 false
[] [buy-axe] "" 0,0 false
[right] [] "" 3,5 true
[] [] "" 3,5 false
[] [] "" 3,5 false`
	if got := strings.Join(got, "\n"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestQueueThinsThePointer(t *testing.T) {
	for down, want := range map[bool]int{false: 4, true: 22} {
		var q Queue
		q.Button(down)
		places := map[float32]bool{}
		var last sim.Intent
		for tick := range 90 {
			q.Move(float32(min(tick, 63))/10+0.1234, 0, 0.01)
			if last = next(&q); last.PointerX != 0 {
				places[last.PointerX] = true
			}
		}
		if len(places) > want || len(places) < want-1 || last.PointerX != 6.42 {
			t.Errorf("down %v: %d places, ending at %v", down, len(places), last.PointerX)
		}
	}
}
