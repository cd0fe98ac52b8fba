-- The connection to tickshot, and the way that every failure leaves by it.
local json = import("json")
local exit, traceback = os.exit, debug.traceback
local link = {}
local connection, greeted

function link.open()
	-- The log must be whole even if the game is killed.
	io.stdout:setvbuf("no")
	connection = assert(require("socket").connect("127.0.0.1", tonumber(os.getenv("TICKSHOT_PORT"))))
	connection:setoption("tcp-nodelay", true)
end

function link.send(message, bytes)
	if not greeted then
		message.protocol, message.token = 1, os.getenv("TICKSHOT_TOKEN")
	end
	connection:send(json.encode(message) .. "\n")
	greeted = true
	if bytes then
		connection:send(bytes)
	end
end

-- Returns nil once tickshot has gone.
function link.receive()
	local line = connection:receive("*l")
	return line and json.decode(line)
end

-- Keeps the lines of a traceback that are the game's.
local function gameFrames(trace)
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
	trace = trace and table.concat(gameFrames(trace), "\n")
	io.stderr:write("Error: ", cause, "\n")
	link.send({ error = cause, trace = trace })
	exit(1)
end

-- Fails the run with a Lua error, from where it was raised.
function link.raise(problem)
	local cause, trace = tostring(problem), traceback("", 2)
	-- LÖVE blames a bad argument on its caller, which may be a wrapper of ours.
	local place = (gameFrames(trace)[1] or ""):match("^.-:%d+:")
	if place then
		cause = cause:gsub("^tickshot/%a+%.lua:%d+:", function()
			return place
		end)
	end
	link.fail(cause, trace)
end

function link.guard(action, ...)
	return select(2, xpcall(action, link.raise, ...))
end

return link
