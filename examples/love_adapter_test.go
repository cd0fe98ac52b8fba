package examples

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

// loveGame is a project of one main.lua in a 320x240 window, with one tour. On
// the monitor its picture is three times as large, and starts at x = 160.
func loveGame(t *testing.T, lua, tour string) project {
	need(t, "love")
	t.Parallel()
	p := emptyProject(t)
	p.write("tickshot.toml", "format = 1\nname = \"game\"\nengine = \"love\"\n")
	p.write("conf.lua", "function love.conf(t) t.window.width, t.window.height = 320, 240 end")
	p.write("main.lua", "local g = love.graphics\n"+lua)
	p.write("playtests/tour.tour", tour)
	return p
}

func (p project) loveShot(name string) image.Image {
	p.Helper()
	picture, err := png.Decode(strings.NewReader(p.read(goldens + "/game/tour/monitor/" + name + ".png")))
	p.must(err)
	return picture
}

// area returns the box round the pixels of a colour, and how many they are.
func area(picture image.Image, of color.NRGBA) (box image.Rectangle, pixels int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.NRGBAModel.Convert(picture.At(x, y)) == of {
				box, pixels = box.Union(image.Rect(x, y, x+1, y+1)), pixels+1
			}
		}
	}
	return box, pixels
}

// saturated is a picture in which a letter's soft edges have its full colour.
type saturated struct{ image.Image }

func (s saturated) At(x, y int) color.Color {
	r, g, b, _ := s.Image.At(x, y).RGBA()
	return color.NRGBA{R: uint8(r >> 15 * 255), G: uint8(g >> 15 * 255), B: uint8(b >> 15 * 255), A: 255}
}

func (p project) fills(picture image.Image, colour color.NRGBA, want image.Rectangle) {
	p.Helper()
	if box, pixels := area(picture, colour); box != want || pixels != want.Dx()*want.Dy() {
		p.Errorf("%v has %d pixels in %v, and should fill %v", colour, pixels, box, want)
	}
}

var (
	pureRed   = color.NRGBA{R: 255, A: 255}
	pureGreen = color.NRGBA{G: 255, A: 255}
	pureBlue  = color.NRGBA{B: 255, A: 255}
)

func TestLoveFitsTheWindow(t *testing.T) {
	p := loveGame(t, `
love.window.setMode(320, 240)
local canvas = g.newCanvas(10, 10)
function love.keypressed(key)
	if key == "f" then love.window.setFullscreen(true) else love.window.setMode(512, 288) end
end
function love.draw()
	g.setCanvas(canvas) g.clear(1, 0, 0) g.setCanvas()
	g.translate(99, 99) g.origin()
	g.setColor(1, 1, 1) g.draw(canvas, g.getWidth() - 10, g.getHeight() - 10)
	g.setScissor(20, 30, 10, 10)
	g.setColor(0, 1, 0) g.rectangle("fill", 0, 0, 320, 240)
	g.setScissor()
	g.stencil(function() g.rectangle("fill", 51, 60, 9, 10) end)
	g.setStencilTest("equal", 1)
	g.setColor(0, 0, 1) g.rectangle("fill", 0, 0, 320, 240)
	g.setStencilTest()
end`, "shot whole\npress key:m\nshot fractional\npress key:f\nshot smaller\n")
	p.write("conf.lua", "function love.conf(t) t.window = nil end")
	p.run(0, "run", "--update")

	whole := p.loveShot("whole")
	p.fills(whole, pureRed, image.Rect(1090, 690, 1120, 720))
	p.fills(whole, pureGreen, image.Rect(220, 90, 250, 120))
	p.fills(whole, pureBlue, image.Rect(313, 180, 340, 210))

	fractional := p.loveShot("fractional")
	p.fills(fractional, pureRed, image.Rect(1255, 695, 1280, 720))
	p.fills(fractional, pureBlue, image.Rect(128, 150, 150, 175))
	p.fills(fractional, color.NRGBA{B: 128, A: 255}, image.Rect(127, 150, 128, 175))

	p.fills(p.loveShot("smaller"), pureRed, image.Rect(1274, 714, 1280, 720))
}

func TestLovePlacesTexts(t *testing.T) {
	p := loveGame(t, `
local font = g.setNewFont(20)
local sign, stale, object = g.newCanvas(200, 60), g.newCanvas(99, 30), g.newText(font, "replaced")
sign:renderTo(function() g.setColor(1, 0, 1) g.print("Hcanvas", 110, 30) g.print("cropped", 0, 0) end)
stale:renderTo(function() g.print("cleared") g.clear() end)
object:clear()
object:addf({ { 0, 1, 1 }, "Hobject" }, 150, "right", 0, 8)
function love.draw()
	g.push() g.translate(10, 5) g.scale(2)
	g.setColor(1, 0, 0) g.print("Hprint", 2, 1)
	g.pop()
	g.setColor(0, 1, 0) g.printf("Hwraps in the middle", 160, 10, 120, "center")
	g.setColor(0, 0, 1) g.print("Hturned", font, love.math.newTransform(40, 100, math.pi / 2))
	g.setColor(1, 1, 1)
	g.draw(object, 100, 90)
	g.draw(stale, 100, 120)
	g.draw(sign, g.newQuad(100, 30, 100, 30, 200, 60), 100, 160, 0, 2, 2)
	g.print("outside", 400, 0)
	g.setColor(1, 1, 1, 0) g.print("clear", 100, 130)
end`, "shot texts\n")
	var result struct {
		Files []struct {
			Texts []struct {
				Text   string
				Box    [4]int
				Points float64
			}
		}
	}
	p.must(json.Unmarshal([]byte(p.run(0, "run", "--update", "--json").stdout), &result))
	want := map[string]struct {
		colour color.NRGBA
		points float64
	}{
		"Hprint":               {pureRed, 120},
		"Hwraps in the middle": {pureGreen, 60},
		"Hturned":              {pureBlue, 60},
		"Hobject":              {color.NRGBA{G: 255, B: 255, A: 255}, 60},
		"Hcanvas":              {color.NRGBA{R: 255, B: 255, A: 255}, 120},
	}
	picture, texts := saturated{p.loveShot("texts")}, result.Files[0].Texts
	if len(texts) != len(want) {
		t.Fatalf("the texts are %v", texts)
	}
	for _, text := range texts {
		ink, _ := area(picture, want[text.Text].colour)
		box := image.Rect(0, 0, text.Box[2], text.Box[3]).Add(image.Pt(text.Box[0], text.Box[1]))
		near := ink.Inset(-int(text.Points / 3))
		if !ink.In(box) || !box.In(near) || text.Points != want[text.Text].points {
			t.Errorf("%q is %v points in %v, and its ink is in %v", text.Text, text.Points, box, ink)
		}
	}
}

const loveRecorder = `
local seen = { log = "", time = 0 }
for _, name in ipairs({ "keypressed", "keyreleased", "textinput", "mousepressed", "mousereleased" }) do
	love[name] = function(a, b) seen.log = seen.log .. name .. ":" .. a .. (b and "," .. b or "") .. " " end
end
function love.update(dt)
	seen.time, seen.clock = seen.time + dt, love.timer.getTime()
	seen.key, seen.scancode = love.keyboard.isDown("a", "return"), love.keyboard.isScancodeDown("lshift")
	seen.button, seen.x = love.mouse.isDown(1), love.mouse.getX()
end
function love.draw(red) g.clear(red or 0, 0, 0) end
love.tickshot = { state = function() return seen end }
`

const loveInputTour = `hold key:enter 60
shot held
expect key
expect not scancode
expect clock == 1
expect time > 0.999
expect time < 1.001
press key:shift
expect scancode
expect not key
type "é<"
pointer down 12 34
expect button
expect x == 12
pointer up
expect log == "keypressed:return,return keyreleased:return,return keypressed:lshift,lshift keyreleased:lshift,lshift textinput:é textinput:< mousepressed:12,34 mousereleased:12,34 "
`

func TestLoveGivesInputAndTime(t *testing.T) {
	loveGame(t, loveRecorder, loveInputTour).run(0, "run", "--update")
}

func TestLovePlaysAGamesOwnLoop(t *testing.T) {
	p := loveGame(t, loveRecorder+`
function love.run()
	return function()
		local due = love.timer.getTime() + 1 / 60
		love.event.pump()
		for name, a, b, c in love.event.poll() do love.handlers[name](a, b, c) end
		love.update(love.timer.step())
		if g.isActive() then love.draw(1) g.present() end
		while love.timer.getTime() < due do love.timer.sleep(0.001) end
	end
end`, loveInputTour)
	p.run(0, "run", "--update")
	p.fills(p.loveShot("held"), pureRed, image.Rect(160, 0, 1120, 720))
	p.run(0, "run", "--draw-every", "7")
}

func TestLoveRepeatsChance(t *testing.T) {
	p := loveGame(t, `
local rolls = { lua = math.random(), love = love.math.random(), order = "" }
math.randomseed(os.time())
for name in pairs({ ash = 1, beech = 1, elm = 1, fir = 1, oak = 1, yew = 1 }) do rolls.order = rolls.order .. name end
function love.update() rolls.later = math.random() + love.math.random() + os.clock() end
function love.draw() g.circle("fill", math.random(320), love.math.random(240), 9) end
love.tickshot = { state = function() return rolls end }`,
		"seed 5\nwait 20\nexpect order == \"ashbeechelmfiroakyew\"\nshot dot\n")
	p.run(0, "run", "--update")
	p.run(0, "run", "--draw-every", "3")
	p.apply(edit{"playtests/tour.tour", "seed 5", "seed 6"})
	p.run(1, "run").says("dot.png", "at tick 0, in love, lua")
}

func TestLoveNeedsNoConfOrHook(t *testing.T) {
	p := loveGame(t, `function love.draw() g.setBackgroundColor(0, 0, 1) g.print("Hello", 9, 9) end`, "expect text \"Hello\"\nshot plain\n")
	p.remove("conf.lua")
	p.run(0, "run", "--update")
	if box, _ := area(p.loveShot("plain"), pureBlue); box != image.Rect(160, 0, 1120, 720) {
		t.Errorf("the background covers %v", box)
	}
}

func TestLoveSavesAsItQuits(t *testing.T) {
	loveGame(t, `
local boots = tonumber(love.filesystem.read("boots") or "0") + 1
function love.quit() love.filesystem.write("boots", tostring(boots)) end
love.tickshot = { state = function() return { boots = boots } end }`,
		"expect boots == 1\nreboot\nexpect boots == 2\n").run(0, "run", "--update")
}
