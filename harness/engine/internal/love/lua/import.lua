-- Loads the adapter's modules into the main Lua state, or a thread's.
local folder, modules = os.getenv("TICKSHOT_LOVE_ADAPTER"), {}

-- The adapter's own globals: nothing leaks into the game, and replacing one of
-- Lua's functions for the game does not replace ours.
local globals = {}
for name, value in pairs(_G) do
	globals[name] = value
end
setfenv(1, globals)

-- Returns a file of the adapter's folder, or false.
function readAdapterFile(name)
	local file = io.open(folder .. "/" .. name, "rb")
	if not file then
		return false
	end
	local source = file:read("*a")
	file:close()
	return source
end

-- By this, conf.lua knows that the adapter is here already.
debug.getregistry().tickshotReadFile = readAdapterFile

function import(name)
	if not modules[name] then
		local chunk = assert(loadstring(readAdapterFile(name .. ".lua"), "=tickshot/" .. name .. ".lua"))
		modules[name] = setfenv(chunk, globals)()
	end
	return modules[name]
end

return import
