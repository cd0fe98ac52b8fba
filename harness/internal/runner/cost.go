package runner

import (
	"fmt"
	"time"
)

// Cost says where the time of one or more runs went.
type Cost struct {
	Boots, Ticks, Hashing, Frames, Comparing time.Duration

	BootCount int
	TickCount int64
	// FrameCount counts the frames that were turned into pixels.
	FrameCount int
}

// Add adds another cost to c.
func (c *Cost) Add(more Cost) {
	c.Boots += more.Boots
	c.Ticks += more.Ticks
	c.Hashing += more.Hashing
	c.Frames += more.Frames
	c.Comparing += more.Comparing
	c.BootCount += more.BootCount
	c.TickCount += more.TickCount
	c.FrameCount += more.FrameCount
}

func (c Cost) String() string {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	return fmt.Sprintf("boots %.1f ms (%d), ticks %.1f ms (%d), hashing %.1f ms, frames %.1f ms (%d), comparing %.1f ms",
		ms(c.Boots), c.BootCount, ms(c.Ticks), c.TickCount, ms(c.Hashing), ms(c.Frames), c.FrameCount, ms(c.Comparing))
}

// meter charges each moment to exactly one account.
type meter struct {
	account *time.Duration
	since   time.Time
}

// charge moves to an account, and returns a function that moves back.
func (m *meter) charge(account *time.Duration) (back func()) {
	outer := m.account
	m.moveTo(account)
	return func() { m.moveTo(outer) }
}

func (m *meter) moveTo(account *time.Duration) {
	now := time.Now()
	if m.account != nil {
		*m.account += now.Sub(m.since)
	}
	m.account, m.since = account, now
}
