-- Stands in for the game's conf.lua, the first file that LÖVE runs. The adapter's
-- other files lie outside the game, which may list its own folder.
local readAdapterFile = debug.getregistry().tickshotReadFile
if readAdapterFile then
	-- The game runs this file again, or one of its threads does.
	return assert(loadstring(readAdapterFile("game-conf") or "", "@conf.lua"))(...)
end
local import = dofile(os.getenv("TICKSHOT_LOVE_ADAPTER") .. "/import.lua")
return import("boot")()
