-- JSON, which LÖVE does not have.
local utf8 = require("utf8")
local json = {}

local function quote(text)
	return '"' .. text:gsub('[%z\1-\31"\\]', function(c)
		return ("\\u%04x"):format(c:byte())
	end) .. '"'
end

local function number(value)
	if value ~= value or math.abs(value) == math.huge then
		return quote(tostring(value))
	end
	local short = ("%.15g"):format(value)
	return tonumber(short) == value and short or ("%.17g"):format(value)
end

local function isList(value)
	local count = 0
	for _ in next, value do
		count = count + 1
	end
	for i = 1, count do
		if rawget(value, i) == nil then
			return false
		end
	end
	return count > 0
end

-- Returns nil for what has no value to compare, such as a function or an image.
local function encode(value, path, open)
	local kind = type(value)
	if kind == "string" then
		return quote(value)
	elseif kind == "number" then
		return number(value)
	elseif kind == "boolean" then
		return tostring(value)
	elseif kind ~= "table" then
		return nil
	elseif open[value] then
		error(("%s leads back to %s: leave it out of the state"):format(path:sub(2), open[value]:sub(2)), 0)
	end
	open[value] = path
	local parts, list = {}, isList(value)
	if list then
		for i, item in ipairs(value) do
			parts[i] = encode(item, path .. "." .. i, open) or "null"
		end
	else
		for key, item in next, value do
			local name = type(key) == "number" and number(key) or key
			local text = type(name) == "string" and encode(item, path .. "." .. name, open)
			if text then
				parts[#parts + 1] = quote(name) .. ":" .. text
			end
		end
		table.sort(parts)
	end
	open[value] = nil
	return (list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

function json.encode(value)
	return encode(value, "", {})
end

local escapes = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

local function decodeString(text, at)
	local parts = {}
	while true do
		local plain, stop, after = text:match('^([^"\\]*)(.)()', at)
		parts[#parts + 1] = plain
		if stop == '"' then
			return table.concat(parts), after
		end
		local escape = text:sub(after, after)
		if escape == "u" then
			parts[#parts + 1], at = utf8.char(tonumber(text:sub(after + 1, after + 4), 16)), after + 5
		else
			parts[#parts + 1], at = escapes[escape] or escape, after + 1
		end
	end
end

local words = { ["true"] = true, ["false"] = false }

local function decode(text, at)
	local first, after = text:match("^[%s,:]*(.)()", at)
	if first == '"' then
		return decodeString(text, after)
	elseif first ~= "{" and first ~= "[" then
		local word, rest = text:match("^([%w.+-]+)()", after - 1)
		return tonumber(word) or words[word], rest
	end
	local result = {}
	while true do
		local rest = text:match("^%s*[%]}]()", after)
		if rest then
			return result, rest
		end
		local key = #result + 1
		if first == "{" then
			key, after = decode(text, after)
		end
		result[key], after = decode(text, after)
	end
end

-- Reads one of tickshot's requests, which are well formed and escape no surrogates.
function json.decode(text)
	return (decode(text, 1))
end

return json
