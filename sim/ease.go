package sim

// Smoothstep eases t in and out, gently. Like every easing function here, it
// clamps t between 0 and 1, and goes from exactly 0 to exactly 1.
func Smoothstep[F Float](t F) F {
	t = Clamp(t, 0, 1)
	return F(t * t * (3 - F(2*t))) //nolint:unconvert // rounds, so it cannot be fused
}

// EaseIn starts slowly, on a cubic curve.
func EaseIn[F Float](t F) F {
	t = Clamp(t, 0, 1)
	return F(t * t * t) //nolint:unconvert // rounds, so it cannot be fused
}

// EaseOut ends slowly, on a cubic curve.
func EaseOut[F Float](t F) F { return 1 - EaseIn(1-Clamp(t, 0, 1)) }

// EaseInOut starts and ends slowly, on a cubic curve.
func EaseInOut[F Float](t F) F {
	t = Clamp(t, 0, 1)
	if t < 0.5 {
		return F(4 * EaseIn(t)) //nolint:unconvert // rounds, so it cannot be fused
	}
	return 1 - F(4*EaseIn(1-t)) //nolint:unconvert // rounds, so it cannot be fused
}

// EaseOutBack overshoots by about a tenth, and comes back.
func EaseOutBack[F Float](t F) F {
	const pull = 1.75
	u := Clamp(t, 0, 1) - 1
	return 1 + F(u*u*(F((pull+1)*u)+pull)) //nolint:unconvert // rounds, so it cannot be fused
}
