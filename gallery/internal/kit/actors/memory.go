package actors

import "github.com/tickshot/tickshot/sim"

// Memory is what an actor knows.
type Memory struct {
	Home  Spot
	Goal  Spot // where it is wandering to
	Rest  int  // ticks before it picks another goal
	Seen  Spot // where it last noticed something
	Fresh int  // ticks before it forgets that
}

// Notice remembers a spot for so many ticks.
func (m *Memory) Notice(at Spot, ticks int) { m.Seen, m.Fresh = at, ticks }

// Forget drops what was last noticed.
func (m *Memory) Forget() { m.Fresh = 0 }

// Recall returns the spot last noticed, unless it has been forgotten.
func (m *Memory) Recall() (Spot, bool) { return m.Seen, m.Fresh > 0 }

// Wander returns this tick's step of an idle life: to somewhere within a range
// of home along each axis, a pause, and on again.
func (a *Actor) Wander(r *sim.Rand, roam, speed float32) Spot {
	m := &a.Memory
	if m.Rest--; m.Rest <= 0 {
		m.Goal = m.Home.Plus(Spot{r.Range(-1, 1), r.Range(-1, 1)}, roam)
		m.Rest = 120 + r.IntN(180)
	}
	if a.At.Within(speed, m.Goal) {
		return Spot{}
	}
	return a.At.To(m.Goal).Capped(speed)
}
