-- The tour's keyboard, mouse and fingers, in place of the real ones. Events go through
-- LÖVE's queue, so that a game's own love.run finds them too.
local clock, patch, utf8 = import("clock"), import("patch"), require("utf8")
local input = {}

-- The protocol's keys that LÖVE calls something else. On this keyboard, a US
-- one, each key's scancode has the key's name.
local names = {
	enter = "return", shift = "lshift", control = "lctrl", alt = "lalt",
	minus = "-", equal = "=", comma = ",", period = ".", slash = "/", backslash = "\\",
	semicolon = ";", quote = "'", backquote = "`", leftbracket = "[", rightbracket = "]",
	kpperiod = "kp.", kpdivide = "kp/", kpmultiply = "kp*", kpminus = "kp-", kpplus = "kp+",
	rightshift = "rshift", rightcontrol = "rctrl", rightalt = "ralt", meta = "lgui", rightmeta = "rgui", menu = "application",
}
local buttonNumbers = { left = 1, right = 2, middle = 3, back = 4, forward = 5 }
local typedKeys = { ["\b"] = "backspace", ["\n"] = "return", ["\t"] = "tab" }

local keys, buttons, x, y, typing = {}, {}, 0, 0, true
-- The fingers that are down, in the order that they landed, and the one that moves the mouse.
local touches, mouseTouch = {}, nil
local clear, poll, pump, push = love.event.clear, love.event.poll_i, love.event.pump, love.event.push

local function anyOf(held, ...)
	if type((...)) == "table" then
		return anyOf(held, unpack((...)))
	end
	for i = 1, select("#", ...) do
		if held[(select(i, ...))] then
			return true
		end
	end
	return false
end

local function patchKeyboard(keyboard)
	local real = patch.copy(keyboard)
	-- The real functions are called for their errors about unknown names.
	function keyboard.isDown(...)
		real.isDown(...)
		return anyOf(keys, ...)
	end
	function keyboard.isScancodeDown(...)
		real.isScancodeDown(...)
		return anyOf(keys, ...)
	end
	function keyboard.getKeyFromScancode(name) return real.getKeyFromScancode(name) and name end
	function keyboard.getScancodeFromKey(name) return real.getScancodeFromKey(name) and name end
	function keyboard.setTextInput(on) typing = on end
	function keyboard.hasTextInput() return typing end
	patch.types(keyboard, { setTextInput = { "boolean" } })
end

local function patchMouse(mouse)
	local real, grabbed, relative = patch.copy(mouse), false, false
	function mouse.isDown(...)
		real.isDown(...)
		return anyOf(buttons, ...)
	end
	function mouse.getPosition() return x, y end
	function mouse.getX() return x end
	function mouse.getY() return y end
	function mouse.setPosition(toX, toY) x, y = toX, toY end
	function mouse.setX(to) x = to end
	function mouse.setY(to) y = to end
	function mouse.setGrabbed(on) grabbed = on end
	function mouse.isGrabbed() return grabbed end
	function mouse.getRelativeMode() return relative end
	function mouse.setRelativeMode(on)
		relative = on
		return true
	end
	patch.types(mouse, {
		setPosition = { "number", "number" }, setX = { "number" }, setY = { "number" }, setGrabbed = { "boolean" }, setRelativeMode = { "boolean" },
	})
end

local function touchOf(id)
	for i, touch in ipairs(touches) do
		if touch.id == id then
			return touch, i
		end
	end
	error("Invalid active touch ID", 3)
end

local function patchTouch(module)
	function module.getTouches()
		local ids = {}
		for i, touch in ipairs(touches) do
			ids[i] = touch.id
		end
		return ids
	end
	function module.getPosition(id)
		local touch = touchOf(id)
		return touch.x, touch.y
	end
	function module.getPressure(id) return touchOf(id) and 1 end
end

function input.install()
	if love.touch then
		patchTouch(love.touch)
	end
	if love.keyboard then
		patchKeyboard(love.keyboard)
	end
	if love.mouse then
		patchMouse(love.mouse)
	end
end

local function pushKey(key, down)
	if down then
		push("keypressed", key, key, false)
	else
		push("keyreleased", key, key)
	end
end

local deliver = setmetatable({}, { __index = import("gamepads").deliver })

function deliver.key(event)
	local key = names[event.name] or event.name
	keys[key] = event.down
	pushKey(key, event.down)
end

local function moveMouse(toX, toY, isTouch)
	push("mousemoved", toX, toY, toX - x, toY - y, isTouch)
	x, y = toX, toY
end

-- The last press of each button. As in SDL, one that follows it soon and nearby counts on from it.
local presses, doubleClickSeconds, doubleClickPixels = {}, 0.5, 32

local function pushButton(button, down, isTouch)
	local last = presses[button]
	if down then
		local follows = last and clock.now - last.time < doubleClickSeconds - clock.epsilon
			and math.max(math.abs(x - last.x), math.abs(y - last.y)) <= doubleClickPixels
		last = { time = clock.now, x = x, y = y, count = follows and last.count + 1 or 1 }
	end
	buttons[button], presses[button] = down, last
	push(down and "mousepressed" or "mousereleased", x, y, button, isTouch, last and last.count or 1)
end

function deliver.pointer(event) moveMouse(event.x or 0, event.y or 0, false) end
function deliver.button(event) pushButton(buttonNumbers[event.button or "left"], event.down, false) end
function deliver.wheel(event) push("wheelmoved", event.x or 0, event.y or 0) end
function deliver.motion(event) push("mousemoved", x, y, event.x or 0, event.y or 0, false) end

-- As SDL does, the first finger also works the mouse, whose events come first.
function deliver.touch(event)
	local touch = { id = (event.finger or 0) + 1, x = event.x or 0, y = event.y or 0 }
	if event.down then
		touches[#touches + 1] = touch
		if not mouseTouch then
			mouseTouch = touch.id
			moveMouse(touch.x, touch.y, true)
			pushButton(1, true, true)
		end
	else
		table.remove(touches, (select(2, touchOf(touch.id))))
		if mouseTouch == touch.id then
			mouseTouch = nil
			pushButton(1, false, true)
		end
	end
	push(event.down and "touchpressed" or "touchreleased", touch.id, touch.x, touch.y, 0, 0, 1)
end

function deliver.drag(event)
	local touch, toX, toY = touchOf((event.finger or 0) + 1), event.x or 0, event.y or 0
	if mouseTouch == touch.id then
		moveMouse(toX, toY, true)
	end
	push("touchmoved", touch.id, toX, toY, toX - touch.x, toY - touch.y, 1)
	touch.x, touch.y = toX, toY
end

function deliver.text(event)
	for _, code in utf8.codes(event.text) do
		local letter = utf8.char(code)
		if typedKeys[letter] then
			pushKey(typedKeys[letter], true)
			pushKey(typedKeys[letter], false)
		elseif typing then
			push("textinput", letter)
		end
	end
end

function input.deliver(event)
	if not deliver[event.type] then
		error(("a LÖVE game takes no input of type %q"):format(tostring(event.type)), 0)
	end
	deliver[event.type](event)
end

-- Takes the desktop's events and drops them, so that it sees a live window.
function input.dropDesktopEvents()
	local events = {}
	for name, a, b, c, d, e, f in poll do
		events[#events + 1] = { name, a, b, c, d, e, f }
	end
	pump()
	clear()
	for _, event in ipairs(events) do
		push(unpack(event, 1, 7))
	end
end

return input
