package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickshot/tickshot/internal/dev/twins"
)

// BenchmarkTwins works on one span of 128 pixels.
func BenchmarkTwins(b *testing.B) {
	r := rand.New(rand.NewPCG(5, 5))
	texture, colors, memory := randomTexture(r), make([]uint32, RegisterSize), make([]uint32, 4*RegisterSize)
	for i := range colors {
		colors[i] = r.Uint32()
	}
	for i := range memory {
		memory[i] = math.Float32bits(6 * r.Float32())
	}
	spans, across := []Span{{N: Lanes}}, Plane{DX: 0.05}
	measure := func(name string, kernel func()) { twins.Benchmark(b, name, &SIMD, func() func() { return kernel }) }
	run := func(name string, ops ...Op) {
		register := func(i int) Register { return Register{uint32(4 * RegisterSize * i), 4 * Chunk} }
		var code []Instruction
		for _, op := range ops {
			code = append(code, Instruction{Op: op, Dst: register(0), A: register(1), B: register(2), C: register(3)})
		}
		textures := &[4]Texture{texture}
		measure("Run,"+name, func() { Run(code, memory, textures, Lanes) })
	}
	paint := func(name string, source Source, tinted bool) {
		brush := &Brush{
			Source: source, Tinted: tinted, Color: 0x80402010, Tint: [4]float32{1, 0.5, 0.5, 1}, Rows: colors,
			U: across, V: across, Texture: texture, Blender: NewBlender(Over),
		}
		measure("Paint,"+name, func() { Paint(memory, brush, spans) })
	}
	run("arithmetic", Add, Mul, MulAdd, Max, Less, Select)
	run("functions", Sine, Exp2, Log2)
	run("texels", Texel, Channel, Level)
	paint("color", FromColor, false)
	paint("rows", FromRows, false)
	paint("nearest,tinted", FromNearest, true)
	paint("linear", FromLinear, false)
	glyph := &Brush{Source: FromRows, Tinted: true, Tint: [4]float32{1, 0.5, 0.5, 1}, Rows: colors, Blender: NewBlender(Over)}
	measure("PaintBlock", func() { PaintBlock(memory, glyph, &Block{ToStride: 32, FromStride: 12, Width: 12, Height: 8}) })
	inputs, masks := []Input{{Plane: across}}, make([]uint32, Lanes)
	measure("Interpolate", func() { Interpolate(memory, inputs, spans) })
	measure("Any", func() { Any(masks, Lanes) })
}
