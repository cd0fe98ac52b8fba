package platformer

// A Camera is the top left corner of what is on the screen. Keep it in the sim:
// eased by ticks and not by frames, it is in the same place on every machine.
type Camera struct{ Track }

// A Rig says how a camera follows its target.
type Rig struct {
	View   Vec  // the size of the screen
	Anchor Vec  // where on the screen the target belongs
	Slack  Vec  // how far it may stray from there before the camera moves
	Ease   int  // a tick closes one part in this many of the gap; 0 closes it all
	World  Rect // the screen stays inside, or at the top left of a smaller world
}

// Cut puts the camera on a target at once, with no slide between ticks.
func (c *Camera) Cut(r Rig, target Vec) {
	c.Track = Still(r.Confine(Vec{target.X - r.Anchor.X, target.Y - r.Anchor.Y}))
}

// Follow plays a tick of easing towards a target.
func (c *Camera) Follow(r Rig, target Vec) {
	c.Rest()
	goal := r.Confine(Vec{
		Approach(target.X-r.Anchor.X, c.Pos.X, r.Slack.X),
		Approach(target.Y-r.Anchor.Y, c.Pos.Y, r.Slack.Y),
	})
	c.Pos = Vec{r.ease(c.Pos.X, goal.X), r.ease(c.Pos.Y, goal.Y)}
}

// ease rounds its step up, so that the camera does arrive.
func (r Rig) ease(from, to int) int {
	parts := max(1, r.Ease)
	return Approach(from, to, (max(to-from, from-to)+parts-1)/parts)
}

// Confine returns the nearest place to p that the camera may be.
func (r Rig) Confine(p Vec) Vec {
	return Vec{
		max(r.World.Left, min(p.X, r.World.Right-r.View.X)),
		max(r.World.Top, min(p.Y, r.World.Bottom-r.View.Y)),
	}
}
