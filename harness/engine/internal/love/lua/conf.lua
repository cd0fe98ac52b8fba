-- Stands in for the game's conf.lua, the first file that LÖVE runs. The adapter's
-- other files lie outside the game, which may list its own folder.
local folder, modules = os.getenv("TICKSHOT_LOVE_ADAPTER"), {}

-- The adapter's own globals: nothing leaks into the game, and a game that
-- replaces one of Lua's functions does not replace ours.
local globals = {}
for name, value in pairs(_G) do
	globals[name] = value
end

local function read(name)
	local file = io.open(folder .. "/" .. name, "rb")
	if not file then
		return false
	end
	local source = file:read("*a")
	file:close()
	return source
end

function globals.import(name)
	if not modules[name] then
		local chunk = assert(globals.loadstring(read(name .. ".lua"), "=tickshot/" .. name .. ".lua"))
		modules[name] = globals.setfenv(chunk, globals)()
	end
	return modules[name]
end

return globals.import("boot")(read("game-conf"))
