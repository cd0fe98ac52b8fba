-- The rules. Nothing here draws.
local flight = {}

local random = love.math.random
local width, ceiling, floor = 1280, 130, 600
local speed, wind = 340, 170

-- Sparks come in wavy strings.
local function addSparks(self, x, y)
	for i = 0, 5 do
		table.insert(self.sparks, { x = x + 56 * i, y = y + 26 * math.sin(i * 0.9) })
	end
end

function flight.new()
	local self = {
		moth = { x = 260, y = 360, vx = 0, vy = 0, dazed = 0 },
		sparks = {}, bats = {}, score = 0, lives = 5, time = 0, nextSparks = 1, nextBat = 2,
	}
	addSparks(self, 520, 360)
	addSparks(self, 960, 250)
	return self
end

local function steer(moth, dt, x, y)
	local length = math.max(math.sqrt(x * x + y * y), 1)
	moth.vx = moth.vx + (speed * x / length - moth.vx) * 8 * dt
	moth.vy = moth.vy + (speed * y / length - moth.vy) * 8 * dt
	moth.x = math.min(math.max(moth.x + moth.vx * dt, 100), width - 100)
	moth.y = math.min(math.max(moth.y + moth.vy * dt, ceiling), floor)
	moth.dazed = math.max(moth.dazed - dt, 0)
end

-- Moves things leftwards, and removes and counts those that meet the moth.
local function drift(things, distance, moth, reach)
	local met = 0
	for i = #things, 1, -1 do
		local thing = things[i]
		thing.x = thing.x - distance
		local touching = (thing.x - moth.x) ^ 2 + (thing.y - moth.y) ^ 2 < reach ^ 2
		if touching or thing.x < -80 then
			table.remove(things, i)
			met = met + (touching and 1 or 0)
		end
	end
	return met
end

function flight.update(self, dt, x, y)
	self.time = self.time + dt
	steer(self.moth, dt, x, y)
	if self.time >= self.nextSparks then
		self.nextSparks = self.time + 2
		addSparks(self, width + 40, random(ceiling + 40, floor - 60))
	end
	if self.time >= self.nextBat then
		self.nextBat = self.time + 1.5 + 2 * random()
		table.insert(self.bats, { x = width + 60, y = random(ceiling + 60, floor - 40) })
	end
	self.score = self.score + drift(self.sparks, wind * dt, self.moth, 44)
	if drift(self.bats, 1.6 * wind * dt, self.moth, self.moth.dazed > 0 and 0 or 38) > 0 then
		self.lives, self.moth.dazed = self.lives - 1, 2
	end
end

return flight
