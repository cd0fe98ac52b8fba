package pierpressure

var (
	skins = [...]uint32{0xffd2b0, 0xc98a5a, 0xf0b890, 0x8a5634}
	hairs = [...]uint32{0x3a2a28, 0xe8c060, 0xa8502a, 0xd8d8e0, 0x20202c}
)

// crowd draws the visitors, furthest first.
func (b brush) crowd(visitors []visitor, wet bool) {
	const lanes = 3
	for lane := range lanes {
		for _, v := range visitors {
			if v.Look%lanes == lane {
				b.at(v.X, deckY+7+lane*6, v.Heading, func() { b.visitor(v, wet) })
			}
		}
	}
}

// figure draws a person about their feet, with a stride set by how far they have come.
func (b brush) figure(x int, shirt, skin, hair uint32) {
	stride := abs(abs(x)/2%8-4) - 1
	b.line(navy, 2.5, -1, -8, -1-stride, 0)
	b.line(navy, 2.5, 1, -8, 1+stride, 0)
	b.pill(shirt, -4, -18, 9, 12)
	b.disc(hair, 0, -22, 4)
	b.disc(skin, 1, -21, 3)
}

func (b brush) visitor(v visitor, wet bool) {
	b.figure(v.X, brights[v.Look%len(brights)], skins[v.Look%len(skins)], hairs[v.Look%len(hairs)])
	if wet {
		b.rect(navy, 4, -28, 1, 15)
		b.poly(brights[v.Look/7%6], -8, -27, -4, -33, 3, -35, 10, -33, 14, -27)
	} else if v.Look%8 == 0 {
		b.line(white, 0.5, -4, -13, -8, -32)
		b.disc(brights[v.Look/8%6], -8, -36, 4)
	}
	b.at(7, -15, 1, func() {
		b.Scale(0.45, 0.45)
		b.ware(v.Bought)
	})
	if v.Queuing > 0 {
		y := -56 + v.Queuing
		b.disc(oak, 0, y, 4)
		b.lit(1).disc(gold, 0, y, 3)
	}
}

func (b brush) porter(p porter) {
	b.Scale(1.25, 1.25)
	b.figure(p.X, white, skins[2], hairs[0])
	b.rect(red, -3, -17, 2, 10)
	b.rect(red, 1, -17, 2, 10)
	b.rect(gold, -6, -25, 13, 2)
	b.rect(gold, -3, -29, 7, 4)
	b.rect(red, -3, -26, 7, 1)
	b.line(oak, 1.5, 3, -13, 11, -8)
	for i := range (p.Crates + 3) / 4 {
		b.crate(10+i%4*5, -15-i/4*5, 5)
	}
	b.poly(red, 8, -10, 32, -10, 29, -4, 11, -4)
	b.disc(navy, 22, -3, 4)
	b.disc(cream, 22, -3, 2)
	if p.Calling {
		b.poly(gold, 4, -21, 13, -26, 13, -18)
	}
}

func (b brush) gull() {
	b.rect(gold, -1, -4, 1, 4)
	b.rect(gold, 2, -4, 1, 4)
	b.pill(white, -7, -11, 15, 8)
	b.poly(0x7f8ca0, -13, -10, 3, -10, -2, -5)
	b.poly(0xf08a2c, 8, -15, 15, -13, 8, -12)
	b.disc(white, 6, -13, 4)
	b.rect(navy, 7, -15, 1, 1)
}
