-- Helps to replace parts of LÖVE before the game can keep a reference to them.
local patch = {}

-- Calls change with a module as soon as that is loaded. A thread loads its own.
function patch.module(name, change)
	local open = package.preload[name]
	if package.loaded[name] then
		change(package.loaded[name])
	elseif open then
		package.preload[name] = function(...)
			local module = open(...)
			change(module)
			return module
		end
	end
end

-- Returns the methods of one of LÖVE's types, which are also its metatable.
function patch.methods(kind)
	return debug.getregistry()[kind]
end

-- Returns a table's members as they are now.
function patch.copy(members)
	local copy = {}
	for name, member in pairs(members) do
		copy[name] = member
	end
	return copy
end

-- Makes functions of a module give fixed answers, each a list of values.
function patch.constants(module, answers)
	for name, values in pairs(answers) do
		module[name] = function()
			return unpack(values)
		end
	end
end

local fits = { boolean = function(value) return type(value) == "boolean" end, number = tonumber }
function fits.string(value) return type(value) == "string" or type(value) == "number" end

-- Makes replaced functions refuse what LÖVE's own do, since that would crash for a player.
-- Each has a list of the types of its first arguments.
function patch.types(module, signatures)
	for name, kinds in pairs(signatures) do
		local replaced = module[name]
		module[name] = function(...)
			for i, kind in ipairs(kinds) do
				local value = select(i, ...)
				if not fits[kind](value) then
					error(("bad argument #%d to '%s' (%s expected, got %s)"):format(i, name, kind, type(value)), 2)
				end
			end
			return replaced(...)
		end
	end
end

return patch
