package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// bothWays returns what the Go and the assembly make of copies of the same memory.
func bothWays(t *testing.T, memory []uint32, run func(memory []uint32)) (plain, vector []uint32) {
	t.Helper()
	if !SIMD {
		t.Skip("run this test on arm64, or amd64 with AVX2, without the purego tag")
	}
	plain, vector = slices.Clone(memory), slices.Clone(memory)
	run(vector)
	SIMD = false
	defer func() { SIMD = true }()
	run(plain)
	return plain, vector
}

func randomWords(r *rand.Rand, n int) []uint32 {
	odd := []float32{0, 1, -1, 0.5, -0.5, 1 << 31, -1 << 31, 1e-42, 127.5, float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN())}
	words := make([]uint32, n)
	for i := range words {
		words[i] = []uint32{r.Uint32(), uint32(r.IntN(70) - 35), math.Float32bits(odd[r.IntN(len(odd))]), math.Float32bits(float32(r.NormFloat64() * 9))}[r.IntN(4)]
	}
	return words
}

func randomTexture(r *rand.Rand) Texture {
	return Texture{Pixels: randomWords(r, 16*12), Stride: 16, Width: 7, Height: 9}
}

func TestEveryOpHasTheSameBitsInAssembly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	textures := &[4]Texture{randomTexture(r), randomTexture(r), randomTexture(r), randomTexture(r)}
	register := func(i int) Register { return Register{uint32(4 * RegisterSize * i), 4 * Chunk} }
	for op := range OpCount {
		for trial := range 100 {
			in := Instruction{Op: op, Arg: uint32(trial % 4), Dst: register(0), A: register(1), B: register(2), C: register(3)}
			if op == Channel || op == Level {
				in.Arg *= 8
			}
			if trial%3 == 0 {
				in.B.Step = 0
			}
			memory := randomWords(r, 4*RegisterSize)
			plain, vector := bothWays(t, memory, func(m []uint32) { Run([]Instruction{in}, m, textures, 1+trial) })
			// No shader can tell one NaN from another.
			arithmetic := op <= Sqrt
			for i := range plain {
				if x, y := math.Float32frombits(plain[i]), math.Float32frombits(vector[i]); plain[i] != vector[i] && (!arithmetic || x == x || y == y) {
					t.Fatalf("op %d of %#x, %#x: Go gives %#x, assembly %#x", op, memory[RegisterSize+i], memory[2*RegisterSize+i], plain[i], vector[i])
				}
			}
		}
	}
}

func randomPlane(r *rand.Rand) Plane {
	return Plane{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64() * 5)}
}

func randomEquation(r *rand.Rand) Equation {
	return Equation{Factor(r.IntN(10)), Factor(r.IntN(10)), Operation(r.IntN(int(operationCount)))}
}

func TestPaintHasTheSameBitsInAssembly(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for trial := range 4000 {
		brush := Brush{
			Source: Source(trial % 4), Tinted: r.IntN(2) == 0, Color: r.Uint32(), Rows: randomWords(r, 200),
			Tint: [4]float32{r.Float32(), 3 * r.Float32(), r.Float32() - 0.3, 1}, U: randomPlane(r), V: randomPlane(r), Texture: randomTexture(r),
			Blender: NewBlender([]Blend{Copy, Over, Lighter, {randomEquation(r), randomEquation(r)}}[r.IntN(4)]),
		}
		brush.Masked = brush.Source == FromRows && r.IntN(2) == 0
		for range 200 {
			brush.Masks = append(brush.Masks, mask(r.IntN(2) == 0))
		}
		spans := []Span{{To: 3, From: 5, N: 1 + r.Int32N(150), X: -2, Y: 1}, {To: 9, N: 1 + r.Int32N(9), X: 1, Y: 3}}
		if plain, vector := bothWays(t, randomWords(r, 200), func(m []uint32) { Paint(m, &brush, spans) }); !slices.Equal(plain, vector) {
			t.Fatalf("source %d, tinted %v, %+v:\n%x\n%x", brush.Source, brush.Tinted, brush.Blender, plain, vector)
		}
	}
}

func TestPaintBlockHasTheSameBitsInAssembly(t *testing.T) {
	r, hasAVX512 := rand.New(rand.NewPCG(6, 6)), AVX512
	defer func() { AVX512 = hasAVX512 }()
	for trial := range 1000 {
		brush := Brush{
			Source: Source(r.IntN(2)), Color: r.Uint32(), Rows: randomWords(r, 200),
			Tint: [4]float32{r.Float32(), 3 * r.Float32(), r.Float32() - 0.3, 1}, Blender: NewBlender([]Blend{Copy, Over}[r.IntN(2)]),
		}
		brush.Tinted, AVX512 = brush.Source == FromRows && r.IntN(2) == 0, hasAVX512 && trial%2 == 0
		block := Block{To: r.Int32N(9), ToStride: 50, From: r.Int32N(9), FromStride: 41, Width: 1 + r.Int32N(40), Height: 1 + r.Int32N(3)}
		if plain, vector := bothWays(t, randomWords(r, 200), func(m []uint32) { PaintBlock(m, &brush, &block) }); !slices.Equal(plain, vector) {
			t.Fatalf("source %d, tinted %v, %+v, AVX-512 %v:\n%x\n%x", brush.Source, brush.Tinted, block, AVX512, plain, vector)
		}
	}
}

func TestInterpolateAndAnyHaveTheSameBitsInAssembly(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for n := range int32(40) {
		inputs := []Input{{randomPlane(r), 0}, {randomPlane(r), 4 * RegisterSize}}
		spans := []Span{{N: n + 1, X: 3, Y: 2}, {From: n + 1, N: 8, X: -7, Y: 900}}
		plain, vector := bothWays(t, make([]uint32, 2*RegisterSize), func(m []uint32) { Interpolate(m, inputs, spans) })
		if !slices.Equal(plain[:n+9], vector[:n+9]) || !slices.Equal(plain[RegisterSize:][:n+9], vector[RegisterSize:][:n+9]) {
			t.Fatalf("%x\n%x", plain, vector)
		}
		masks := make([]uint32, 48)
		masks[n] = mask(true)
		if Any(masks, int(n)) || !Any(masks, int(n)+1) || !Any(masks, 48) {
			t.Errorf("Any is wrong about lane %d", n)
		}
	}
}

func TestShortcutsEqualTheirTables(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, blend := range []Blend{Copy, Over, Lighter} {
		short, tables := NewBlender(blend), tablesOf(blend)
		for range 20000 {
			src, dst := r.Uint32(), r.Uint32()
			got := []uint32{dst}
			if short.blend(got, []uint32{src}); got[0] != tables.byTables(src, dst) {
				t.Fatalf("%v of %#x on %#x is %#x, and %#x by the tables", blend, src, dst, got[0], tables.byTables(src, dst))
			}
		}
	}
}

func TestElementaryFunctionsAreAccurate(t *testing.T) {
	for _, test := range []struct {
		name     string
		op       Op
		arg      uint32
		from, to float64
		want     func(float64) float64
	}{
		{"sin", Sine, 0, -1000, 1000, math.Sin},
		{"cos", Sine, 1, -1000, 1000, math.Cos},
		{"exp2", Exp2, 0, -30, 30, math.Exp2},
		{"log2", Log2, 0, 0.001, 50, math.Log2},
	} {
		for i := range 20001 {
			x := float32(test.from + (test.to-test.from)*float64(i)/20000)
			got, want := math.Float32frombits(Fold(test.op, test.arg, math.Float32bits(x), 0, 0)), test.want(float64(x))
			if !(math.Abs(float64(got)-want) <= 2e-7*max(1, math.Abs(want))) {
				t.Fatalf("%s(%v) = %v, want %v", test.name, x, got, want)
			}
		}
	}
}

func TestChannelsSurviveAShader(t *testing.T) {
	for level := range uint32(256) {
		if got := Fold(Level, 8, Fold(Channel, 16, level<<16, 0, 0), 0, 0); got != level<<8 {
			t.Errorf("level %d came back as %#x", level, got)
		}
	}
	if one := math.Float32frombits(Fold(Channel, 0, 255, 0, 0)); one != 1 {
		t.Errorf("the top level is %v, want exactly 1", one)
	}
}
