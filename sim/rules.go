package sim

// Rules is the version of the values that [Hash], [Rand] and the exact maths
// give. While it stays the same, so do they, on every machine.
const Rules = 1
