package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	soft "github.com/tickshot/tickshot/internal/softgpu/kernel"
	"github.com/tickshot/tickshot/raster/internal/kernelgen/neon"
)

var (
	addWords, mulWords = binary(build.VPADDW), binary(build.VPMULLW)
	addBytes, subBytes = binary(build.VPADDUSB), binary(build.VPSUBUSB) // these saturate
)

// byWords works on the even and then the odd bytes of each lane, widened to 16 bits.
func byWords(work func(widen func(v vector) vector) vector) vector {
	even := work(func(v vector) vector { return and(v, ints(0x00ff00ff)) })
	odd := work(func(v vector) vector { return binary(build.VPSRLW)(v, operand.U8(8)) })
	return or(even, shiftLeft(odd, 8))
}

// byteProducts multiplies bytes as fractions of 255, to the nearest level.
func byteProducts(a, b vector) vector {
	if *forNEON {
		return binary(special(neon.MulBytes))(a, b)
	}
	return byWords(func(widen func(vector) vector) vector {
		return binary(build.VPMULHUW)(addWords(mulWords(widen(a), widen(b)), ints(0x00800080)), ints(0x01010101))
	})
}

func (t softTexture) linear(u, v vector) vector {
	var whole, weight [2]vector
	for i, place := range []vector{u, v} {
		place = t.limit(sub(place, floats(0.5)), []string{"Width", "Height"}[i])
		whole[i] = roundDown(place)
		weight[i] = round(mul(sub(place, whole[i]), floats(256)))
		weight[i] = or(weight[i], shiftLeft(weight[i], 16))
	}
	above := t.index(whole[0], whole[1])
	below := addInt(above, t.all("Stride"))
	corners := [4]vector{t.gather(above, 0), t.gather(above, 4), t.gather(below, 0), t.gather(below, 4)}
	mix := func(a, b, weight vector) vector {
		step := mulWords(binary(build.VPSUBW)(b, a), weight)
		return binary(build.VPSRLW)(addWords(addWords(shiftLeft(a, 8), step), ints(0x00800080)), operand.U8(8))
	}
	return byWords(func(widen func(vector) vector) vector {
		return mix(mix(widen(corners[0]), widen(corners[1]), weight[0]), mix(widen(corners[2]), widen(corners[3]), weight[0]), weight[1])
	})
}

// branch runs the case that a byte chooses. The last is for any other value.
func branch(choice operand.Mem, cases ...func()) {
	end, toEnd := newLabel()
	for i, body := range cases[:len(cases)-1] {
		build.CMPB(choice, operand.U8(i))
		unless(build.JNE, func() {
			body()
			build.JMP(toEnd)
		})
	}
	cases[len(cases)-1]()
	build.Label(end)
}

func tinted(color vector, brush record) vector {
	var result vector
	for k := range 4 {
		level := round(clampTo(mul(toFloat(byteOf(color, k)), brush.all("Tint", k)), floats(0), floats(255)))
		if k == 0 {
			result = level
		} else {
			result = or(result, shiftLeft(level, 8*k))
		}
	}
	return result
}

func blendByTables(src, dst vector, brush record) vector {
	firstBytes := lanes(func(i int) uint32 { return uint32(i%4) * 0x04040404 })
	var terms [2]vector
	for i, color := range []vector{src, dst} {
		factor := or(shuffleBytes(src, or(brush.all("Blender.Terms", i, "Picks", 0), firstBytes)), shuffleBytes(dst, or(brush.all("Blender.Terms", i, "Picks", 1), firstBytes)))
		terms[i] = byteProducts(color, xor(factor, brush.all("Blender.Terms", i, "Invert")))
	}
	blended := and(addBytes(terms[0], terms[1]), brush.all("Blender.Operations", int(soft.Sum)))
	for i, result := range []vector{subBytes(terms[0], terms[1]), subBytes(terms[1], terms[0]), binary(build.VPMINUB)(src, dst), binary(build.VPMAXUB)(src, dst)} {
		blended = or(blended, and(result, brush.all("Blender.Operations", int(soft.Difference)+i)))
	}
	return blended
}

func paint() {
	function("paint", "(target *uint32, brush *Brush, spans *Span, spanCount int)")
	brush, target := recordParam[soft.Brush]("brush"), word("target")
	rows, masks, texture := copyWord(brush.field("Rows")), copyWord(brush.field("Masks")), textureAt(brush.field("Texture"))
	// Each source has a loop of its own, so that the plainest pay for no planes.
	paintFrom := func(source soft.Source) func() {
		return func() {
			eachRecord[soft.Span]("spans", "spanCount", func(span record) {
				to, from, left := field32(span.field("To")), field32(span.field("From")), field32(span.field("N"))
				var x, uRow, vRow vector
				if source >= soft.FromNearest {
					x = add(span.all("X"), floatRamp())
					uRow = add(mul(brush.all("U.DY"), span.all("Y")), brush.all("U.Base"))
					vRow = add(mul(brush.all("V.DY"), span.all("Y")), brush.all("V.Base"))
				}
				repeat(build.JGT, func() {
					var color vector
					switch source {
					case soft.FromColor:
						color = brush.all("Color")
					case soft.FromRows:
						color = load(at(rows).Idx(from, 4))
					default:
						u, v := add(mul(brush.all("U.DX"), x), uRow), add(mul(brush.all("V.DX"), x), vRow)
						if source == soft.FromNearest {
							color = texture.nearest(u, v)
						} else {
							color = texture.linear(u, v)
						}
						build.VADDPS(floats(8), x, x)
					}
					test(brush.field("Tinted"))
					unless(build.JEQ, func() { store(color, tinted(color, brush)) })

					pixels := at(target).Idx(to, 4)
					branch(brush.field("Blender.Path"),
						func() {},
						func() {
							// Opaque colours need nothing of what is under them.
							testOpaque(color)
							unless(build.JCS, func() { store(color, blended(load(pixels), color)) })
						},
						func() { build.VPADDUSB(pixels, color, color) },
						func() { store(color, blendByTables(color, load(pixels), brush)) })
					if source == soft.FromRows {
						test(brush.field("Masked"))
						unless(build.JEQ, func() { build.VBLENDVPS(load(at(masks).Idx(from, 4)), color, load(pixels), color) })
						build.ADDQ(operand.U8(8), from)
					}
					build.CMPQ(left, operand.U8(8))
					unless(build.JGE, func() { build.VBLENDVPS(greaterInt(splatWord(left), intRamp()), color, load(pixels), color) })
					store(pixels, color)
					build.ADDQ(operand.U8(8), to)
					build.SUBQ(operand.U8(8), left)
				})
			})
		}
	}
	branch(brush.field("Source"), paintFrom(soft.FromColor), paintFrom(soft.FromRows), paintFrom(soft.FromNearest), paintFrom(soft.FromLinear))
	done()
}

// paintBlock has a loop for each kind of brush. A glyph's rows are too short to choose within them.
func paintBlock() {
	bothWidths("paintBlock", "(target *uint32, brush *Brush, block *Block)", func() {
		brush, block := recordParam[soft.Brush]("brush"), recordParam[soft.Block]("block")
		to, from := word("target"), copyWord(brush.field("Rows"))
		build.LEAQ(at(to).Idx(field32(block.field("To")), 4), to)
		build.LEAQ(at(from).Idx(field32(block.field("From")), 4), from)
		rows := rowWalk{to, from, field32(block.field("ToStride")), field32(block.field("FromStride")), field32(block.field("Width")), field32(block.field("Height"))}
		paintFrom := func(color func(src operand.Mem) vector) {
			build.CMPB(brush.field("Blender.Path"), operand.U8(soft.ByCopy))
			either(build.JEQ, func() {
				rows.each(func() {}, func(dst, src operand.Mem, _ reg.GPVirtual, live mask) { live.store(dst, color(src)) })
			}, func() {
				rows.each(func() {}, func(dst, src operand.Mem, _ reg.GPVirtual, live mask) {
					live.store(dst, blended(load(dst), color(src)))
				})
			})
		}
		build.CMPB(brush.field("Source"), operand.U8(soft.FromColor))
		either(build.JEQ, func() {
			color := brush.all("Color")
			paintFrom(func(operand.Mem) vector { return color })
		}, func() {
			test(brush.field("Tinted"))
			either(build.JEQ, func() { paintFrom(func(src operand.Mem) vector { return load(src) }) }, func() {
				paintFrom(func(src operand.Mem) vector { return tinted(load(src), brush) })
			})
		})
		done()
	})
}
