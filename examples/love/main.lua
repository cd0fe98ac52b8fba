-- Glowmoth: steer a moth through the night, gather sparks and keep clear of the bats.
local flight = require("flight")
local night = require("night")
local ui = require("ui")

local game = { screen = "title", name = "", best = { score = 0, name = "" } }

local function start()
	game.flight, game.screen, game.name = flight.new(), "play", ""
end

local function keepBest()
	game.best = { score = game.flight.score, name = game.name ~= "" and game.name or "Moth" }
	love.filesystem.write("best.txt", game.best.score .. " " .. game.best.name)
end

local function confirm()
	if game.screen == "title" then
		start()
	elseif game.screen == "over" then
		if game.flight.score > game.best.score then
			keepBest()
		end
		game.screen = "title"
	end
end

function love.load()
	love.math.setRandomSeed(os.time())
	night.load()
	ui.load()
	game.flight = flight.new()
	local score, name = (love.filesystem.read("best.txt") or ""):match("^(%d+) (.+)$")
	if score then
		game.best = { score = tonumber(score), name = name }
	end
end

local function axis(less, more)
	return (love.keyboard.isScancodeDown(more) and 1 or 0) - (love.keyboard.isScancodeDown(less) and 1 or 0)
end

function love.update(dt)
	if game.screen == "play" then
		local moth = game.flight.moth
		local x, y = axis({ "left", "a" }, { "right", "d" }), axis({ "up", "w" }, { "down", "s" })
		if love.mouse.isDown(1) then
			x, y = (love.mouse.getX() - moth.x) / 60, (love.mouse.getY() - moth.y) / 60
		end
		flight.update(game.flight, dt, x, y)
		if game.flight.lives == 0 then
			game.screen = "over"
		end
	end
	ui.update(game, dt)
end

function love.keypressed(key)
	if key == "return" then
		confirm()
	elseif key == "escape" and game.screen == "play" then
		game.screen = "over"
	elseif key == "backspace" then
		game.name = game.name:sub(1, -2)
	end
end

function love.textinput(letter)
	if game.screen == "over" and letter:find("^%w$") and #game.name < 10 then
		game.name = game.name .. letter
	end
end

function love.mousepressed(x, y)
	if ui.onButton(x, y) then
		confirm()
	end
end

function love.draw()
	night.drawLand(game.flight.time)
	if game.screen == "play" then
		if love.tickshot.without ~= "sparks" then
			night.drawSparks(game.flight.sparks)
		end
		night.drawBats(game.flight.bats)
		if love.tickshot.without ~= "moth" then
			night.drawMoth(game.flight.moth)
		end
	end
	ui.draw(game)
end

-- All that tickshot asks of a game, and all of it optional. To LÖVE it is only a table.
love.tickshot = {
	subjects = function()
		return game.screen == "play" and { "moth", "sparks" } or {}
	end,
	state = function()
		local now = game.flight
		return { moth = now.moth, score = now.score, lives = now.lives, bats = now.bats, best = game.best }
	end,
	screen = function()
		return game.screen
	end,
	settle = function()
		ui.settle(game)
	end,
}
