-- Draws the world.
local graphics = love.graphics
local night = {}

local sky, glow, stars

local ridges = {
	{ colour = { 0.27, 0.22, 0.45 }, base = 500, swell = 46, pace = 14, tree = 0 },
	{ colour = { 0.16, 0.16, 0.34 }, base = 580, swell = 30, pace = 40, tree = 46 },
	{ colour = { 0.06, 0.08, 0.19 }, base = 672, swell = 18, pace = 100, tree = 84 },
}

function night.load()
	sky = graphics.newMesh({
		{ 0, 0, 0, 0, 0.04, 0.05, 0.16 }, { 1280, 0, 0, 0, 0.04, 0.05, 0.16 },
		{ 0, 300, 0, 0, 0.17, 0.15, 0.38 }, { 1280, 300, 0, 0, 0.17, 0.15, 0.38 },
		{ 0, 560, 0, 0, 0.72, 0.38, 0.47 }, { 1280, 560, 0, 0, 0.72, 0.38, 0.47 },
	}, "strip")
	local halo = love.image.newImageData(128, 128)
	halo:mapPixel(function(x, y)
		return 1, 1, 1, math.max(1 - math.sqrt((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64, 0) ^ 2
	end)
	glow, stars = graphics.newImage(halo), {}
	local heavens = love.math.newRandomGenerator(11)
	for i = 1, 110 do
		stars[i] = { x = heavens:random(1280), y = heavens:random(400), size = 0.8 + heavens:random() }
	end
end

local function shine(x, y, radius, ...)
	graphics.setBlendMode("add")
	graphics.setColor(...)
	graphics.draw(glow, x, y, 0, radius / 64, radius / 64, 64, 64)
	graphics.setBlendMode("alpha")
end

local function drawMoon(x, y)
	shine(x, y, 220, 0.6, 0.6, 1, 0.4)
	graphics.stencil(function()
		graphics.circle("fill", x - 24, y - 14, 50)
	end)
	graphics.setStencilTest("equal", 0)
	graphics.setColor(1, 0.96, 0.84)
	graphics.circle("fill", x, y, 56)
	graphics.setStencilTest()
end

local function drawRidge(ridge, time)
	local function height(x)
		return ridge.base + ridge.swell * (math.sin(x / 190 + ridge.base) + 0.4 * math.sin(x / 71))
	end
	local scroll = time * ridge.pace
	graphics.setColor(ridge.colour)
	for step = math.floor(scroll / 16) - 3, (scroll + 1280) / 16 + 3 do
		local x, y = step * 16 - scroll, height(step * 16)
		graphics.polygon("fill", x, y, x + 16, height(step * 16 + 16), x + 16, 720, x, 720)
		local tall = ridge.tree * (0.6 + step * 7 % 5 / 8)
		if tall > 0 and step * step % 13 < 2 then
			for tier = 0, 2 do
				local foot, half = y + 6 - tier * tall / 4, tall * (0.3 - 0.06 * tier)
				graphics.polygon("fill", x - half, foot, x + half, foot, x, foot - tall / 2)
			end
		end
	end
end

function night.drawLand(time)
	graphics.setColor(1, 1, 1)
	graphics.draw(sky)
	for i, star in ipairs(stars) do
		graphics.setColor(0.9, 0.92, 1, 0.55 + 0.3 * math.sin(2 * love.timer.getTime() + i))
		graphics.circle("fill", star.x, star.y, star.size)
	end
	drawMoon(1060, 190)
	for _, ridge in ipairs(ridges) do
		drawRidge(ridge, time)
	end
end

function night.drawSparks(sparks)
	for _, spark in ipairs(sparks) do
		shine(spark.x, spark.y, 38, 1, 0.7, 0.2, 0.9)
		graphics.setColor(1, 0.95, 0.65)
		graphics.circle("fill", spark.x, spark.y, 6)
	end
end

-- Draws the right half of a creature, and its mirror image.
local function mirrored(x, y, angle, scale, drawHalf)
	for side = -1, 1, 2 do
		graphics.push()
		graphics.translate(x, y)
		graphics.rotate(angle)
		graphics.scale(side * scale, scale)
		drawHalf()
		graphics.pop()
	end
end

function night.drawBats(bats)
	for _, bat in ipairs(bats) do
		local flap = 14 * math.sin(bat.x / 22)
		shine(bat.x, bat.y, 90, 0.8, 0.2, 0.5, 0.5)
		mirrored(bat.x, bat.y, 0, 1, function()
			graphics.setColor(0.05, 0.02, 0.1)
			graphics.polygon("fill", 0, -4, 26, flap - 20, 30, flap + 6, 0, 12)
			graphics.polygon("fill", 26, flap - 20, 56, 1.6 * flap, 28, flap + 2)
			graphics.polygon("fill", 2, -12, 11, -26, 11, -6)
			graphics.ellipse("fill", 0, 0, 12, 17)
			graphics.setColor(1, 0.4, 0.4)
			graphics.circle("fill", 5, -6, 2.2)
			graphics.circle("fill", -5, -6, 2.2)
		end)
	end
end

function night.drawMoth(moth, scale)
	local spread = 0.85 + 0.15 * math.cos(22 * love.timer.getTime())
	shine(moth.x, moth.y, 120 * (scale or 1), 0.4, 1, 0.8, moth.dazed > 0 and 0.1 or 0.5)
	mirrored(moth.x, moth.y, moth.vx / 900, scale or 1, function()
		graphics.setColor(0.45, 0.85, 0.72)
		graphics.ellipse("fill", 14 * spread, 14, 13 * spread, 16, 32)
		graphics.setColor(0.78, 1, 0.86)
		graphics.ellipse("fill", 22 * spread, -6, 22 * spread, 14, 32)
		graphics.setColor(0.96, 0.66, 0.36)
		graphics.circle("fill", 27 * spread, -7, 4.5, 24)
		graphics.setColor(1, 0.97, 0.88)
		graphics.ellipse("fill", 0, 2, 5, 18, 32)
		graphics.line(1, -14, 5, -26, 12, -31)
	end)
end

return night
