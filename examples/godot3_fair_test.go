package examples

import (
	"image"
	"testing"
)

// The fair is a game of 640x360 with one of each of the rarer things that the adapter knows about.
func godotFair(t *testing.T) project {
	need(t, "godot3")
	t.Parallel()
	return copyFolder(t, godotTestdata+"fair")
}

// hugs says whether a text's box holds its letters, and little else.
func hugs(box, ink image.Rectangle) bool {
	return ink.In(box.Inset(-4)) && box.In(ink.Inset(-24))
}

func TestGodot3RarerTextsAndSubjects(t *testing.T) {
	p := godotFair(t)
	texts, inks := map[string]image.Rectangle{}, map[string]image.Rectangle{}
	for _, file := range p.godotLines("stalls")[0].Files {
		for _, text := range file.Texts {
			texts[text.Text] = godotBox(text.Box)
		}
		for _, subject := range file.Subjects {
			inks[subject.Name] = godotBox(subject.Box)
		}
	}
	for subject, words := range map[string]string{
		"rich": "The red boat leaves at dawn from the north pier", "typing": "One two",
		"notes": "Dear diary\nRain again", "wide": "A line too long for its box", "wrapped": "Herring mackerel sprats",
		"link": "LINK", "bar": "42%", "dialog": "Harbour dues",
	} {
		if ink := inks[subject]; ink.Empty() || !hugs(texts[words], ink) {
			t.Errorf("%q has the box %v, and its letters are in %v", words, texts[words], ink)
		}
	}
	if ink := inks["centred"]; ink.Empty() || !ink.In(texts["Middle"]) {
		t.Errorf("the centred text has the box %v, and its letters are in %v", texts["Middle"], ink)
	}
	// The lamp belongs to the post, and the bulb, which shines on the grid, to the mast.
	for subject, want := range map[string][4]int{
		"lamp": {120, 560, 80, 80}, "post": {40, 580, 20, 80}, "grid": {400, 600, 240, 80}, "mast": {680, 600, 80, 80},
	} {
		if inks[subject] != godotBox(want) {
			t.Errorf("%s is at %v, want %v", subject, inks[subject], godotBox(want))
		}
	}
	if bulb, grid := inks["bulb"], inks["grid"]; bulb.Empty() || bulb == grid || !bulb.In(grid) {
		t.Errorf("the bulb lights %v, want a part of %v", bulb, grid)
	}
	const shots = goldens + "/fair/stalls/monitor/"
	if p.read(shots+"lights.png") != p.read(shots+"after.png") {
		t.Error("drawing without the subjects changed the next shot")
	}
}

func TestGodot3ModalPopupsAndShaderErrors(t *testing.T) {
	p := godotFair(t)
	p.write("playtests/bad/modal.tour", "click \"Open\"\nclick \"Own\"\n")
	p.write("playtests/bad/shader.tour", "click \"Tint\"\nshot tinted\n")
	p.run(1, "run", "--update", "bad").says(
		`no control "Own" is on offer (the controls are "Pay")`, "the game failed: SHADER ERROR", "no_such_colour", "2 of 2 runs failed")
}

func TestGodot3StretchShrink(t *testing.T) {
	// A drawn pixel becomes a block of this many in the frame.
	for mode, block := range map[string]int{"disabled": 16, "2d": 4, "viewport": 16} {
		t.Run(mode, func(t *testing.T) {
			p := godotFair(t)
			p.write("override.cfg", "[display]\nwindow/stretch/shrink=2\nwindow/stretch/mode=\""+mode+"\"\n")
			shot := p.godotLines("shrunk")[0].Files[0]
			box, ink := godotBox(shot.Texts[1].Box), godotBox(shot.Subjects[0].Box)
			// The text is at 170,10 of the 320x180 that are left.
			if box.Min != image.Pt(680, 40) || ink.Empty() || !hugs(box, ink) {
				t.Errorf("%q has the box %v, and its letters are in %v", shot.Texts[1].Text, box, ink)
			}
			if pixels := shot.Subjects[0].Pixels; pixels%block != 0 {
				t.Errorf("its %d pixels are not blocks of %d", pixels, block)
			}
		})
	}
}
