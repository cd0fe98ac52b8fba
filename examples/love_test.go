package examples

import "testing"

// loveFault runs some Lua in the 60th tick, after a line for the log.
func loveFault(lua string, want ...string) fault {
	return fault{
		edits: []edit{{"main.lua", "function love.update(dt)",
			`function love.update(dt) if love.timer.getTime() >= 1 then print("last words") ` + lua + " end"}},
		want: append(want, "last words"),
	}
}

func TestLove(t *testing.T) {
	t.Parallel()
	checkEngine(t, engine{
		folder:  "love",
		program: "love",
		tours:   []string{"flight", "best"},
		proved:  []string{"flight", "--pass", "monitor"},
		plant:   edit{"night.lua", "drawMoon(1060, 190)", "drawMoon(1061, 190)"},

		scriptError: loveFault("game.flight.lamp.lit = true", "main.lua:43:", "attempt to index field 'lamp'"),
		crash:       loveFault(`require("ffi").cast("int*", 0)[0] = 1`, "segmentation fault"),
		exit:        loveFault(`local ffi = require("ffi") ffi.cdef("void _exit(int)") ffi.C._exit(0)`, "status 0"),
		hangMidTour: loveFault("while true do end"),
		hangAtBoot: fault{
			edits: []edit{{file: "main.lua", new: `print("last words") while true do end`}},
			want:  []string{"last words"},
		},
		more: map[string]fault{
			"love.event.quit": loveFault("love.event.quit()", "the game quit at tick 61"),
			"os.exit":         loveFault("os.exit(0)", "called os.exit(0)", "main.lua:43"),
			"bad argument":    loveFault("love.graphics.draw(nil)", "main.lua:43: bad argument #1 to 'draw'"),
			"error in conf.lua": {
				edits: []edit{{"conf.lua", "t.window.width", "t.widnow.width"}},
				want:  []string{"conf.lua:5:", "widnow"},
			},
			"syntax error": {
				edits: []edit{{"flight.lua", "local flight = {}", "local flight = }"}},
				want:  []string{"flight.lua:2:", "unexpected symbol"},
			},
			"error under the game's own handler": {
				edits: []edit{
					{"ui.lua", "function ui.load()", `function ui.load() error("no fonts")`},
					{file: "main.lua", new: "function love.errorhandler() return function() end end"},
				},
				want: []string{"ui.lua:12: no fonts", "main.lua:31"},
			},
			"endless love.run": {
				edits: []edit{{file: "main.lua", new: "function love.run() while true do love.event.pump() end end"}},
				want:  []string{"love.run must return a function"},
			},
			"state that contains itself": {
				edits: []edit{{file: "main.lua", new: "game.best.all = game.best"}},
				want:  []string{"best.all leads back to state.best"},
			},
			"no hook": {
				edits: []edit{{file: "main.lua", new: "love.tickshot = {}"}},
				tour:  "expect score == 0\n",
				want:  []string{"love.tickshot.state"},
			},
		},
	})
}
