# The theme of every menu and label.
extends Node

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:!"
const CELL = Vector2(12, 18)

var theme := Theme.new()


func _init():
	var font := BitmapFont.new()
	font.height = CELL.y
	font.add_texture(preload("res://art/letters.png"))
	font.add_char(ord(" "), 0, Rect2(), Vector2(), 8)
	for i in LETTERS.length():
		for letter in [LETTERS[i], LETTERS[i].to_lower()]:
			font.add_char(ord(letter), 0, Rect2(Vector2(i * CELL.x, 0), CELL))
	theme.default_font = font
	theme.set_color("font_color", "Label", Color("f4f0dc"))
	theme.set_color("font_color", "Button", Color("f4f0dc"))
	theme.set_stylebox("normal", "Button", _plate(Color("232650"), Color("565b9e")))
	theme.set_stylebox("hover", "Button", _plate(Color("31356b"), Color("565b9e")))
	theme.set_stylebox("pressed", "Button", _plate(Color("171938"), Color("565b9e")))
	theme.set_stylebox("focus", "Button", _plate(Color.transparent, Color("d9ff8c")))


func _plate(fill: Color, edge: Color) -> StyleBoxFlat:
	var plate := StyleBoxFlat.new()
	plate.bg_color = fill
	plate.border_color = edge
	plate.set_border_width_all(2)
	return plate
