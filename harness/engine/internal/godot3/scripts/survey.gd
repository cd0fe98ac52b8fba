# One walk of the scene tree, for the texts, controls and subjects that are there now.
extends Reference

const _Drawn = preload("drawn.gd")
const _Hooks = preload("hooks.gd")
const _Items = preload("items.gd")
const _Lettering = preload("lettering.gd")

# Godot keeps its own lists of nodes as groups, with names that begin so.
const ENGINE_GROUPS = ["_", "idle_process", "physics_process", "root_canvas"]

var texts := []
var controls := []
# The nodes that have each name, or are in each group.
var subjects := {}
# The canvas items that are shown, and the texts of each.
var drawn := []
var texts_of := {}
# The meshes of the root viewport.
var solids := []

var _root: Viewport
# For each text, its item and its box.
var _text_items := []
var _text_boxes := []
# For each control, its item and its box.
var _offered := []
# The controls that keep the mouse from those beneath them. Of two buttons, tickshot takes the later.
var _shields := []
# The colour of each canvas's CanvasModulate.
var _canvas_tints := {}
# The texts of popups, which are drawn over the rest, and so are listed last.
var _in_popups := []


func _init(tree: SceneTree, placing: Transform2D):
	_root = tree.root
	var view := _Drawn.new()
	view.to_frame = placing
	view.screen = placing.xform(Rect2(Vector2(), _root.get_visible_rect().size))
	view.clip = view.screen
	for node in _root.get_children():
		_visit(node, view, view)
	_drop_shielded_boxes()
	for waiting in _in_popups:
		_read(waiting[0], waiting[1])
	for i in texts.size():
		if texts[i].has("color"):
			var color: Color = texts[i].color * _canvas_tints.get(_text_items[i].node.get_canvas(), Color.white)
			texts[i].color = [color.r8, color.g8, color.b8, color.a8]
			for channel in 4:
				texts[i].color[channel] = int(clamp(texts[i].color[channel], 0, 255))


# The filled controls that are drawn over some text.
func panels() -> Array:
	var found := []
	for item in drawn:
		var box: Rect2 = item.shown(item.ground()) if item.node is Control else Rect2()
		var covers := false
		var after := 0
		while after < texts.size() and not box.has_no_area():
			if box.intersects(_text_boxes[after]):
				if not _Drawn.sooner(_text_items[after], item):
					break
				covers = true
			after += 1
		if covers:
			found.append({"box": _Drawn.pixels(box), "after": after})
	return found


# view stands for the node's viewport and layer, and parent for what it takes from its parent.
func _visit(node: Node, view: _Drawn, parent: _Drawn):
	_name(node)
	var item := view
	if node is CanvasItem:
		item = _place(node, view, view if node.is_set_as_toplevel() else parent)
		if node.is_visible_in_tree() and not view.screen.has_no_area():
			_see(item)
	elif node is CanvasLayer:
		view = _inner_view(view, view.to_frame, view.screen if node.get("visible") != false else Rect2())
		view.order[0] = node.layer if node.get_viewport() == _root else view.order[0]
		item = view
	elif node is Viewport:
		view = _enter(node, view, parent)
		item = view
	elif node is GeometryInstance and node.is_visible_in_tree() and node.get_viewport() == _root:
		solids.append(node)
	for child in node.get_children():
		_visit(child, view, item)


func _inner_view(outer: _Drawn, to_frame: Transform2D, screen: Rect2) -> _Drawn:
	var view := _Drawn.new()
	view.to_frame = to_frame
	view.screen = screen
	view.clip = screen
	view.order = outer.order.duplicate()
	return view


# Where any other viewport's picture ends up, if anywhere, cannot be known.
func _enter(viewport: Viewport, view: _Drawn, parent: _Drawn) -> _Drawn:
	var container := viewport.get_parent() as ViewportContainer
	if container == null or not container.is_visible_in_tree():
		return _inner_view(parent, view.to_frame, Rect2())
	var size: Vector2 = container.rect_size if container.stretch else viewport.size
	var placing := parent.to_frame * Transform2D().scaled(size / viewport.size)
	return _inner_view(parent, placing * viewport.get_final_transform(), view.screen.clip(placing.xform(Rect2(Vector2(), viewport.size))))


func _place(node: CanvasItem, view: _Drawn, parent: _Drawn) -> _Drawn:
	var item := _Drawn.new()
	item.node = node
	item.to_frame = view.to_frame * node.get_global_transform_with_canvas()
	item.screen = view.screen
	item.clip = parent.clip
	item.scrolls = parent.scrolls
	item.tint = parent.tint * node.modulate
	item.moves = parent.moves or node is ScrollContainer or node.get_canvas_transform() != Transform2D.IDENTITY
	item.order = [parent.order[0], max(parent.order[1], int(node is Popup)), parent.order[2], drawn.size()]
	if node is Node2D:
		item.moves = item.moves or node.transform != Transform2D.IDENTITY
		item.order[2] = node.z_index + (parent.order[2] if node.z_as_relative else 0)
	return item


func _see(item: _Drawn):
	var node := item.node
	drawn.append(item)
	if node is CanvasModulate:
		_canvas_tints[node.get_canvas()] = node.color
	if not node is Control:
		return
	var box := item.shown(Rect2(Vector2(), node.rect_size))
	var items := _Items.of(node)
	var in_reach := item.scrolls or box.get_area() >= 1
	item.scrolls = item.scrolls or in_reach and (node is ScrollContainer or node.is_class("GraphEdit"))
	if in_reach and node is BaseButton:
		_offer(item, "", _label(node), not node.disabled, box)
	for part in items:
		if in_reach and part.label.strip_edges() != "":
			_offer(item, _Items.SEPARATOR + str(part.index), part.label, part.enabled, item.shown(part.rect))
	if not node is BaseButton and node.mouse_filter != Control.MOUSE_FILTER_IGNORE:
		_shields.append([item, box])
	if node.rect_clip_content:
		item.clip = box
	if item.alpha() > 0:
		for text in _Lettering.new(node, items).texts:
			if item.order[1] > 0:
				_in_popups.append([item, text])
			else:
				_read(item, text)


func _name(node: Node):
	for name in [_Hooks.plain_name(node)] + node.get_groups():
		if _is_games_own(name):
			if not subjects.has(name):
				subjects[name] = []
			subjects[name].append(node)


func _is_games_own(name: String) -> bool:
	for prefix in ENGINE_GROUPS:
		if name.begins_with(prefix):
			return false
	return name != ""


func _label(button: BaseButton) -> String:
	var label := _Hooks.plain_name(button)
	for words in [button.hint_tooltip, button.get("text")]:
		if words is String and words != "":
			label = button.tr(words)
	return label


func _offer(item: _Drawn, part: String, label: String, enabled: bool, box: Rect2):
	var control := item.node as Control
	var modal := control.get_viewport().get_modal_stack_top()
	if modal != null and modal != control and not modal.is_a_parent_of(control):
		return
	_offered.append([item, box.grow(-1)])
	controls.append({
		"id": str(_root.get_path_to(control)) + part,
		"label": label,
		"enabled": enabled and control.can_process(),
		"box": _Drawn.pixels(box),
	})


# A control with no box is no touch target, and a person's click on it is left to the engine.
func _drop_shielded_boxes():
	for i in controls.size():
		var item: _Drawn = _offered[i][0]
		var shielded: bool = item.node.mouse_filter == Control.MOUSE_FILTER_IGNORE
		for shield in _shields:
			if shield[1].intersects(_offered[i][1]) and shield[0].is_picked_before(item) and not item.node.is_a_parent_of(shield[0].node):
				shielded = true
		if shielded:
			controls[i].box = [0, 0, 0, 0]


# A text that runs off the screen keeps its whole box, for the checks to find.
func _read(item: _Drawn, text: Dictionary):
	var box: Rect2 = item.to_frame.xform(text.box)
	if box.clip(item.clip).get_area() < 1:
		return
	var described := {
		"text": text.words, "size": stepify(text.size * item.to_frame.y.length(), 0.01), "owner": str(_root.get_path_to(item.node)),
		"moves": item.moves or text.moves, "inactive": text.inactive, "loose": text.loose, "lines": [],
	}
	if item.clip != item.screen or text.has("whole"):
		described.whole = _Drawn.pixels(item.to_frame.xform(text.get("whole", text.box)))
		described.clip = _Drawn.pixels(item.shown(text.clip) if text.has("whole") else item.clip)
		box = box if item.clip == item.screen else box.clip(item.clip)
	described.box = _Drawn.pixels(box)
	for line in text.get("lines", []):
		described.lines.append(_Drawn.pixels(item.to_frame.xform(line)))
	if text.color != null and item.node.material == null and not item.node.use_parent_material:
		described.color = text.color * item.tint * item.node.self_modulate
	texts.append(described)
	texts_of[item] = texts_of.get(item, []) + [described]
	_text_items.append(item)
	_text_boxes.append(box)
