-- Makes pairs and next repeat. LuaJIT hashes strings with a random seed and objects
-- by their address, so its own order holds only in a table whose keys are all numbers.
-- Any other is walked by numbers, strings, booleans and then objects, each in order.
local age, patch = import("age"), import("patch")
local order = {}

local sort = table.sort

-- An object gets its rank when it is first met, and those that are met together get theirs by age.
local ranks, ranked = setmetatable({}, { __mode = "k" }), 0
-- While a hook runs, the objects that it has ranked.
local provisional
-- For each table that next is walking, its keys and the place in them.
local walks, walkCount, mostWalks = {}, 0, 1000

local function rank(object)
	if not ranks[object] then
		ranked = ranked + 1
		ranks[object] = ranked
		if provisional then
			provisional[#provisional + 1] = object
		end
	end
	return ranks[object]
end

local function add(list, item)
	list = list or {}
	list[#list + 1] = item
	return list
end

local function rankAll(objects)
	local new
	for i = 1, #objects do
		if not ranks[objects[i]] then
			new = add(new, objects[i])
		end
	end
	if new then
		new = #new > 1 and age.newestFirst(new) or new
		for i = #new, 1, -1 do
			rank(new[i])
		end
	end
end

local function byRank(a, b)
	return ranks[a] < ranks[b]
end

local function onlyNumbers(members)
	for key in next, members do
		if type(key) ~= "number" then
			return false
		end
	end
	return true
end

local function append(keys, more, less)
	if not more then
		return keys
	end
	sort(more, less)
	if not keys then
		return more
	end
	for i = 1, #more do
		keys[#keys + 1] = more[i]
	end
	return keys
end

local function sortedKeys(members)
	local numbers, strings, objects
	for key in next, members do
		local kind = type(key)
		if kind == "string" then
			strings = add(strings, key)
		elseif kind == "number" then
			numbers = add(numbers, key)
		elseif kind ~= "boolean" then
			objects = add(objects, key)
		end
	end
	local keys = append(append(nil, numbers), strings)
	if rawget(members, false) ~= nil then
		keys = add(keys, false)
	end
	if rawget(members, true) ~= nil then
		keys = add(keys, true)
	end
	if objects then
		rankAll(objects)
	end
	return append(keys, objects, byRank) or {}
end

-- Returns the first place after at whose key is still in the table, with that key and its value.
local function following(members, keys, at)
	for i = at + 1, #keys do
		local value = rawget(members, keys[i])
		if value ~= nil then
			return i, keys[i], value
		end
	end
	return #keys
end

-- Returns the first key of a table that is not only numbers, without sorting the rest.
local function firstKey(members)
	local number, text
	for key in next, members do
		if type(key) == "number" then
			number = number and number < key and number or key
		elseif type(key) == "string" then
			text = text and text < key and text or key
		end
	end
	if number or text then
		return number or text
	elseif rawget(members, false) ~= nil or rawget(members, true) ~= nil then
		return rawget(members, false) == nil
	end
	local objects
	for key in next, members do
		objects = add(objects, key)
	end
	rankAll(objects)
	local first = objects[1]
	for i = 2, #objects do
		first = byRank(first, objects[i]) and first or objects[i]
	end
	return first
end

-- Returns a walk that stands at a key, which may have been removed since it was visited.
local function walkFrom(members, key)
	if type(key) == "number" and onlyNumbers(members) then
		return {}
	end
	local all = { [key] = true }
	for other in next, members do
		all[other] = true
	end
	local keys = sortedKeys(all)
	for at = 1, #keys do
		if rawequal(keys[at], key) then
			return { keys = keys, at = at }
		end
	end
end

local function orderedNext(members, previous)
	if type(members) ~= "table" then
		return next(members)
	elseif previous == nil then
		walks[members] = nil
		if onlyNumbers(members) then
			return next(members)
		end
		local key = firstKey(members)
		return key, rawget(members, key)
	end
	local walk = walks[members]
	if not (walk and rawequal(walk.key, previous)) then
		if walkCount >= mostWalks then
			order.forgetWalks()
		end
		walk, walkCount = walkFrom(members, previous), walkCount + 1
		walks[members] = walk
	end
	local value
	if walk.keys then
		walk.at, walk.key, value = following(members, walk.keys, walk.at)
	else
		walk.key, value = next(members, previous)
	end
	if value == nil then
		return nil
	end
	return walk.key, value
end

local function orderedPairs(members)
	if type(members) ~= "table" then
		return pairs(members)
	elseif onlyNumbers(members) then
		return next, members, nil
	end
	local keys, at, key = sortedKeys(members), 0, nil
	return function(given, previous)
		-- Some libraries keep the iterator, and use it as they would next.
		if not (rawequal(given, members) and rawequal(previous, key)) or at == #keys and key == nil then
			return orderedNext(given, previous)
		end
		local value
		at, key, value = following(members, keys, at)
		return key, value
	end, members, nil
end

-- Games sort by what tostring gives, key tables with it and seed generators from it.
local function rankedTostring(...)
	local text, kind = tostring(...), type((...))
	if (kind == "table" or kind == "function" or kind == "thread") and text == ("%s: %p"):format(kind, (...)) then
		return ("%s: 0x%08x"):format(kind, rank((...)))
	end
	return text
end

-- A walk that is taken up again in a later tick must see the keys that were added meanwhile.
function order.forgetWalks()
	if walkCount > 0 then
		walks, walkCount = {}, 0
	end
end

-- Returns a function that undoes whatever pairs, next and tostring have learnt in between.
function order.mark()
	local before = { ranked = ranked, walks = walks, walkCount = walkCount }
	provisional, walks, walkCount = {}, {}, 0
	return function()
		for _, object in ipairs(provisional) do
			ranks[object] = nil
		end
		provisional, ranked, walks, walkCount = nil, before.ranked, before.walks, before.walkCount
	end
end

-- A world keeps its bodies, fixtures and joints, but their Lua values are collected and
-- made again. So they are ranked as they are made, before all else, and known by address.
local function rankPhysics(physics)
	local real, made, kinds, count = patch.copy(physics), {}, {}, 0
	for name in next, real do
		if name == "newBody" or name == "newFixture" or name:find("^new%a+Joint$") then
			physics[name] = function(...)
				local object = real[name](...)
				count = count + 1
				made[tostring(object)], kinds[debug.getmetatable(object)] = count - 2 ^ 52, true
				return object
			end
		end
	end
	getmetatable(ranks).__index = function(members, object)
		members[object] = kinds[debug.getmetatable(object)] and made[tostring(object)]
		return rawget(members, object)
	end
end

function order.install()
	age.install()
	patch.module("love.physics", rankPhysics)
	_G.pairs, _G.next, _G.tostring = orderedPairs, orderedNext, rankedTostring
	function table.foreach(members, visit)
		for key, value in orderedPairs(members) do
			local result = visit(key, value)
			if result ~= nil then
				return result
			end
		end
	end
end

return order
