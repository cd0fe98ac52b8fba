package look

import "github.com/tickshot/tickshot/raster"

// Shadow returns the matrix that flattens the model placed by m on to the
// ground at its foot, away from a light. The ground rises by slopeX and slopeZ
// for each unit along those axes. Draw the model with it, unlit and blended.
func Shadow(m raster.Matrix, toLight raster.Vec3, slopeX, slopeZ float32) raster.Matrix {
	const (
		lift      = 0.07 // clear of ground that is not quite flat
		thickness = 0.01 // keeps the matrix invertible
	)
	rise := max(toLight.Y, 0.75) // long shadows run into each other
	for col := range 3 {
		x := m[0][col] - float32(m[1][col]*toLight.X/rise)
		z := m[2][col] - float32(m[1][col]*toLight.Z/rise)
		m[0][col], m[2][col] = x, z
		m[1][col] = raster.V3(x, m[1][col], z).Dot(raster.V3(slopeX, thickness, slopeZ))
	}
	m[1][3] += lift
	return m
}
