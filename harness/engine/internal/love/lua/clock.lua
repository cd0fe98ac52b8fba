-- Every clock that a game can read, driven by the ticks.
local clock = { rate = tonumber(os.getenv("TICKSHOT_RATE")) or 60, tick = 0 }

-- Noon on 1 January 2024, plus the seed: a game that seeds itself from the time
-- then follows the tour's seed.
local epoch = 1704110400 + import("chance").seed % 2 ^ 24
local elapsed, slept = 0, 0

local function now()
	return clock.tick / clock.rate + slept
end

-- Begins a tick, and returns its length.
function clock.advance()
	clock.tick, elapsed, slept = clock.tick + 1, 1 / clock.rate, 0
	return elapsed
end

-- Begins a frame, in which no time passes.
function clock.hold()
	elapsed, slept = 0, 0
end

function clock.patchLua()
	local real = { time = os.time, date = os.date }
	function os.time(date)
		return date and real.time(date) or epoch + math.floor(now())
	end
	function os.date(format, time)
		return real.date(format, time or epoch + math.floor(now()))
	end
	os.clock = now
	require("socket").gettime = function()
		return epoch + now()
	end
end

function clock.patchLove()
	local timer = love.timer
	if not timer then
		return
	end
	timer.getTime = now
	function timer.step()
		return elapsed
	end
	function timer.getDelta()
		return 1 / clock.rate
	end
	timer.getAverageDelta = timer.getDelta
	function timer.getFPS()
		return clock.rate
	end
	-- A frame limiter sleeps until the clock has moved, so it moves, until the next tick.
	function timer.sleep(seconds)
		slept = slept + math.max(seconds, 0)
	end
end

return clock
