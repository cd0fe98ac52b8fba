## The texts, panels and controls that are on the screen now, as the protocol has them.
extends RefCounted

const _Controls = preload("controls.gd")
const _Layout = preload("layout.gd")
const _Lettering = preload("lettering.gd")
const _Names = preload("names.gd")
const _Paint = preload("paint.gd")
const _Picture = preload("picture.gd")

var layout: _Layout

var _root: Window
var _texts: Array[Dictionary] = []
var _text_boxes: Array[Rect2] = []
var _panels: Array[Dictionary] = []
var _shields: Array[_Layout._Place] = []
var _is_read := false


func _init(tree: SceneTree, picture: _Picture) -> void:
	_root = tree.root
	layout = _Layout.new(tree, picture)


func reply() -> Dictionary:
	return {"texts": texts(), "panels": _panels, "subjects": layout.subjects.keys(), "controls": controls()}


func texts() -> Array[Dictionary]:
	if not _is_read:
		_is_read = true
		for place in layout.in_drawing_order():
			if layout.tint_of(place).a > 0.0 and (place.node is Control or place.node is Window or place.node is Label3D):
				_note_panel(place)
				_read(place)
	return _texts


func controls() -> Array[Dictionary]:
	var modal: Window # takes all input
	for window in _root.get_embedded_subwindows():
		if window.exclusive or window.popup_window:
			modal = window
	var found: Array[Dictionary] = []
	_shields.assign(layout.places.filter(_is_shield))
	for place in layout.places:
		var node := place.node
		if not (node is Control and place.is_in_reach() or node is PopupMenu) or modal != null and modal != node and not modal.is_ancestor_of(node):
			continue
		if node is BaseButton:
			found.append(_control(place, "", _label(node), not node.disabled, Rect2(Vector2.ZERO, node.size)))
		for item in _Controls.items(node):
			if item.label != "":
				found.append(_control(place, _Controls.SEPARATOR + str(item.index), item.label, item.enabled, item.rect))
	return found


func _label(button: BaseButton) -> String:
	for words: Variant in [button.get(&"text"), button.tooltip_text]:
		if words is String and words != "":
			return _Controls.translated(button, words)
	return _Names.plain(button)


func _control(place: _Layout._Place, item: String, label: String, enabled: bool, rect: Rect2) -> Dictionary:
	var box := place.clip.intersection(place.to_frame * rect)
	return {
		"id": str(_root.get_path_to(place.node)) + item, "label": label, "enabled": enabled and place.node.can_process(),
		"box": _Layout.pixels(box if _gets_the_mouse(place, box) else Rect2()),
	}


# Whether it keeps the mouse from the controls beneath it. Of two buttons, tickshot takes the later.
func _is_shield(place: _Layout._Place) -> bool:
	var node := place.node
	return node is Window or node is Control and not node is BaseButton and node.mouse_filter != Control.MOUSE_FILTER_IGNORE


# A control with no box is no touch target, and a person's click on it is left to the engine.
func _gets_the_mouse(place: _Layout._Place, box: Rect2) -> bool:
	if place.node is Control and place.node.mouse_filter == Control.MOUSE_FILTER_IGNORE:
		return false
	var inner := box.grow(-1.0)
	for shield in _shields:
		if shield.shown().intersects(inner) and shield.is_picked_before(place) and not place.node.is_ancestor_of(shield.node):
			return false
	return true


func _note_panel(place: _Layout._Place) -> void:
	var box := place.clip.intersection(place.to_frame * _Paint.filled(place.node))
	if not box.has_area() or not _text_boxes.any(box.intersects):
		return
	# A large panel excuses all that is beneath it, which a vignette must not.
	if 2.0 * box.get_area() < layout.screen.get_area() or not _Paint.has_holes(place.node):
		_panels.append({"box": _Layout.pixels(box), "after": _texts.size()})


# A text of the interface that runs off the screen keeps its whole box, for the checks to find.
func _read(place: _Layout._Place) -> void:
	var node := place.node
	for text in _Lettering.new(node).texts:
		var whole := place.to_frame * text.box
		var clip := place.clip.intersection(place.to_frame * text.clip) if text.clip.has_area() else place.clip
		if whole.intersection(clip).get_area() < 1.0:
			continue
		var box := whole if clip == layout.screen and not node is Label3D else whole.intersection(clip)
		var entry := {
			"text": text.words, "box": _Layout.pixels(box), "size": snappedf(text.size * place.to_frame.y.length(), 0.01),
			"owner": str(_root.get_path_to(node)), "moves": text.moves or place.moves, "inactive": text.inactive,
			"loose": text.loose or not is_zero_approx(place.to_frame.x.y * place.to_frame.x.x),
		}
		if clip != layout.screen:
			entry.clip = _Layout.pixels(clip)
			entry.whole = _Layout.pixels(whole)
		if text.lines.size() > 1:
			entry.lines = text.lines.map(func(line: Rect2) -> Array[int]: return _Layout.pixels(place.to_frame * line))
		if text.color.a > 0.0 and not (node is CanvasItem and (node.material != null or node.use_parent_material)):
			var color := (text.color * layout.tint_of(place)).clamp()
			entry.color = [color.r8, color.g8, color.b8, color.a8]
		_texts.append(entry)
		_text_boxes.append(box)
