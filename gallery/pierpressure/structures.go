package pierpressure

func (b brush) pier() {
	const iron, front = 0x2b4a5e, deckY + 28
	for x := 12; x < 620; x += 50 {
		if x+50 < 620 {
			b.line(iron, 1.2, x, front+6, x+50, front+32)
			b.line(iron, 1.2, x+50, front+6, x, front+32)
		}
		b.pill(0xbfeee8, x-8, front+37, 16, 3)
		b.rect(iron, x-2, front, 5, 38)
		for i := range 4 {
			if b.dark {
				b.lit(float32(9-2*i)/16).pill(gold, x+14+i*2+scatter(x+i+b.step/20, 4), front+42+i*8, 20-i*4, 2)
			}
		}
	}
	b.rect(cream, 0, deckY-17, 626, 2)
	for x := 0; x < 630; x += 8 {
		b.rect(cream, x, deckY-16, 1, 12)
	}
	deck := b.lit(0.35)
	deck.rect(timber, 0, deckY-5, 626, 33)
	for y := deckY; y < front; y += 6 {
		deck.rect(0xc48f52, 0, y, 626, 1)
	}
	b.rect(cream, 0, front, 628, 3)
	b.rect(teal, 0, front+3, 626, 5)
	for x := 12; x < 626; x += 25 {
		b.lamp(bulb, x, front+5, 1)
	}
}

// festoons hangs flags by day and bulbs by night, from post to post.
func (b brush) festoons() {
	const top = 146
	for i := range plots + 1 {
		left := plotX(i) - plotWidth/2
		b.rect(navy, left-1, top, 2, deckY-top)
		b.lamp(bulb, left, top-2, 4)
		for j := 0; j < 8 && i < plots; j++ {
			x, y, next := left+j*11, top+2+j*(8-j)*2/3, top+2+(j+1)*(7-j)*2/3
			b.line(navy, 0.6, x, y, x+11, next)
			if colour := brights[(i+j)%len(brights)]; b.dark {
				b.lamp(colour, x+5, (y+next)/2+2, 2)
			} else {
				b.poly(colour, x+1, y, x+10, next, x+5, (y+next)/2+8)
			}
		}
	}
}

func (b brush) wheel() {
	const radius = 72
	b.at(364, 132, 1, func() {
		frame := b.lit(0.4)
		for i := range 24 {
			x0, y0 := polar(radius, b.step/4+i*15)
			x1, y1 := polar(radius, b.step/4+i*15+15)
			frame.line(white, 2, x0, y0, x1, y1)
			frame.line(white, 1, x0*2/3, y0*2/3, x1*2/3, y1*2/3)
		}
		for i := range 12 {
			x, y := polar(radius, b.step/4+i*30)
			frame.line(white, 1, 0, 0, x, y)
			b.lamp(gold, x*2/3, y*2/3, 2)
			car := b.lit(0.8)
			car.poly(brights[i%6], x, y-2, x+8, y+3, x-8, y+3)
			car.rect(bulb, x-5, y+3, 10, 4)
			car.poly(brights[i%6], x-8, y+7, x+8, y+7, x+5, y+13, x-5, y+13)
		}
		frame.line(red, 4, 0, 0, -38, 110)
		frame.line(red, 4, 0, 0, 38, 110)
		frame.disc(red, 0, 0, 9)
		b.lamp(gold, 0, 0, 5)
	})
}

// gate draws the domed lodge where the stock is kept.
func (b brush) gate() {
	b = b.lit(0.4)
	b.at(storeX-6, deckY, 1, func() {
		b.rect(navy, 0, -104, 1, 24)
		b.poly(red, 1, -104, 14, -100, 1, -96)
		b.disc(teal, 0, -62, 23)
		b.rect(cream, -34, -58, 68, 58)
		b.rect(red, -38, -62, 76, 6)
		b.pill(navy, -15, -46, 30, 40)
		b.rect(navy, -15, -20, 30, 20)
		b.lit(1).pill(gold, -29, -44, 8, 20)
		b.lit(1).pill(gold, 21, -44, 8, 20)
		for i := range 8 {
			b.crate(-13+i%3*9, -9-i/3*9, 8)
		}
	})
}

func (b brush) crate(x, y, size int) {
	b.rect(oak, x, y, size, size)
	b.rect(0xf0c080, x+1, y+1, size-2, size-2)
}

func (b brush) helterSkelter() {
	b = b.lit(0.5)
	b.at(596, deckY, 1, func() {
		b.poly(cream, -23, 0, -12, -112, 12, -112, 23, 0)
		for i := range 4 {
			w, y := 27-i*3, -8-i*26
			b.poly(red, -w, y, w-2, y-17, w-2, y-8, -w, y+8)
			b.line(gold, 1.5, -w, y, w-2, y-17)
			b.lamp(bulb, -w, y, 1)
			b.lamp(bulb, w-2, y-17, 1)
		}
		b.lit(1).pill(gold, -3, -110, 6, 9)
		b.poly(blue, -18, -112, 0, -138, 18, -112)
		b.lamp(gold, 0, -139, 2)
	})
}

var liveries = [...]uint32{ices: teal, chips: blue, floss: violet, tea: red, hoopla: 0xf08a2c}

// stall draws a plot about the middle of its foot.
func (b brush) stall(s stall) {
	if s.Trade == vacant {
		b.rect(oak, -1, -26, 3, 26)
		b.disc(navy, 0, -34, 12)
		b.rect(gold, -6, -35, 12, 2)
		b.rect(gold, -1, -40, 2, 12)
		return
	}
	livery := liveries[s.Trade]
	b.rect(cream, -33, -48, 66, 48)
	if b.dark {
		b.lit(1).rect(gold, -30, -46, 60, 28)
	} else {
		b.rect(0x4a3a52, -30, -46, 60, 28)
	}
	b.pill(white, 15, -25, 12, 12)
	b.disc(skins[int(s.Trade)%len(skins)], 21, -29, 4)
	for i := range s.Stock {
		b.crate(-28+i%4*7, -25-i/4*7, 6)
	}
	b.rect(livery, -33, -18, 66, 18)
	b.rect(white, -36, -19, 72, 3)
	for i := range 8 {
		stripe := [2]uint32{livery, white}[i%2]
		b.poly(stripe, -28+i*7, -60, -21+i*7, -60, -30+i*10, -45, -40+i*10, -45)
		b.pill(stripe, -40+i*10, -50, 10, 10)
	}
	b.disc(livery, 0, -68, 15)
	b.disc(cream, 0, -68, 13)
	b.at(0, -68, 1, func() { b.ware(s.Trade) })
	if s.Gull {
		b.Subject("gull", func() { b.at(25, -60, -1, b.gull) })
	}
}

// ware draws what a trade sells, about 20 units high.
func (b brush) ware(t trade) {
	switch t {
	case ices:
		b.poly(0xd98a3a, -5, -1, 5, -1, 0, 11)
		b.disc(pink, -3, -3, 4)
		b.disc(0x7fd8b0, 3, -3, 4)
		b.disc(oak, 0, -7, 4)
	case chips:
		for i := range 4 {
			b.rect(0xf0a820, -6+i*3, -9+i%2*2, 2, 10)
		}
		b.poly(red, -8, -2, 7, -2, 4, 9, -5, 9)
	case floss:
		b.rect(oak, -1, 0, 2, 11)
		b.disc(pink, -3, -1, 5)
		b.disc(pink, 3, -1, 5)
		b.disc(0xffb0d4, 0, -5, 6)
	case tea:
		b.disc(teal, 6, -1, 4)
		b.disc(cream, 6, -1, 2)
		b.poly(teal, -8, -6, 6, -6, 3, 5, -5, 5)
		b.pill(navy, -9, 5, 16, 2)
	case hoopla:
		for i, ring := range [...]uint32{red, cream, blue, gold} {
			b.disc(ring, 0, 0, 9-i*2)
		}
	}
}
