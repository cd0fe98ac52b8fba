-- The game draws in a real window of its own size, so canvases, stencils, scissors
-- and shaders need no help. Only the desktop round it is made up.
local clock, fit, link, patch = import("clock"), import("fit"), import("link"), import("patch")
local ffi, input = require("ffi"), import("input")
local window = {}

-- The same on every machine, and on every pass but a phone, since a game's logic may read it.
local phone = os.getenv("TICKSHOT_TOUCH")
local desktopWidth, desktopHeight = phone and fit.width or 1920, phone and fit.height or 1080
local real, graphics = patch.copy(love.window), patch.copy(love.graphics)
-- What the game last asked for.
local wanted = { flags = {} }

local function merged(base, changes)
	local result = patch.copy(base)
	for name, value in pairs(changes or {}) do
		result[name] = value
	end
	return result
end

local function wantedSize()
	local flags = wanted.flags
	local fills = flags.fullscreen and flags.fullscreentype ~= "exclusive" or phone and (flags.fullscreen or flags.resizable)
	local width = (fills or wanted.width == 0) and desktopWidth or wanted.width
	local height = (fills or wanted.height == 0) and desktopHeight or wanted.height
	return math.floor(math.max(width, flags.minwidth or 1)), math.floor(math.max(height, flags.minheight or 1))
end

local function checkSize(width, height)
	local gotWidth, gotHeight = graphics.getPixelDimensions()
	if gotWidth ~= width or gotHeight ~= height then
		link.fail(("the desktop made the game's %dx%d window %dx%d: unset DISPLAY, so that tickshot starts Xvfb")
			:format(width, height, gotWidth, gotHeight))
	end
end

local function setMode(width, height, flags)
	wanted = { width = width, height = height, flags = merged(flags or {}) }
	local realWidth, realHeight = wantedSize()
	local opened = real.setMode(realWidth, realHeight, merged(wanted.flags, {
		fullscreen = false, resizable = false, highdpi = false, vsync = 0, display = 1,
	}))
	if not opened then
		return false
	end
	checkSize(realWidth, realHeight)
	if realWidth ~= math.floor(width) or realHeight ~= math.floor(height) then
		love.event.push("resize", realWidth, realHeight)
	end
	return true
end

-- The names are ours, so that a game may declare these functions too.
ffi.cdef([[
void *tickshot_window(void) asm("SDL_GL_GetCurrentWindow");
void tickshot_resize(void *window, int width, int height) asm("SDL_SetWindowSize");
]])

-- LÖVE's setMode would empty every canvas, which its setFullscreen does not.
local function setFullscreen(on, kind)
	if kind ~= nil and kind ~= "desktop" and kind ~= "exclusive" then
		return real.setFullscreen(on, kind) -- for its error
	elseif not real.isOpen() then
		return false
	end
	wanted.flags.fullscreen, wanted.flags.fullscreentype = on, kind or wanted.flags.fullscreentype
	local width, height = wantedSize()
	local oldWidth, oldHeight = graphics.getPixelDimensions()
	if width ~= oldWidth or height ~= oldHeight then
		local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C
		sdl.tickshot_resize(sdl.tickshot_window(), width, height)
		input.dropDesktopEvents() -- LÖVE learns the size from one of them.
		checkSize(width, height)
		-- Mesa makes the new buffer only when a frame is presented, and leaves rubbish in it.
		graphics.present()
		graphics.clear()
		love.event.push("resize", width, height)
	end
	return true
end

local function vsync()
	return wanted.flags.vsync == false and 0 or tonumber(wanted.flags.vsync) or 1
end

local function patchModes(module)
	module.getVSync = vsync
	function module.setVSync(interval)
		real.setVSync(interval and 0) -- for its error
		wanted.flags.vsync = interval
	end
	module.setMode, module.setFullscreen = setMode, setFullscreen
	function module.updateMode(width, height, flags)
		if type(width) == "table" then
			width, height, flags = wanted.width, wanted.height, width
		end
		return setMode(width, height, merged(wanted.flags, flags))
	end
	function module.getMode()
		local width, height, flags = real.getMode()
		flags.fullscreen, flags.resizable = wanted.flags.fullscreen or false, wanted.flags.resizable or false
		flags.fullscreentype = wanted.flags.fullscreentype or flags.fullscreentype
		flags.refreshrate, flags.vsync, flags.display, flags.x, flags.y = clock.rate, vsync(), 1, 0, 0
		return width, height, flags
	end
	function module.getFullscreen()
		return wanted.flags.fullscreen or false, wanted.flags.fullscreentype or "desktop"
	end
end

local function patchDesktop(module)
	patch.constants(module, {
		getDesktopDimensions = { desktopWidth, desktopHeight }, getDisplayCount = { 1 }, getDisplayName = { "Display" },
		getDisplayOrientation = { "landscape" }, getNativeDPIScale = { 1 }, getPosition = { 0, 0, 1 },
		hasFocus = { true }, hasMouseFocus = { true }, isVisible = { true }, isMaximized = { false }, isMinimized = { false },
		maximize = {}, minimize = {}, restore = {}, requestAttention = {}, setPosition = {},
	})
	function module.getFullscreenModes()
		return { { width = desktopWidth, height = desktopHeight } }
	end
	-- Nobody is there to close a message box, so its first button is pressed.
	function module.showMessageBox(title, message, buttons)
		print(tostring(title) .. ": " .. tostring(message))
		return type(buttons) == "table" and 1 or true
	end
end

-- Returns the part of the window that lies in the phone's safe area.
local function safeArea()
	local windowWidth, windowHeight = graphics.getPixelDimensions()
	local left, top, width, height = fit.place(windowWidth, windowHeight)
	local x, y, safeWidth, safeHeight = os.getenv("TICKSHOT_SAFE"):match("^(.*),(.*),(.*),(.*)$")
	local function across(place) return math.max(0, math.min((place - left) * windowWidth / width, windowWidth)) end
	local function down(place) return math.max(0, math.min((place - top) * windowHeight / height, windowHeight)) end
	return across(x), down(y), across(x + safeWidth) - across(x), down(y + safeHeight) - down(y)
end

function window.install()
	love.window.getSafeArea = phone and safeArea or love.window.getSafeArea
	patchModes(love.window)
	patchDesktop(love.window)
	patch.types(love.window, {
		setMode = { "number", "number" }, setFullscreen = { "boolean" }, setPosition = { "number", "number" }, showMessageBox = { "string", "string" },
	})
	-- LÖVE would paint warnings over the game, for twenty seconds of the wall clock. A released game has none.
	love.setDeprecationOutput(false)
	patch.constants(love, { setDeprecationOutput = {} })
end

return window
