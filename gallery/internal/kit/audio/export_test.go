package audio

// Knee is the level above which the mix is squeezed.
const Knee = knee

// Started lists the effects that the mixer has played.
func (v *View) Started() (started []Effect) {
	for e, c := range v.mixer.clips {
		if c != nil && len(c.baked) > 0 {
			started = append(started, Effect(e))
		}
	}
	return started
}

// Seam returns the loop's jolt at its seam, and its greatest elsewhere.
func (v *View) Seam() (at, elsewhere float32) {
	lap := whole(v.mixer.loop)
	return jolt([]float32{lap[len(lap)-2], lap[len(lap)-1], lap[0], lap[1]}), jolt(lap)
}
