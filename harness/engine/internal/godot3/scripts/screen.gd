# Sets how much of each frame the engine draws, and fits the picture to tickshot's
# frame. The window and the root viewport keep the game's own size: only the
# VisualServer is told another.
extends Reference

const _History = preload("history.gd")

# A step too short to change the shaders' time. Godot would make a step of 0 a millisecond.
const NO_TIME = 1e-20
# A small frame is at most this many times smaller each way.
const MOST_SHRINK = 16

var _tree: SceneTree
var _root: Viewport
var _history: _History
var _frame := Vector2(int(OS.get_environment("TICKSHOT_WIDTH")), int(OS.get_environment("TICKSHOT_HEIGHT")))
# Whether the picture is stretched unevenly to the frame.
var _distorted: bool
# With multisampling, Godot's GLES2 renderer leaves all 3D out of the picture on llvmpipe.
var _msaa_fails := OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES2 and "llvmpipe" in VisualServer.get_video_adapter_name()
var _plain := OS.get_environment("TICKSHOT_FRAMES") == "full"
# The lights whose shadows are off for this frame.
var _unshadowed := []
# The 2D items that are left out of this frame.
var _left_out := []
# The frame that was last drawn, once it has been read.
var _picture: Image
var _small_sizes := {}


func _init(tree: SceneTree, history: _History, real_os: Object, distorted: bool):
	_distorted = distorted
	_tree = tree
	_root = tree.root
	_history = history
	if OS.get_name() == "X11":
		# Showing a frame then copies one pixel. With none on the screen, Godot would not draw.
		real_os.window_position = real_os.get_screen_size() - Vector2.ONE


# Maps the game's units to the frame's pixels.
func placing() -> Transform2D:
	var fit := _fit()
	var scale := fit.size / _root.get_visible_rect().size
	return Transform2D(Vector2(scale.x, 0), Vector2(0, scale.y), fit.position)


# Returns the whole frame in the game's units.
func units() -> Array:
	var box: Rect2 = placing().affine_inverse().xform(Rect2(Vector2(), _frame))
	return [box.position.x, box.position.y, box.size.x, box.size.y]


# Call this before each frame. One that nobody looks at gets only what later frames need of it.
func prepare(looked_at: bool):
	_picture = null
	var viewport := _root.get_viewport_rid()
	for each in _history.viewports() if _msaa_fails else []:
		if each.msaa != Viewport.MSAA_DISABLED:
			VisualServer.viewport_set_msaa(each.get_viewport_rid(), VisualServer.VIEWPORT_MSAA_DISABLED)
	var need := _history.need()
	if looked_at or _plain:
		need = _History._Need.PIXELS
	_history.whole = need == _History._Need.PIXELS
	if need == _History._Need.NOTHING:
		VisualServer.viewport_set_update_mode(viewport, VisualServer.VIEWPORT_UPDATE_DISABLED)
		return
	var size := _render_size()
	if need == _History._Need.VISIBILITY:
		size = _small(size)
		_unshadowed = _history.unneeded_shadows()
		_shadow(false)
		_left_out = _history.unneeded_items()
		_draw_left_out(false)
	VisualServer.viewport_set_render_direct_to_screen(viewport, false)
	VisualServer.viewport_set_size(viewport, int(size.x), int(size.y))
	var scale := Transform2D().scaled(size / _root.get_visible_rect().size)
	VisualServer.viewport_set_global_canvas_transform(viewport, scale * _root.global_canvas_transform)
	if not _plain:
		VisualServer.viewport_attach_to_screen(viewport, Rect2(0, 0, 1, 1))


# Call this after each frame.
func restore():
	_shadow(true)
	_unshadowed = []
	_draw_left_out(true)
	_left_out = []
	if _root.render_target_update_mode != Viewport.UPDATE_ONCE:
		VisualServer.viewport_set_update_mode(_root.get_viewport_rid(), _root.render_target_update_mode)


# Returns the frame that was last drawn, upside down.
func picture() -> Image:
	if _picture == null:
		_picture = _read()
	return _picture


# Returns that frame without some nodes, or null if drawing it could change later frames.
func picture_without(nodes: Array) -> Image:
	var shown := _shown(nodes)
	if _history.need() != _History._Need.NOTHING:
		return null
	for node in shown:
		if node is Spatial: # Hiding it changes the order in which Godot finds meshes and lights.
			return null
	picture()
	_show(shown, false)
	VisualServer.set_block_signals(true)
	VisualServer.force_draw(false, NO_TIME)
	VisualServer.set_block_signals(false)
	_show(shown, true)
	return _read()


# Leaves some nodes out of every frame from now on.
func hide(nodes: Array):
	_show(_shown(nodes), false)


# In the stretch mode 2d, fonts are rasterized for the window. The only way to
# have them rasterized for the frame is to stretch by that much, and then undo it.
func sharpen_fonts():
	var view := _root.get_visible_rect().size
	var size := _root.size
	var scale := _fit().size.x / view.x
	if not _root.is_size_override_enabled() or not _tree.use_font_oversampling or size != view or size != OS.window_size or scale == 1:
		return
	_root.set_block_signals(true)
	_tree.set_screen_stretch(SceneTree.STRETCH_MODE_2D, SceneTree.STRETCH_ASPECT_IGNORE, view / scale)
	_root.set_size_override(true, view)
	_root.set_block_signals(false)


func _read() -> Image:
	# The root's get_texture would count as the game reading its screen, and make every later frame a full one.
	var image := VisualServer.texture_get_data(VisualServer.viewport_get_texture(_root.get_viewport_rid()))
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
	if _distorted:
		return Rect2(Vector2(), _frame)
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


# Returns a small size at which Godot culls what it would at the full one.
# Dividing by a power of two rounds nothing.
func _small(size: Vector2) -> Vector2:
	var shrink := Vector2(_power_of_two_in(int(size.x)), _power_of_two_in(int(size.y)))
	if _root.get_camera() == null:
		return size / shrink
	# A camera needs the same aspect too.
	var both := min(shrink.x, shrink.y)
	if both >= MOST_SHRINK / 2:
		return size / both
	if not _small_sizes.has(size):
		_small_sizes[size] = _nearest_aspect(size)
	return _small_sizes[size]


static func _power_of_two_in(length: int) -> int:
	var factor := MOST_SHRINK
	while factor > 1 and (length % factor != 0 or length / factor < MOST_SHRINK):
		factor /= 2
	return factor


static func _nearest_aspect(size: Vector2) -> Vector2:
	var best := size
	var least := INF
	for height in range(32, min(128, size.y)):
		var small := Vector2(max(2, round(height * size.aspect())), height)
		if abs(small.aspect() - size.aspect()) < least:
			least = abs(small.aspect() - size.aspect())
			best = small
	return best


func _shadow(on: bool):
	for light in _unshadowed:
		if is_instance_valid(light):
			light.shadow_enabled = on # A light does not give its RID.


# The game's own receivers of frame_pre_draw may have freed or hidden an item, or hidden its layer.
func _draw_left_out(on: bool):
	for item in _left_out:
		if is_instance_valid(item) and item.visible and (item.is_visible_in_tree() or not item.get_parent() is CanvasLayer):
			VisualServer.canvas_item_set_visible(item.get_canvas_item(), on)


func _shown(nodes: Array) -> Array:
	var shown := []
	for node in nodes:
		_gather(node, shown, true)
	return shown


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
