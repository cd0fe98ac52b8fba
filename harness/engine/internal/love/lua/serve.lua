-- Answers the requests of docs/protocol.md.
local chance, clock, fit, input = import("chance"), import("clock"), import("fit"), import("input")
local layout, link, loop = import("layout"), import("link"), import("loop")
local texts, window = import("texts"), import("window")

local playTick, playFrame
local drawnAt, picture
local answer = {}

-- Returns a member of the game's love.tickshot, calling it if it is a function.
local function hook(name, kind)
	local value = love.tickshot and love.tickshot[name]
	if type(value) == "function" then
		value = value()
	end
	if kind and value ~= nil and type(value) ~= kind then
		link.fail(("love.tickshot.%s gave a %s, and must give a %s"):format(name, type(value), kind))
	end
	return value
end

-- Draws a frame that takes no input, time or random numbers from the ticks. With
-- capture, it returns the frame's ImageData and labels.
local function draw(capture)
	local restoreEvents, restoreChance = input.withhold(), chance.mark()
	local captured, labels
	function window.onPresent()
		if captured then
			captured:release()
		end
		captured, labels = window.present(capture), texts.take()
	end
	clock.hold()
	playFrame()
	window.onPresent, drawnAt = nil, clock.tick
	restoreChance()
	restoreEvents()
	if capture and not captured then
		link.fail("the game has closed its window, so there is nothing to shoot")
	end
	return captured, labels
end

-- LÖVE keeps the vertices of all drawing until a frame ends, and a game may draw
-- on canvases in ticks that have no frame.
local function freeVertices()
	if love.graphics.getStats().drawcalls > 0 and not love.graphics.getCanvas() then
		window.present()
	end
end

function answer.step(request)
	for _, event in ipairs(request.input or {}) do
		input.deliver(event)
	end
	for _ = 1, request.ticks or 0 do
		playTick()
		if clock.tick % 256 == 0 then
			freeVertices()
		end
	end
	return { tick = clock.tick }
end

function answer.draw()
	draw()
	return {}
end

local function describe(labels)
	local windowWidth, windowHeight = picture:getDimensions()
	local left, top, width, height = fit.place(windowWidth, windowHeight)
	local toFrame = layout.placement(left, top, 0, width / windowWidth, height / windowHeight)
	local function round(value)
		return math.floor(value + 0.5)
	end
	local described = {}
	for i, label in ipairs(labels) do
		label = layout.moved(label, toFrame)
		local x, y = round(label.left), round(label.top)
		described[i] = {
			text = label.text, size = round(label.size * 100) / 100,
			box = { x, y, round(label.right) - x, round(label.bottom) - y },
		}
	end
	return described
end

function answer.shot()
	local restoreChance = chance.mark()
	hook("settle")
	restoreChance()
	-- A frame starts with the colour, font and background that the last one left,
	-- so a shot always follows another frame, as whatever a player sees does.
	if drawnAt ~= clock.tick then
		draw()
	end
	if picture then
		picture:release()
	end
	local labels
	texts.inShot = true
	picture, labels = draw(true)
	texts.inShot = false
	return { texts = describe(labels), subjects = hook("subjects", "table") }
end

local function frameWithout(subject)
	local known = false
	for _, name in ipairs(hook("subjects", "table") or {}) do
		known = known or name == subject
	end
	if not known then
		link.fail(("love.tickshot.subjects has no subject %q"):format(subject))
	end
	love.tickshot.without = subject
	local without = draw(true)
	love.tickshot.without = nil
	-- The next frame must start from what a whole one leaves.
	draw()
	local bytes = fit.frame(without)
	without:release()
	return bytes
end

function answer.frame(request)
	if not picture then
		link.fail("a frame was asked for before any shot")
	end
	local bytes = request.without and frameWithout(request.without) or fit.frame(picture)
	return { width = fit.width, height = fit.height, bytes = #bytes }, bytes
end

function answer.state()
	return { state = hook("state", "table") or {}, screen = hook("screen", "string") }
end

local function hello()
	if love.tickshot ~= nil and type(love.tickshot) ~= "table" then
		link.fail("love.tickshot must be a table: see docs/love.md")
	end
	local can = { "keys", "pointer", "typing", "texts" }
	local cannot = { controls = "LÖVE has no controls: use pointer tap X Y" }
	local given = love.tickshot or {}
	if given.state or given.screen then
		can[#can + 1] = "state"
	else
		cannot.state = "give the game a love.tickshot.state function: see docs/love.md"
	end
	if given.subjects then
		can[#can + 1] = "subjects"
	else
		cannot.subjects = "list them in the game's love.tickshot.subjects: see docs/love.md"
	end
	local renderer = select(4, love.graphics.getRendererInfo())
	return { engine = "LÖVE " .. love._version, renderer = renderer, rate = clock.rate, can = can, cannot = cannot }
end

-- Loads the game and serves until the run ends. ownRun is the game's love.run, if it has one.
return function(ownRun)
	playTick, playFrame = (ownRun and loop.own or loop.standard)(ownRun)
	if not love.window.isOpen() then
		link.fail("the game has loaded without opening a window: set t.window in conf.lua, or call love.window.setMode")
	end
	-- LÖVE makes its own font when that is first used, which must not wait for a frame.
	love.graphics.getFont()
	link.send(hello())
	for request in link.receive do
		local verb = request["do"]
		if verb == "quit" then
			-- Many games save here.
			link.finished = true
			if love.quit then
				love.quit()
			end
			return
		elseif not answer[verb] then
			link.fail(("the LÖVE adapter has no request %q"):format(tostring(verb)))
		end
		link.send(answer[verb](request))
	end
end
