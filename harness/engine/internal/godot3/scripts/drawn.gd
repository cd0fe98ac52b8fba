# A canvas item that is in a frame: where, when and how it is drawn.
extends Reference

var node: CanvasItem
# Maps its own units to the frame's pixels.
var to_frame: Transform2D
# The part of the frame that its viewport covers, and the part of that which its parents leave.
var screen: Rect2
var clip: Rect2
# What it and its parents multiply its colours by.
var tint := Color.white
# Whether it scrolls, or is in the game's world.
var moves := false
# Whether a player can scroll to it, in a container that is on the screen.
var scrolls := false
# Its canvas layer, whether it is in a popup, its z index, and its place in the tree.
var order := [0, 0, 0, 0]


static func sooner(a: Reference, b: Reference) -> bool:
	for i in a.order.size():
		if a.order[i] != b.order[i]:
			return a.order[i] < b.order[i]
	return false


static func pixels(box: Rect2) -> Array:
	var from := box.position.round()
	var size := box.end.round() - from
	return [int(from.x), int(from.y), int(size.x), int(size.y)]


# The mouse goes by the order of drawing, without the z index.
func is_picked_before(other: Reference) -> bool:
	for i in [1, 0, 3]:
		if order[i] != other.order[i]:
			return order[i] > other.order[i]
	return false


func alpha() -> float:
	return tint.a * node.self_modulate.a


# Maps a rectangle of its own to the part of the frame that shows it.
func shown(rect: Rect2) -> Rect2:
	return clip.clip(to_frame.xform(rect))


# Returns the rectangle that a control fills, in its own units. It is empty if there is none.
func ground() -> Rect2:
	var fills: bool = node is ColorRect and node.color.a > 0 or node is NinePatchRect and node.texture != null
	fills = fills or node is TextureRect and node.texture != null and not node.texture.has_alpha()
	var style := ""
	if node is Panel or node is PanelContainer or node is TabContainer or node is Popup and node.get_class() != "Popup":
		style = "panel"
	elif node is Button and not node.flat or node is LineEdit or node is TextEdit or node is Label:
		style = "normal"
	elif node is ItemList or node is Tree or node is ProgressBar:
		style = "bg"
	if style != "" and not node.get_stylebox(style) is StyleBoxEmpty:
		fills = true
	if not fills or alpha() <= 0:
		return Rect2()
	return Rect2(Vector2(), node.rect_size).grow_margin(MARGIN_TOP, node.get_constant("title_height") if node is WindowDialog else 0)
