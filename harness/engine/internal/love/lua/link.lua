-- The connection to tickshot, and the way that every failure leaves by it.
local ffi, json = require("ffi"), import("json")
local exit, traceback = os.exit, debug.traceback
local link = {}
local connection, greeted, mustRestart

function link.open()
	-- The log must be whole even if the game is killed.
	io.stdout:setvbuf("no")
	connection = assert(require("socket").connect("127.0.0.1", tonumber(os.getenv("TICKSHOT_PORT"))))
	connection:setoption("tcp-nodelay", true)
end

-- A whole frame as one string would be given fresh pages each time, which costs more than sending it.
local pixelsAtOnce = 16384

-- pixels, if given, points to as many bytes as the message says.
function link.send(message, pixels)
	if not greeted then
		message.protocol, message.token = 1, os.getenv("TICKSHOT_TOKEN")
	end
	connection:send(json.encode(message) .. "\n")
	greeted = true
	local count = pixels and message.bytes / 4 or 0
	for first = 0, count - 1, pixelsAtOnce do
		connection:send(ffi.string(pixels + first, 4 * math.min(pixelsAtOnce, count - first)))
	end
end

-- Asks for the run to start again with every frame drawn in full, because pixels
-- that were skipped have turned out to matter. Only a request can be answered so.
function link.restartInFull()
	mustRestart = true
	if greeted and not link.finished then
		link.send({ full = true })
		exit(0)
	end
end

-- Returns the next request, or exits if tickshot has gone.
function link.receive()
	local request = json.decode(connection:receive("*l") or exit(0))
	local verb = request["do"]
	if mustRestart and (verb == "step" or verb == "shot") then
		link.restartInFull()
	end
	return request
end

-- Keeps the lines of a traceback that are the game's.
function link.gameFrames(trace)
	local frames = {}
	for frame in trace:gmatch("\n\t([^\n]+)") do
		if not (frame:find("^tickshot/") or frame:find("^%[")) then
			frames[#frames + 1] = frame
		end
	end
	return frames
end

-- Fails the run, and never returns.
function link.fail(cause, trace)
	trace = trace and table.concat(link.gameFrames(trace), "\n")
	io.stderr:write("Error: ", cause, "\n")
	link.send({ error = cause, trace = trace })
	exit(1)
end

local function failWith(problem, trace)
	local cause = tostring(problem)
	-- A thread's error is passed on by worker.lua, which adds a second traceback.
	cause = cause:gsub("\n\t[^\n]*\n\ttickshot/worker%.lua.*", ""):gsub("\nstack traceback:$", "")
	-- LÖVE blames a bad argument on its caller, which may be a wrapper of ours.
	local place = (link.gameFrames(trace)[1] or ""):match("^.-:%d+:")
	local called = trace:match("\ttickshot/[^\n]* in function '(%w+)'\n\t" .. (place or "\n"):gsub("%p", "%%%0"))
	if called and cause:find("^tickshot/") then
		cause = cause:gsub("(bad argument #%d+ to )'.-'", "%1'" .. called .. "'")
	end
	if place then
		cause = cause:gsub("^tickshot/%a+%.lua:%d+:", function()
			return place
		end)
	end
	link.fail(cause == "stack overflow" and cause .. " (look for a function that calls itself without end)" or cause, trace)
end

-- Fails the run with a Lua error, from where it was raised.
function link.raise(problem)
	failWith(problem, traceback("", 2))
end

local lastTrace

-- After endless recursion there is no room to do more, and LuaJIT may not even call this.
local function keepTrace(problem)
	lastTrace = traceback("", 2)
	return problem
end

local function finish(succeeded, ...)
	if not succeeded then
		failWith(..., lastTrace or "")
	end
	return ...
end

function link.guard(action, ...)
	return finish(xpcall(action, keepTrace, ...))
end

return link
