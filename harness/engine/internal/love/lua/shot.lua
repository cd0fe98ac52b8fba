-- Answers the requests shot and frame.
local clock, fit, hooks = import("clock"), import("fit"), import("hooks")
local layout, link, loop, screen = import("layout"), import("link"), import("loop"), import("screen")
local legible, owners, texts = import("legible"), import("owners"), import("texts")
local shot = {}

-- The last shot: {tick, without, picture, reply}.
local last
-- How many frames had been presented before the first tick, and when a shot was last prepared.
local presentedAtBoot, presentedBefore

local function describe(picture, marks)
	local windowWidth, windowHeight = picture:getDimensions()
	local left, top, width, height = fit.place(windowWidth, windowHeight)
	local across, down = width / windowWidth, height / windowHeight
	local reply = {
		subjects = hooks.get("subjects", "table"), captured = love.mouse and love.mouse.getRelativeMode(),
		units = { -left / across, -top / down, fit.width / across, fit.height / down },
	}
	reply.texts, reply.panels = legible.describe(marks, layout.placement(left, top, 0, across, down))
	return reply
end

function shot.begin()
	presentedAtBoot = screen.presented
end

-- Readies the frame that is about to be drawn.
function shot.prepare(request)
	hooks.get("settle")
	if request.without and love.tickshot then
		love.tickshot.without = request.without
	end
	if request.owners then
		owners.begin()
	end
	screen.wanted, presentedBefore, texts.followsPanels = "picture", screen.presented, true
end

-- Says whether the game has presented the frame that a request is for.
local function hasFrame(request, prepared)
	if request.without or request.owners then
		return prepared and screen.presented > presentedBefore
	end
	return prepared and screen.presented > presentedAtBoot
end

-- prepared says that this tick's frame has just been played for the request.
function shot.take(request, prepared)
	if last and last.tick == clock.tick and last.without == request.without and not request.owners then
		return last.reply
	elseif not love.window.isOpen() then
		link.fail("the game has closed its window, so there is nothing to shoot")
	elseif not hasFrame(request, prepared) then
		if not request.last then
			return { replay = true }
		end
		shot.prepare(request)
		loop.drawExtraFrame()
	end
	-- A game's own loop may have presented nothing in this tick, so that an earlier frame still shows.
	if not (screen.captured or screen.full) then
		link.restartInFull()
	elseif not screen.captured then
		link.fail("the game has not called love.graphics.present in this tick, so there is nothing to shoot")
	end
	texts.followsPanels = false
	if request.owners then
		owners.finish()
	end
	local picture = screen.keep()
	local reply = describe(picture, screen.captured.marks)
	last = { tick = clock.tick, without = request.without, picture = picture, reply = reply }
	return reply
end

local function checkSubject(subject)
	for _, name in ipairs(hooks.get("subjects", "table") or {}) do
		if name == subject then
			return
		end
	end
	link.fail(("love.tickshot.subjects has no subject %q"):format(subject))
end

function shot.frame(request)
	if not last then
		link.fail("a frame was asked for before any shot")
	elseif request.without then
		checkSubject(request.without)
		-- Only the game can leave a subject out, and it draws each tick once.
		return { replay = true }
	end
	return { width = fit.width, height = fit.height, bytes = 4 * fit.width * fit.height }, fit.frame(last.picture)
end

return shot
