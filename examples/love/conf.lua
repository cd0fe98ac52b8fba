function love.conf(t)
	t.identity = "glowmoth"
	t.version = "11.4"
	t.window.title = "Glowmoth"
	t.window.width = 1280
	t.window.height = 720
end
