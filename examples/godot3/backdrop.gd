# The night sky, the hills and the ground.
extends Node2D

const SKY = [Color("12122e"), Color("191a3f"), Color("222352"), Color("2f2c63"), Color("443672"), Color("62427c")]
const BANDS = [0, 100, 144, 180, 208, 232, 270]
const GROUND = 320


func _draw():
	for band in SKY.size():
		draw_rect(Rect2(0, BANDS[band], 640, BANDS[band + 1] - BANDS[band]), SKY[band])
	var scatter := RandomNumberGenerator.new()
	scatter.seed = 5
	for _star in 46:
		var at := Vector2(scatter.randi_range(0, 640), scatter.randi_range(44, 190))
		draw_rect(Rect2(at, Vector2.ONE), Color(0.8, 0.8, 1, scatter.randf_range(0.2, 0.6)))
	draw_circle(Vector2(566, 120), 30, Color(1, 1, 0.8, 0.06))
	draw_circle(Vector2(566, 120), 20, Color("f4f0dc"))
	draw_circle(Vector2(560, 115), 4, Color("dcd6bf"))
	draw_circle(Vector2(573, 127), 3, Color("dcd6bf"))
	var hills := [Vector2(640, GROUND), Vector2(0, GROUND)]
	for x in range(0, 641, 16):
		hills.append(Vector2(x, round(246 + 14 * sin(x / 70.0) + 6 * sin(x / 23.0))))
	draw_colored_polygon(hills, Color("2b2a58"))
	for x in range(-6, 660, 27):
		_pine(Vector2(x + scatter.randi_range(-8, 8), GROUND), scatter.randi_range(34, 84))
	ledge(self, Rect2(0, GROUND, 640, 40))


static func ledge(canvas: CanvasItem, rect: Rect2):
	canvas.draw_rect(rect, Color("35263a"))
	for x in range(int(rect.position.x), int(rect.end.x), 16):
		canvas.draw_rect(Rect2(x, rect.position.y, 16, 4 + x * x / 256 % 7 / 2 * 2), Color("2f7a5b"))
	canvas.draw_rect(Rect2(rect.position, Vector2(rect.size.x, 2)), Color("6fc778"))


func _pine(foot: Vector2, height: float):
	for tier in 3:
		var base := foot - Vector2(0, height * tier / 4)
		var half := Vector2(height * (0.3 - tier * 0.06), 0)
		draw_colored_polygon([base - half, base + half, base - Vector2(0, height / 2)], Color("1a1d3f"))
