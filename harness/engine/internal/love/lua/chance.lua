-- Everything random: the two generators, and the order of pairs.
local ffi = require("ffi")
local chance = {}

local seed = ffi.new("uint64_t")
for digit in os.getenv("TICKSHOT_SEED"):gmatch("%d") do
	seed = seed * 10 + tonumber(digit)
end
local low, high = tonumber(seed % 2 ^ 32), tonumber(seed / 2 ^ 32)
chance.seed = low + high % 2 ^ 21 * 2 ^ 32

-- LuaJIT keeps math.random's generator, four 64-bit words, as its upvalue.
local _, luaGenerator = debug.getupvalue(math.random, 1)
local luaGeneratorBytes = 32
local sort = table.sort

-- LuaJIT hashes strings differently in each process, so its own pairs would
-- update and draw a table's members in another order on every run.
local function orderedPairs(members)
	if type(members) ~= "table" then
		error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(members)), 2)
	end
	local keys, count, ascending, names, others = {}, 0, true, nil, nil
	for key in next, members do
		if type(key) == "number" then
			ascending = ascending and (count == 0 or keys[count] < key)
			count = count + 1
			keys[count] = key
		elseif type(key) == "string" then
			names = names or {}
			names[#names + 1] = key
		else
			others = others or {}
			others[#others + 1] = key
		end
	end
	if not names and not others and ascending and (count == 0 or keys[1] == 1 and keys[count] == count) then
		return next, members, nil
	end
	if not ascending then
		sort(keys)
	end
	if names then
		sort(names)
		for i = 1, #names do
			keys[count + i] = names[i]
		end
		count = count + #names
	end
	for i = 1, others and #others or 0 do
		count = count + 1
		keys[count] = others[i]
	end
	local at = 0
	return function(_, previous)
		-- Some libraries keep the iterator and start it again.
		if previous == nil then
			at = 0
		end
		while at < count do
			at = at + 1
			local value = rawget(members, keys[at])
			if value ~= nil then
				return keys[at], value
			end
		end
	end, members, nil
end

function chance.patchLua()
	math.randomseed(chance.seed)
	_G.pairs = orderedPairs
end

function chance.patchLove()
	if love.math then
		love.math.setRandomSeed(low, high)
	end
end

-- Returns a function that puts both generators back as they are now.
function chance.mark()
	local loveState = love.math and love.math.getRandomState()
	local luaState = type(luaGenerator) == "userdata" and ffi.string(luaGenerator, luaGeneratorBytes)
	return function()
		if loveState then
			love.math.setRandomState(loveState)
		end
		if luaState then
			ffi.copy(luaGenerator, luaState, luaGeneratorBytes)
		end
	end
end

return chance
