// Package products gives a product to each function of sim and raster that adds
// to what it is given, and adds to what each returns. It has no a*b + c of its own.
package products

import (
	"image/color"

	"github.com/tickshot/tickshot/raster"
	"github.com/tickshot/tickshot/sim"
)

// Calls are separate functions, so that no product is shared between two of them.
var Calls = []any{
	func(a, b, c float32) float32 { return sim.Lerp(a*b, b*c, a*c) + c },
	func(a, b, c float64) float64 { return sim.Lerp(a*b, b*c, a*c) + c },
	func(a, b float32) float32 { return sim.Smoothstep(a*b) + b },
	func(a, b float32) float32 { return sim.EaseIn(a*b) + b },
	func(a, b float32) float32 { return sim.EaseOut(a*b) + b },
	func(a, b float32) float32 { return sim.EaseInOut(a*b) + b },
	func(a, b float32) float32 { return sim.EaseOutBack(a*b) + b },
	func(a, b float64) float64 { return sim.Sin(a*b) + sim.Cos(a*a) + sim.Tan(b*b) },
	func(a, b float64) float64 { return sim.Asin(a*b) + sim.Acos(a*a) + sim.Atan2(b*b, a) },
	func(a, b float64) float64 { return sim.Exp(a*b) + sim.Log(a*a) + sim.Pow(b*b, a) },
	func(a, b float64) float64 { return sim.Sqrt(a*b) + sim.Hypot(a*a, b*b) },
	func(a, b float64) float64 { return sim.WrapAngle(a*b) + b },
	func(a, b float64) float64 { return sim.Clamp(a*b, 0, 1) + b },
	func(r *sim.Rand, a, b float32) float32 { return r.Range(a*b, a*a) + r.Float32() },
	func(r *sim.Rand, t sim.Time) float64 { return r.Float64() + t.Hours() },

	func(v, w raster.Vec3) raster.Vec3 { return times(v, w).Add(times(v, v)) },
	func(v, w raster.Vec3) raster.Vec3 { return times(v, w).Sub(times(v, v)) },
	func(v, w raster.Vec3) raster.Vec3 { return times(v, w).Lerp(times(v, v), w.X) },
	func(v, w raster.Vec3) float32 {
		return v.Scale(w.X).X + v.Cross(w).Y + v.Dot(w) + v.Length() + v.Unit().X
	},
	func(v, w raster.Vec3) raster.Vec3 { return raster.At(times(v, w)).Apply(w) },
	func(v, w raster.Vec3) raster.Matrix { return raster.At(times(v, w)).Translate(w).Scale(v).RotateX(w.X) },

	func(p, q raster.Point) raster.Box { return box(p, q).Inset(p.X * p.Y) },
	func(p, q raster.Point) raster.Point { return box(p, q).Center() },
	func(p, q raster.Point, cam raster.Camera, v, w raster.Vec3) (raster.Point, bool) {
		return cam.Project(times(v, w), box(p, q))
	},
	func(c color.NRGBA, a, b float32) color.NRGBA { return raster.Mix(raster.Alpha(c, a*b), c, a*a) },

	func(c *raster.Canvas, a, b float32) { c.Circle(a*b, a*a, b*b, raster.Paint{}) },
	func(c *raster.Canvas, a, b float32) { c.Rect(a*b, a*a, b*b, b, nil) },
	func(c *raster.Canvas, a, b float32) { c.Translate(a*b, a*a); c.Scale(b*b, b); c.Rotate(a * 3) },
	func(c *raster.Canvas, a, b float32) { c.Text("", a*b, a*a, raster.TextStyle{}) },
	func(c *raster.Canvas, p, q raster.Point) { c.FillBox(box(p, q), raster.Paint{}) },
	func(c *raster.Canvas, p, q raster.Point) { c.RoundBox(box(p, q), p.X*p.Y, raster.Paint{}) },
	func(c *raster.Canvas, p, q raster.Point) { c.Ellipse(box(p, q), raster.Paint{}) },
	func(c *raster.Canvas, p, q raster.Point) { c.Clip(box(p, q)) },
	func(c *raster.Canvas, p, q raster.Point) { c.Control("", box(p, q)) },
	func(c *raster.Canvas, p, q raster.Point) { c.Sprite(raster.Sprite{}, box(p, q)) },
	func(c *raster.Canvas, p, q raster.Point) { c.Image(nil, box(p, q)) },
	func(c *raster.Canvas, p, q raster.Point) { c.TileMap(raster.TileMap{}, box(p, q)) },
	func(path *raster.Path, a, b float32) { path.Arc(a*b, a*a, b*b, a*3, b*3) },
	func(path *raster.Path, p, q raster.Point) { path.Box(box(p, q)) },
	func(path *raster.Path, p, q raster.Point) { path.RoundBox(box(p, q), p.X*p.Y) },
	func(path *raster.Path, p, q raster.Point) { path.Ellipse(box(p, q)) },
}

func times(v, w raster.Vec3) raster.Vec3 { return raster.V3(v.X*w.X, v.Y*w.Y, v.Z*w.Z) }

func box(p, q raster.Point) raster.Box {
	return raster.Box{X: p.X * q.X, Y: p.Y * q.Y, W: p.X * q.Y, H: p.Y * q.X}
}
