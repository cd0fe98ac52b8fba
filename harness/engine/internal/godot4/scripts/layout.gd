## One walk of the scene tree, which finds where each visible node is in the frame and when it is drawn.
extends RefCounted

const _Names = preload("names.gd")
const _Picture = preload("picture.gd")

## A viewport draws its 3D before every canvas layer, and its windows after.
const LAYER_3D := -(1 << 40)
const LAYER_WINDOWS := 1 << 40


## Where a viewport's picture ends up.
class _View:
	## Maps the viewport's units to the frame's pixels.
	var placing: Transform2D
	## The part of the frame that it covers. It is empty if that cannot be known.
	var screen: Rect2
	## The view that its windows open in, or null if that is this one.
	var embedder: _View
	## What the order of all that it draws begins with.
	var order: Array[int] = []

	func for_windows() -> _View:
		return embedder if embedder != null else self


## A node, with what its parents have handed down to it.
class _Place:
	var node: Node
	var view: _View
	## Maps its own units to the frame's pixels.
	var to_frame: Transform2D
	## The part of the frame that it may draw in.
	var clip: Rect2
	var tint := Color.WHITE
	## Whether it scrolls, or is in the game's world and not its interface.
	var moves := false
	## Whether a player can scroll to it, in a container that is on the screen.
	var scrolls := false
	var layer := 0
	var z := 0
	var order: Array[int]

	func for_child(child: Node) -> _Place:
		var place := _Place.new()
		place.node = child
		place.view = view
		place.clip = clip
		place.tint = tint
		place.moves = moves
		place.scrolls = scrolls
		place.layer = layer
		place.z = z
		return place

	## The part of the frame that a control or a window has.
	func shown() -> Rect2:
		return clip.intersection(to_frame * Rect2(Vector2.ZERO, node.size))

	func is_in_reach() -> bool:
		return scrolls or shown().get_area() >= 1.0

	## The mouse goes by the order of drawing, without z_index.
	func is_picked_before(other: _Place) -> bool:
		return order.slice(0, -2) + [order[-1]] > other.order.slice(0, -2) + [other.order[-1]]


## In the tree's order.
var places: Array[_Place] = []
## The nodes that have each name, or are in each group.
var subjects := {}
var screen: Rect2

var _scene: Node
## The colour of each canvas that has a CanvasModulate, by its RID.
var _canvas_tints := {}


func _init(tree: SceneTree, picture: _Picture) -> void:
	_scene = tree.current_scene
	screen = picture.area()
	var top := _Place.new()
	top.node = tree.root
	_enter(top, picture.placing(), screen, null, [])
	_visit_children(top, false, false)


func in_drawing_order() -> Array[_Place]:
	var sorted: Array[_Place] = places.duplicate()
	sorted.sort_custom(func(a: _Place, b: _Place) -> bool: return a.order < b.order)
	return sorted


## What the colours that a node draws are multiplied by.
func tint_of(place: _Place) -> Color:
	var item := place.node as CanvasItem
	return place.tint * item.self_modulate * _canvas_tints.get(item.get_canvas(), Color.WHITE) if item != null else place.tint


static func pixels(box: Rect2) -> Array[int]:
	var from := Vector2i(box.position.round())
	var size := Vector2i(box.end.round()) - from
	return [from.x, from.y, size.x, size.y]


func _visit_children(parent: _Place, internal: bool, behind: bool) -> void:
	var own := parent.node.get_children()
	var all := parent.node.get_children(true)
	for child in all:
		if behind == (parent.node is CanvasItem and child is CanvasItem and child.show_behind_parent):
			_visit(parent.for_child(child), parent, internal or own.size() < all.size() and not child in own)


func _visit(place: _Place, parent: _Place, internal: bool) -> void:
	var node := place.node
	if not internal:
		_name(node)
	if node is CanvasItem:
		_place_item(place)
		_visit_children(place, internal, true)
		if node.is_visible_in_tree():
			_add(place)
		var is_scroller := node is ScrollContainer or node.is_class("GraphEdit")
		place.moves = place.moves or node is Node2D and node != _scene or is_scroller
		place.scrolls = place.scrolls or is_scroller and place.is_in_reach()
	elif node is Window:
		_enter_window(place)
	elif node is SubViewport:
		_enter_viewport(place, parent)
	else:
		_detach(place)
		if node is CanvasLayer:
			place.layer = node.layer
			place.moves = node.follow_viewport_enabled or node.is_class("ParallaxBackground")
		elif node is Node3D and node.is_visible_in_tree() and (node is GeometryInstance3D or node.is_class("GridMap")):
			place.to_frame = place.view.placing
			_add(place, LAYER_3D)
	_visit_children(place, internal, false)


func _place_item(place: _Place) -> void:
	var item := place.node as CanvasItem
	if item.top_level:
		_detach(place)
	place.tint *= item.modulate
	place.z = item.z_index + (place.z if item.z_as_relative else 0)
	place.to_frame = place.view.placing * item.get_global_transform_with_canvas()
	if item.visibility_layer & item.get_viewport().canvas_cull_mask == 0:
		place.clip = Rect2()
	elif item is Control and item.clip_contents:
		place.clip = place.clip.intersection(place.to_frame * Rect2(Vector2.ZERO, item.size))
	elif item is CanvasModulate and item.is_visible_in_tree():
		_canvas_tints[item.get_canvas()] = item.color


func _detach(place: _Place) -> void:
	place.clip = place.view.screen
	place.tint = Color.WHITE
	place.z = 0


func _add(place: _Place, layer := place.layer) -> void:
	if place.view.screen.has_area():
		place.order.assign(place.view.order + [layer, place.z, places.size()])
		places.append(place)


func _enter(place: _Place, placing: Transform2D, covered: Rect2, embedder: _View, order: Array) -> void:
	place.view = _View.new()
	place.view.placing = placing
	place.view.screen = covered
	place.view.embedder = embedder
	place.view.order.assign(order)
	place.layer = 0
	place.moves = (place.node as Viewport).get_camera_2d() != null
	_detach(place)


# The window itself has a place too, for its frame and its title, or a menu's items.
func _enter_window(place: _Place) -> void:
	var window := place.node as Window
	var outer := place.view.for_windows()
	var to_frame := outer.placing.translated_local(window.position)
	var covered := outer.screen.intersection(to_frame * Rect2(Vector2.ZERO, window.size)) if window.visible else Rect2()
	var host := window.get_parent().get_viewport()
	while not host.gui_embed_subwindows and host.get_parent() != null:
		host = host.get_parent().get_viewport()
	_enter(place, to_frame * window.get_final_transform(), covered, outer, outer.order + [LAYER_WINDOWS, host.get_embedded_subwindows().find(window)])
	var own := place.for_child(window)
	own.to_frame = place.view.placing if window is PopupMenu else to_frame
	own.clip = covered if window is PopupMenu else outer.screen
	_add(own, LAYER_WINDOWS - 1 if window is PopupMenu else LAYER_3D - 1)


func _enter_viewport(place: _Place, parent: _Place) -> void:
	var viewport := place.node as SubViewport
	var embedder: _View = null if viewport.gui_embed_subwindows else place.view.for_windows()
	var container := parent.node as SubViewportContainer
	if container == null or not container.is_visible_in_tree():
		_enter(place, Transform2D.IDENTITY, Rect2(), embedder, [])
		return
	var size := Vector2(viewport.size)
	var to_frame := parent.to_frame.scaled_local(container.size / size if container.stretch else Vector2.ONE)
	_enter(place, to_frame * viewport.get_final_transform(), place.clip.intersection(to_frame * Rect2(Vector2.ZERO, size)), embedder, parent.order)


func _name(node: Node) -> void:
	for name: String in [_Names.plain(node)] + node.get_groups():
		if not name.begins_with("_"): # Godot keeps its own lists of nodes as such groups.
			if not subjects.has(name):
				subjects[name] = []
			subjects[name].append(node)
