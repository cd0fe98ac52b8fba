-- One computer for every run, whichever one it really is. The desktop is in window.lua.
local patch = import("patch")
local machine = {}

local function patchSystem(system)
	patch.constants(system, {
		getProcessorCount = { 4 }, getPowerInfo = { "nobattery" }, hasBackgroundMusic = { false },
		openURL = { true }, vibrate = {},
	})
	local clipboard = ""
	function system.getClipboardText() return clipboard end
	function system.setClipboardText(text) clipboard = tostring(text) end
	patch.types(system, { setClipboardText = { "string" }, openURL = { "string" } })
end

local function patchJoystick(joystick)
	patch.constants(joystick, { getJoystickCount = { 0 } })
	function joystick.getJoysticks() return {} end
end

-- Which locales are installed differs, so the C locale stays, under the name that was asked for.
local function patchLocale()
	local name = "C"
	function os.setlocale(locale)
		name = locale == "" and (os.getenv("TICKSHOT_LANGUAGE") or "en_US") .. ".UTF-8" or locale or name
		return name
	end
end

-- The size of the heap includes the adapter and the compiler's traces, and games put it on the screen.
local function patchHeapSize()
	local kilobytes = 1024
	function _G.collectgarbage(option, ...)
		if option == "count" then
			return kilobytes
		end
		return collectgarbage(option, ...)
	end
	patch.constants(_G, { gcinfo = { kilobytes } })
end

function machine.install()
	patch.module("love.system", patchSystem)
	patch.module("love.joystick", patchJoystick)
	patchLocale()
	patchHeapSize()
end

return machine
