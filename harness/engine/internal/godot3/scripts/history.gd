# Works out what later frames need of this one.
extends Reference

# The game wants the pixels of a frame that was not drawn in full.
signal missed

const _RootViewport = preload("stand_ins/Viewport.gd")

enum _Need {
	NOTHING,
	# Particles move, viewports and probes are drawn, and shadows are given their
	# places in the atlas, only when they are in view. A frame of any size finds that out.
	VISIBILITY,
	# Something reads or keeps the picture.
	PIXELS,
}

# Whether the last frame was drawn in full.
var whole := true

var _root: Viewport
# Once true, always: a change of size would lose what has been kept.
var _pixels: bool = ProjectSettings.get_setting("tickshot/draws_unseen")
var _gpu_particles := OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES3
# Sets of the nodes in the tree. Viewports and probes are _offscreen: they keep a picture of their own.
var _offscreen := {}
var _particles := {}
var _lamps := {}
var _suns := {}


func _init(tree: SceneTree):
	_root = tree.root
	_root.set_script(_RootViewport)
	_root.connect("tickshot_pixels_needed", self, "need_pixels")
	tree.connect("node_added", self, "_add")
	tree.connect("node_removed", self, "_remove")


func need_pixels():
	_pixels = true
	if not whole:
		emit_signal("missed")


func need() -> int:
	if not _pixels and _keeps_pixels():
		need_pixels()
	if _pixels:
		return _Need.PIXELS
	if not _offscreen.empty():
		return _Need.VISIBILITY
	for emitter in _particles:
		if emitter.is_visible_in_tree():
			return _Need.VISIBILITY
	for lamp in _lamps:
		if lamp.shadow_enabled and lamp.is_visible_in_tree():
			return _Need.VISIBILITY
	return _Need.NOTHING


func viewports() -> Array:
	var found := [_root]
	for node in _offscreen:
		if node is Viewport:
			found.append(node)
	return found


# Returns the directional lights that cast shadows, if no picture that is kept can show them.
# Those are drawn afresh for every frame, at a cost that does not shrink with it.
func unneeded_shadows() -> Array:
	for node in _offscreen:
		if node is Viewport and node.get_camera() != null or node is ReflectionProbe and node.enable_shadows:
			return []
	var suns := []
	for sun in _suns:
		if sun.shadow_enabled:
			suns.append(sun)
	return suns


# Returns 2D items that hold no emitter, if no viewport can depend on their being drawn.
# It looks only beside the emitters and their ancestors, since the whole tree would take too long.
func unneeded_items() -> Array:
	if not _offscreen.empty():
		return []
	var needed := {_root: true}
	for emitter in _particles:
		var node: Node = emitter
		while emitter is Particles2D and not needed.has(node):
			needed[node] = true
			node = node.get_parent()
	var items := []
	var parents := needed.keys()
	while not parents.empty():
		for child in parents.pop_back().get_children():
			if needed.has(child):
				continue
			if child is CanvasItem and child.is_visible_in_tree():
				items.append(child)
			elif child is CanvasLayer:
				parents.append(child)
	return items


func _keeps_pixels() -> bool:
	if _root.render_target_clear_mode != Viewport.CLEAR_MODE_ALWAYS or _root.render_target_update_mode < Viewport.UPDATE_WHEN_VISIBLE:
		return true
	if not VisualServer.render_loop_enabled or _root.get_script() != _RootViewport:
		return true
	var world := _root.find_world()
	var camera := _root.get_camera()
	for environment in [camera.environment if camera != null else null, world.environment, world.fallback_environment]:
		if environment != null:
			return environment.auto_exposure_enabled or environment.background_mode == Environment.BG_KEEP
	return false


func _add(node: Node):
	if node is Viewport and node != _root or node is ReflectionProbe or node is GIProbe:
		_offscreen[node] = true
	elif _gpu_particles and (node is Particles2D or node is Particles):
		_particles[node] = true
	elif node is DirectionalLight:
		_suns[node] = true
	elif node is Light:
		_lamps[node] = true


func _remove(node: Node):
	for nodes in [_offscreen, _particles, _lamps, _suns]:
		nodes.erase(node)
