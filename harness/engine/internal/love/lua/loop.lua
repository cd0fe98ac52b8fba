-- Splits the main loop in two: a tick that draws nothing, and a frame in which no
-- time passes. Each function loads the game and returns that pair.
local clock, link, window = import("clock"), import("link"), import("window")
local loop = {}

local function quit(status)
	local advice = status == "restart" and "use reboot to start it again" or "end the tour before it does"
	link.fail(("the game quit at tick %d (love.event.quit): %s"):format(clock.tick, advice))
end

local function drawFrame()
	love.graphics.origin()
	love.graphics.clear(love.graphics.getBackgroundColor())
	if love.draw then
		love.draw()
	end
	love.graphics.present()
end

function loop.standard()
	if love.load then
		love.load(love.arg.parseGameArguments(arg), arg)
	end
	local function tick()
		local dt = clock.advance()
		for name, a, b, c, d, e, f in love.event.poll() do
			if name == "quit" and not (love.quit and love.quit()) then
				quit(a)
			end
			love.handlers[name](a, b, c, d, e, f)
		end
		if love.update then
			love.update(love.timer and dt or 0)
		end
	end
	return tick, drawFrame
end

-- A loading screen may pump events for a while, but only an endless loop does so this often.
local mostPumps = 100000
local endless = "the game's love.run must return a function that plays one frame, as LÖVE 11's does"

-- One turn of the game's own loop is a tick, or a frame.
function loop.own(run)
	local turn
	local pumps = 0
	function love.event.pump()
		if turn then
			return
		end
		pumps, window.idle = pumps + 1, pumps > 10
		if pumps > mostPumps then
			link.fail(endless .. ", and it loops by itself", debug.traceback("", 2))
		end
	end
	turn = run()
	window.idle = false
	if type(turn) ~= "function" then
		link.fail(endless .. ", and it returned " .. tostring(turn))
	end

	local function tick()
		clock.advance()
		window.idle = true
		local status = turn()
		window.idle = false
		if status then
			quit(status)
		end
	end
	local function frame()
		local update, onPresent, presented = love.update, window.onPresent, false
		function love.update() end
		function window.onPresent()
			presented = true
			onPresent()
		end
		turn()
		love.update = update
		-- A loop that limits its frame rate may see no reason to draw.
		if not presented then
			drawFrame()
		end
	end
	return tick, frame
end

return loop
