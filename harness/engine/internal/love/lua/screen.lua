-- Decides which frames reach the screen. A frame that nobody looks at is skipped from
-- the moment that it clears the screen, since nothing but a later frame could then see
-- it. If one does after all, or the game reads the screen, the run starts again in full.
local clock, input, link = import("clock"), import("input"), import("link")
local patch, texts = import("patch"), import("texts")
local graphics = love.graphics
local real = patch.copy(graphics)

local screen = {
	full = os.getenv("TICKSHOT_FRAMES") == "full",
	-- What is wanted of the frame being played: nil, "drawing" or "picture".
	wanted = nil,
	-- Whether a call that draws may be left out now.
	skipping = false,
	onCanvas = false,
	-- How many frames the game has presented, and {picture, marks} of the last if that was captured.
	presented = 0,
	captured = nil,
}

-- The loop sets this, to learn that the game has begun to draw.
function screen.onDrawing() end

-- dropped holds from a skipped clear to the end of that frame, and stale until the next real one.
local dropped, stale, everDropped = false, false, false
local gameCaptures = false

local function retarget(onCanvas)
	screen.onCanvas, screen.skipping = onCanvas, dropped and not onCanvas
end

-- getCanvas does not report a target that is only a depth buffer, so the target is followed here.
local function patchTargets()
	local saved, depth = {}, 0
	function graphics.setCanvas(...)
		real.setCanvas(...)
		retarget(... ~= nil)
	end
	function graphics.reset()
		real.reset()
		retarget(false)
	end
	function graphics.push(...)
		real.push(...)
		depth = depth + 1
		saved[depth] = ... == "all" and (screen.onCanvas and "canvas" or "screen")
	end
	function graphics.pop()
		real.pop()
		if saved[depth] then
			retarget(saved[depth] == "canvas")
		end
		depth = depth - 1
	end
	local methods = patch.methods("Canvas")
	local renderTo = methods.renderTo
	function methods.renderTo(...)
		local before = screen.onCanvas
		retarget(true)
		local succeeded, problem = pcall(renderTo, ...)
		retarget(before)
		if not succeeded then
			error(problem, 0)
		end
	end
end

local function isColour(r, g, b, a)
	return type(r) == "number" and type(g) == "number" and type(b) == "number" and (a == nil or type(a) == "number")
end

-- Says whether a call of clear leaves nothing of the colours, the stencil or the depth.
local function clearsAll(r, g, b, a, stencil, depth)
	if type(r) == "table" then
		if not isColour(unpack(r, 1, 4)) then
			return false
		end
		stencil, depth = g, b
	elseif r ~= nil and not isColour(r, g, b, a) then
		return false
	end
	local red, green, blue, alpha = real.getColorMask()
	return stencil ~= false and depth ~= false and red and green and blue and alpha and not real.getScissor()
end

local function clear(...)
	if not screen.onCanvas and clearsAll(...) then
		screen.onDrawing()
		dropped = not (screen.full or screen.wanted or gameCaptures)
		stale, everDropped = dropped, everDropped or dropped
		retarget(false)
		if dropped then
			return
		end
	end
	return real.clear(...)
end

-- LÖVE keeps the vertices of all real drawing until a frame is really presented.
local mostDroppedFrames = 32

local kept

-- Returns the captured picture, which lasts until the next call.
function screen.keep()
	if kept and kept ~= screen.captured.picture then
		kept:release()
	end
	kept = screen.captured.picture
	return kept
end

local function present()
	if screen.onCanvas or not real.isActive() then
		return real.present()
	end
	screen.onDrawing(true)
	local capturing = screen.wanted == "picture" or screen.capturesAll
	if stale and (capturing or gameCaptures) then
		link.restartInFull()
	end
	if screen.captured and screen.captured.picture ~= kept then
		screen.captured.picture:release()
	end
	screen.presented, screen.captured, gameCaptures = screen.presented + 1, nil, false
	if capturing then
		real.captureScreenshot(function(picture)
			screen.captured = { picture = picture, marks = texts.onScreen() }
		end)
	end
	local wasDropped = dropped
	dropped = false
	retarget(false)
	if not wasDropped then
		real.present()
		input.dropDesktopEvents()
	elseif screen.presented % mostDroppedFrames == 0 and real.getStats().drawcalls > 0 then
		real.present()
	end
	clock.present()
end

function screen.install()
	patchTargets()
	graphics.clear, graphics.present = clear, present
	function graphics.captureScreenshot(...)
		real.captureScreenshot(...)
		gameCaptures = true
	end
	-- The counts of calls would be wrong.
	function graphics.getStats(...)
		if everDropped then
			link.restartInFull()
		end
		return real.getStats(...)
	end
end

return screen
