-- The game draws in a real window of its own size, so canvases, stencils, scissors
-- and shaders need no help. Only the desktop round it is made up.
local link = import("link")
local window = {}

-- The same on every pass and machine, since a game's logic may read it.
local desktopWidth, desktopHeight = 1920, 1080
local real = {}
-- What the game last asked for.
local wanted = { flags = {} }

local function merged(base, changes)
	local result = {}
	for _, flags in ipairs({ base, changes or {} }) do
		for name, value in pairs(flags) do
			result[name] = value
		end
	end
	return result
end

local function setMode(width, height, flags)
	flags = merged(flags or {})
	wanted = { width = width, height = height, flags = flags }
	local fills = flags.fullscreen and flags.fullscreentype ~= "exclusive"
	local realWidth = (fills or width == 0) and desktopWidth or width
	local realHeight = (fills or height == 0) and desktopHeight or height
	local opened = real.setMode(realWidth, realHeight, merged(flags, {
		fullscreen = false, resizable = false, highdpi = false, vsync = 0, display = 1,
	}))
	if not opened then
		return false
	end
	local gotWidth, gotHeight = love.graphics.getPixelDimensions()
	if gotWidth ~= math.floor(realWidth) or gotHeight ~= math.floor(realHeight) then
		link.fail(("the desktop made the game's %dx%d window %dx%d: unset DISPLAY, so that tickshot starts Xvfb")
			:format(realWidth, realHeight, gotWidth, gotHeight))
	end
	if realWidth ~= width or realHeight ~= height then
		love.event.push("resize", realWidth, realHeight)
	end
	return true
end

local function patchModes(module)
	real.setMode, real.getMode = module.setMode, module.getMode
	module.setMode = setMode
	function module.updateMode(width, height, flags)
		if type(width) == "table" then
			width, height, flags = wanted.width, wanted.height, width
		end
		return setMode(width, height, merged(wanted.flags, flags))
	end
	function module.getMode()
		local width, height, flags = real.getMode()
		flags.fullscreen, flags.resizable = wanted.flags.fullscreen or false, wanted.flags.resizable or false
		flags.refreshrate, flags.x, flags.y = import("clock").rate, 0, 0
		return width, height, flags
	end
	function module.getFullscreen()
		return wanted.flags.fullscreen or false, wanted.flags.fullscreentype or "desktop"
	end
	function module.setFullscreen(on, kind)
		local wasOn = wanted.flags.fullscreen
		local opened = setMode(wanted.width, wanted.height, merged(wanted.flags, { fullscreen = on, fullscreentype = kind }))
		if wasOn and not on then
			love.event.push("resize", love.graphics.getDimensions())
		end
		return opened
	end
end

local function patchDesktop(module)
	function module.getDesktopDimensions() return desktopWidth, desktopHeight end
	function module.getFullscreenModes() return { { width = desktopWidth, height = desktopHeight } } end
	function module.getDisplayCount() return 1 end
	for _, name in ipairs({ "hasFocus", "hasMouseFocus", "isVisible" }) do
		module[name] = function() return true end
	end
	for _, name in ipairs({ "maximize", "minimize", "restore", "requestAttention", "setVSync" }) do
		module[name] = function() end
	end
	-- Nobody is there to close a message box, so its first button is pressed.
	function module.showMessageBox(title, message, buttons)
		print(tostring(title) .. ": " .. tostring(message))
		return type(buttons) == "table" and 1 or true
	end
end

function window.patchLove()
	patchModes(love.window)
	patchDesktop(love.window)
	local graphics = love.graphics
	real.present, real.isActive = graphics.present, graphics.isActive
	-- window.onPresent is set while a frame is drawn. While window.idle is, a game's
	-- own love.run finds the graphics inactive, and so skips its drawing.
	function graphics.present()
		if window.onPresent then
			window.onPresent()
		end
	end
	function graphics.isActive()
		return not window.idle and real.isActive()
	end
end

-- Ends a frame. With capture, it returns the frame's ImageData.
function window.present(capture)
	local picture
	if capture then
		love.graphics.captureScreenshot(function(data)
			picture = data
		end)
	end
	real.present()
	return picture
end

return window
