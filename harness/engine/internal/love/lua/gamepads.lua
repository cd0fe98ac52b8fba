-- The tour's gamepads, which are Xbox ones. LÖVE's queue can hold only its own
-- objects, so an event has a pad's number there, and the pad when it is polled.
local patch = import("patch")
local gamepads = { deliver = {} }

-- In the order of a joystick's numbers. The four directions are its hat.
local buttons = { "a", "b", "x", "y", "leftshoulder", "rightshoulder", "back", "start", "leftstick", "rightstick", "guide" }
local axes = { "leftx", "lefty", "triggerleft", "rightx", "righty", "triggerright" }
local directions = { dpup = true, dpdown = true, dpleft = true, dpright = true }
-- The protocol's names that LÖVE spells otherwise.
local names = { up = "dpup", down = "dpdown", left = "dpleft", right = "dpright", lefttrigger = "triggerleft", righttrigger = "triggerright" }

local numbers = {}
for _, list in ipairs({ buttons, axes }) do
	for i, name in ipairs(list) do
		numbers[name] = i
	end
end

local push = love.event.push
-- By the protocol's number, and {id, down, axes} for each of those.
local pads, states = {}, {}

local function hat(state)
	local down = state.down
	local direction = (down.dpleft and "l" or down.dpright and "r" or "") .. (down.dpup and "u" or down.dpdown and "d" or "")
	return direction == "" and "c" or direction
end

-- As a joystick's axis, a trigger rests at -1.
local function rawAxis(state, number)
	local name = axes[number]
	local value = state.axes[name] or 0
	return name and name:find("^trigger") and 2 * value - 1 or value
end

local function anyDown(pad, nameOf, ...)
	for _, asked in ipairs(type((...)) == "table" and ... or { ... }) do
		if states[pad].down[nameOf and nameOf[asked] or asked] then
			return true
		end
	end
	return false
end

local methods = {}
patch.constants(methods, {
	type = { "Joystick" }, getName = { "Xbox 360 Controller" }, getGUID = { "030000005e0400008e02000010010000" },
	getDeviceInfo = { 0x45e, 0x28e, 0x110 }, isConnected = { true }, isGamepad = { true }, release = { false },
	getAxisCount = { #axes }, getButtonCount = { #buttons }, getHatCount = { 1 }, getGamepadMappingString = {},
	isVibrationSupported = { false }, setVibration = { false }, getVibration = { 0, 0 },
})
function methods.typeOf(_, name) return name == "Joystick" or name == "Object" end
function methods:getID() return states[self].id, states[self].id end
function methods:isDown(...) return anyDown(self, buttons, ...) end

function methods:isGamepadDown(...)
	for _, name in ipairs(type((...)) == "table" and ... or { (...) or false, select(2, ...) }) do
		if not (buttons[numbers[name]] == name or directions[name]) then
			error(("Invalid gamepad button '%s'"):format(tostring(name or nil)), 2)
		end
	end
	return anyDown(self, nil, ...)
end

function methods:getGamepadAxis(name)
	if not name or axes[numbers[name]] ~= name then
		error(("Invalid gamepad axis '%s'"):format(tostring(name)), 2)
	end
	return states[self].axes[name] or 0
end

function methods:getAxis(number) return rawAxis(states[self], number) end
function methods:getHat() return hat(states[self]) end

function methods:getAxes()
	local all = {}
	for i = 1, #axes do
		all[i] = rawAxis(states[self], i)
	end
	return unpack(all)
end

function methods.getGamepadMapping(_, name)
	if name:find("^dp") then
		return "hat", 1, name:sub(3, 3)
	end
	return axes[numbers[name]] == name and "axis" or "button", numbers[name]
end

function gamepads.deliver.plug(event)
	local pad = newproxy(true)
	getmetatable(pad).__index = methods
	getmetatable(pad).__tostring = function() return "Joystick: " .. event.pad + 1 end
	pads[event.pad], states[pad] = pad, { id = event.pad + 1, down = {}, axes = {} }
	push("joystickadded", event.pad)
end

function gamepads.deliver.padbutton(event)
	local state, name, change = states[pads[event.pad]], names[event.name] or event.name, event.down and "pressed" or "released"
	state.down[name] = event.down
	push("gamepad" .. change, event.pad, name)
	if numbers[name] then
		push("joystick" .. change, event.pad, numbers[name])
	else
		push("joystickhat", event.pad, 1, hat(state))
	end
end

function gamepads.deliver.padaxis(event)
	local state, name = states[pads[event.pad]], names[event.name] or event.name
	state.axes[name] = event.value or 0
	push("gamepadaxis", event.pad, name, state.axes[name])
	push("joystickaxis", event.pad, numbers[name], rawAxis(state, numbers[name]))
end

local function withPad(name, ...)
	if name and pads[... or false] and (name:find("^gamepad") or name:find("^joystick")) then
		return name, pads[...], select(2, ...)
	end
	return name, ...
end

function gamepads.install()
	if not love.joystick then
		return
	end
	local poll = love.event.poll_i
	function love.event.poll_i() return withPad(poll()) end
	function love.event.poll() return love.event.poll_i end
	function love.joystick.getJoysticks()
		local list = {}
		for number = 0, table.maxn(pads) do
			list[#list + 1] = pads[number]
		end
		return list
	end
	function love.joystick.getJoystickCount() return #love.joystick.getJoysticks() end
	for number = 1, tonumber(os.getenv("TICKSHOT_GAMEPADS")) or 0 do
		gamepads.deliver.plug({ pad = number - 1 })
	end
end

return gamepads
