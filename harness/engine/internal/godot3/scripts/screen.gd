# Draws the game and fits it to the frame. The window and the root viewport keep
# the game's own size: only the VisualServer is told the frame's.
extends Reference

# A step too short to move anything. Godot would make a step of 0 a millisecond.
const NO_TIME = 1e-20
# Shader time is a multiple of this, so that its steps add up exactly however they are split.
const TIME_GRAIN = 1.0 / 4096

var _tree: SceneTree
var _root: Viewport
var _seed: int
var _frame := Vector2(int(OS.get_environment("TICKSHOT_WIDTH")), int(OS.get_environment("TICKSHOT_HEIGHT")))
var _time := 0.0
# Whether the last draw left a subject out.
var _partial := false


func _init(tree: SceneTree, run_seed: int):
	_tree = tree
	_root = tree.root
	_seed = run_seed
	_sharpen_fonts()


# Maps the game's units to the frame's pixels.
func placing() -> Transform2D:
	var fit := _fit()
	var scale := fit.size / _root.get_visible_rect().size
	return Transform2D(Vector2(scale.x, 0), Vector2(0, scale.y), fit.position)


func draw(tick: int):
	var time := stepify(float(tick + 1) / Engine.iterations_per_second, TIME_GRAIN)
	_render(max(time - _time, NO_TIME), true)
	_time = time


# Particles and nested viewports lag by a draw. After a second, further ones are all the same.
func shoot(tick: int):
	draw(tick)
	_render(NO_TIME, false)


# Particles only advance if the draw before showed them.
func recover():
	if _partial:
		_render(NO_TIME, false)


# Returns the last shot without some nodes, upside down.
func capture(without: Array) -> Image:
	if without.empty():
		recover()
	else:
		var shown := []
		for node in without:
			_gather(node, shown, true)
		_show(shown, false)
		_render(NO_TIME, false)
		_show(shown, true)
		_partial = true
	var image := _root.get_texture().get_data()
	image.convert(Image.FORMAT_RGBA8)
	var fit := _fit()
	if image.get_size() != fit.size:
		image.resize(int(fit.size.x), int(fit.size.y), Image.INTERPOLATE_NEAREST)
	if fit.size == _frame:
		return image
	var framed := Image.new()
	framed.create(int(_frame.x), int(_frame.y), false, Image.FORMAT_RGBA8)
	framed.blit_rect(image, Rect2(Vector2(), fit.size), Vector2(fit.position.x, _frame.y - fit.end.y))
	return framed


func _fit() -> Rect2:
	var view := _root.get_visible_rect().size
	var size := (view * min(_frame.x / view.x, _frame.y / view.y)).round()
	return Rect2(((_frame - size) / 2).floor(), size)


# A game that asks for few, large pixels is drawn with them, and enlarged afterwards.
func _render_size() -> Vector2:
	var shrink: float = ProjectSettings.get_setting("display/window/stretch/shrink")
	if _root.is_size_override_enabled():
		return (_fit().size / shrink).floor()
	if shrink > 1 or ProjectSettings.get_setting("display/window/stretch/mode") == "viewport":
		return _root.size
	return _fit().size


func _render(seconds: float, to_window: bool):
	var size := _render_size()
	var viewport := _root.get_viewport_rid()
	VisualServer.viewport_set_size(viewport, int(size.x), int(size.y))
	VisualServer.viewport_set_global_canvas_transform(viewport, _canvas_scale(size) * _root.global_canvas_transform)
	seed(_seed) # Particles take their seed from the generator when they are first drawn.
	VisualServer.force_draw(to_window, seconds)
	_partial = false


func _canvas_scale(size: Vector2) -> Transform2D:
	return Transform2D().scaled(size / _root.get_visible_rect().size)


# In the stretch mode 2d, fonts are rasterized for the window. The only way to
# have them rasterized for the frame is to stretch by that much, and then undo it.
func _sharpen_fonts():
	var view := _root.get_visible_rect().size
	var size := _root.size
	var scale := _fit().size.x / view.x
	if not _root.is_size_override_enabled() or not _tree.use_font_oversampling or size != view or size != OS.window_size or scale == 1:
		return
	_root.set_block_signals(true)
	_tree.set_screen_stretch(SceneTree.STRETCH_MODE_2D, SceneTree.STRETCH_ASPECT_IGNORE, view / scale)
	_root.set_size_override(true, view)
	_root.set_block_signals(false)


# A subject's lamps stay lit, or all that they shine on would count as the subject.
func _gather(node: Node, shown: Array, named: bool):
	if (node is CanvasItem or node is VisualInstance or node is GridMap) and node.is_visible_in_tree():
		var lamp := node is Light or node is Light2D
		if not lamp or named and node.get("enabled") != false:
			shown.append(node)
	for child in node.get_children():
		_gather(child, shown, false)


# Setting visible would tell the game, and drop the focus.
func _show(nodes: Array, shown: bool):
	for node in nodes:
		if node is Light2D:
			node.enabled = shown
		elif node is CanvasItem:
			VisualServer.canvas_item_set_visible(node.get_canvas_item(), shown)
		elif node is VisualInstance:
			VisualServer.instance_set_visible(node.get_instance(), shown)
		else:
			node.visible = shown
