-- Draws the title, the HUD and the card that ends a flight.
local night = require("night")
local graphics = love.graphics
local ui = {}

local cream, gold, ink = { 1, 0.97, 0.88 }, { 1, 0.82, 0.36 }, { 0.04, 0.05, 0.14 }
local button = { x = 500, y = 470, width = 280, height = 84 }
local body, heading, logo
-- The score on the HUD counts up to the real one.
local shownScore = 0

function ui.load()
	body, heading = graphics.newFont(28), graphics.newFont(48)
	logo = graphics.newText(graphics.newFont(104), { cream, "Glow", gold, "moth" })
end

function ui.update(game, dt)
	shownScore = math.min(shownScore + 4 * dt, game.flight.score)
end

function ui.settle(game)
	shownScore = game.flight.score
end

function ui.onButton(x, y)
	return x >= button.x and x < button.x + button.width and y >= button.y and y < button.y + button.height
end

local function centred(text, font, y, colour)
	graphics.setColor(colour)
	graphics.printf(text, font, 0, y, 1280, "center")
end

local function panel(x, y, width, height)
	graphics.setColor(ink[1], ink[2], ink[3], 0.85)
	graphics.rectangle("fill", x, y, width, height, 24)
	graphics.setColor(0.5, 0.5, 0.85, 0.6)
	graphics.rectangle("line", x, y, width, height, 24)
end

local function drawButton(label)
	graphics.setColor(gold)
	graphics.rectangle("fill", button.x, button.y, button.width, button.height, 42)
	graphics.rectangle("line", button.x, button.y, button.width, button.height, 42)
	centred(label, heading, button.y + 14, ink)
end

local screens = {}

function screens.title(game)
	night.drawMoth({ x = 640, y = 150, vx = 0, dazed = 0 }, 2)
	graphics.setColor(1, 1, 1)
	graphics.draw(logo, math.floor(640 - logo:getWidth() / 2), 220)
	centred("Gather the sparks. Mind the bats.", body, 346, cream)
	drawButton("Fly")
	if game.best.score > 0 then
		centred(("Best: %d by %s"):format(game.best.score, game.best.name), body, 600, gold)
	end
end

function screens.play(game)
	graphics.push()
	graphics.translate(100, 28)
	panel(0, 0, 400, 60)
	graphics.setColor(gold)
	graphics.print("Sparks " .. math.floor(shownScore), body, 24, 14)
	for life = 1, 5 do
		graphics.setColor(0.6, 0.95, 0.8, life <= game.flight.lives and 1 or 0.2)
		graphics.circle("fill", 206 + 32 * life, 30, 10)
	end
	graphics.pop()
end

function screens.over(game)
	panel(360, 150, 560, 440)
	centred("Dawn breaks", heading, 190, cream)
	centred(game.flight.score .. " sparks gathered", body, 270, gold)
	if game.flight.score > game.best.score then
		centred("A new best! Type your name:", body, 340, cream)
		centred(game.name .. "_", body, 390, gold)
	end
	drawButton("Done")
end

function ui.draw(game)
	screens[game.screen](game)
end

return ui
