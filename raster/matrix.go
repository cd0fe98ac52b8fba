package raster

import (
	"github.com/tickshot/tickshot/internal/display"
	"github.com/tickshot/tickshot/sim"
)

// A Matrix places a model in the world: three rows of an affine transform.
// Each method works in the model's own space, as a canvas's transforms do, so
// At(p).RotateY(a).Scale(s) scales a model, turns it, and puts it at p.
type Matrix [3][4]float32

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return At(Vec3{}) }

// At returns the matrix that puts a model's origin at p.
func At(p Vec3) Matrix { return Matrix{{1, 0, 0, p.X}, {0, 1, 0, p.Y}, {0, 0, 1, p.Z}} }

// Mul returns the matrix that applies n and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	return Matrix((*display.Matrix)(&m).Mul((*display.Matrix)(&n)))
}

// Apply transforms a point.
func (m Matrix) Apply(p Vec3) Vec3 {
	q := (*display.Matrix)(&m).Apply(p.array())
	return Vec3{q[0], q[1], q[2]}
}

// Translate moves the model.
func (m Matrix) Translate(by Vec3) Matrix { return m.Mul(At(by)) }

// Scale stretches the model along each of its axes.
func (m Matrix) Scale(by Vec3) Matrix {
	return m.Mul(Matrix{{by.X, 0, 0, 0}, {0, by.Y, 0, 0}, {0, 0, by.Z, 0}})
}

// RotateX turns the model's y axis towards its z axis.
func (m Matrix) RotateX(angle float32) Matrix { return m.rotate(1, 2, angle) }

// RotateY turns the model's z axis towards its x axis.
func (m Matrix) RotateY(angle float32) Matrix { return m.rotate(2, 0, angle) }

// RotateZ turns the model's x axis towards its y axis.
func (m Matrix) RotateZ(angle float32) Matrix { return m.rotate(0, 1, angle) }

func (m Matrix) rotate(from, to int, angle float32) Matrix {
	sin, cos := sim.Sin(angle), sim.Cos(angle)
	for i := range m {
		a, b := m[i][from], m[i][to]
		m[i][from], m[i][to] = float32(a*cos)+float32(b*sin), float32(b*cos)-float32(a*sin)
	}
	return m
}
