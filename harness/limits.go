package harness

// Limits are what the checks that need no golden ask of every shot. Start from
// [DefaultLimits]: a size or a contrast of zero asks for nothing. docs/checks.md
// describes each check.
type Limits struct {
	_ struct{} // so that it is built with field names, and can grow

	// TouchTextPoints is the smallest text on a pass with Touch, and TextPoints
	// the smallest on any other.
	TouchTextPoints, TextPoints float32
	// Contrast is the least ratio, from 1 to 21, between a text and what lies
	// behind it. LargeContrast takes its place from LargeTextPoints upwards.
	Contrast, LargeContrast, LargeTextPoints float32
	// CoveredPercent is how much of a text's ink later drawing may change.
	CoveredPercent float32
	// TargetPoints is the least width and height of a control on a pass with Touch.
	TargetPoints float32
	// SubjectPixels is the least that must be seen of a subject that a shot names.
	SubjectPixels int
}

// DefaultLimits returns the limits of a game that sets none.
func DefaultLimits() Limits {
	return Limits{
		TouchTextPoints: 11, TextPoints: 9,
		Contrast: 4.5, LargeContrast: 3, LargeTextPoints: 18,
		TargetPoints: 44, SubjectPixels: 1,
	}
}
