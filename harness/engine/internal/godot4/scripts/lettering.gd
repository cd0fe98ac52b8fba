## Works out which words a node draws, and where. A control's own rectangle is often far larger.
extends RefCounted

const _Controls = preload("controls.gd")

## How far along its area each alignment puts a text.
const ALIGN: Array[float] = [0.0, 0.5, 1.0, 0.0]
const BREAKS := {
	TextServer.AUTOWRAP_OFF: TextServer.BREAK_MANDATORY,
	TextServer.AUTOWRAP_ARBITRARY: TextServer.BREAK_MANDATORY | TextServer.BREAK_GRAPHEME_BOUND,
	TextServer.AUTOWRAP_WORD: TextServer.BREAK_MANDATORY | TextServer.BREAK_WORD_BOUND,
	TextServer.AUTOWRAP_WORD_SMART: TextServer.BREAK_MANDATORY | TextServer.BREAK_WORD_BOUND | TextServer.BREAK_ADAPTIVE,
}
const BUTTON_COLORS := {
	BaseButton.DRAW_NORMAL: &"font_color", BaseButton.DRAW_PRESSED: &"font_pressed_color", BaseButton.DRAW_HOVER: &"font_hover_color",
	BaseButton.DRAW_DISABLED: &"font_disabled_color", BaseButton.DRAW_HOVER_PRESSED: &"font_hover_pressed_color",
}


class _Text:
	var words: String
	## In a control's or a window's own units, or for a Label3D in its viewport's.
	var box: Rect2
	var size: float
	## Its lines' boxes, and the one that its control confines it to, if any.
	var lines: Array[Rect2] = []
	var clip: Rect2
	## It is transparent if it is not known.
	var color: Color
	## These are as in the protocol.
	var moves: bool
	var inactive: bool
	var loose: bool


var texts: Array[_Text] = []

var _node: Node
var _font: Font
var _size: int
var _color := Color.TRANSPARENT
var _inactive := false


func _init(node: Node) -> void:
	_node = node
	if node is Label3D:
		_label_3d(node)
	elif node is Label:
		_label(node)
	elif node is Button:
		_button(node)
	elif node is LinkButton:
		_use_font()
		_use_button_color(node)
		_block(_Controls.translated(node, node.text), Rect2(Vector2.ZERO, node.size), Vector2(_along(HORIZONTAL_ALIGNMENT_LEFT), 0.0))
	elif node is LineEdit:
		_line_edit(node)
	elif node is TextEdit:
		_text_edit(node)
	elif node is RichTextLabel:
		_rich_text(node)
	elif node is ProgressBar and node.show_percentage and not node.get(&"indeterminate"):
		_use_font()
		_block("%d%%" % roundi(node.ratio * 100), Rect2(Vector2.ZERO, node.size), Vector2(0.5, 0.5))
	elif node is Tree:
		_tree(node)
	elif node is TabBar or node is MenuBar or node is ItemList or node is PopupMenu:
		_items()
	elif node is Window and not node.borderless:
		_use_font(&"title_font", &"title_font_size")
		_color = node.get_theme_color(&"title_color")
		var height: int = node.get_theme_constant(&"title_height")
		_block(_Controls.translated(node, node.title), Rect2(0, -height, node.size.x, height), Vector2(0.5, 0.5))


func _label(label: Label) -> void:
	_use_font()
	var spacing := float(label.get_theme_constant(&"line_spacing"))
	var has_rim := label.get_theme_constant(&"outline_size") > 0 or label.get_theme_color(&"font_shadow_color").a > 0.0
	if label.label_settings != null:
		has_rim = label.label_settings.outline_size > 0 or label.label_settings.shadow_color.a > 0.0
		_font = label.label_settings.font if label.label_settings.font != null else _font
		_size = label.label_settings.font_size
		_color = label.label_settings.font_color
		spacing = label.label_settings.line_spacing
	if _color.a <= 0.0 and not has_rim:
		return
	var words := _Controls.translated(label, label.text)
	words = words.to_upper() if label.uppercase else words
	var letters := label.visible_characters if label.visible_characters >= 0 else words.length()
	if label.visible_characters_behavior == TextServer.VC_CHARS_BEFORE_SHAPING:
		words = words.left(letters)
	var area := _within(&"normal")
	var all := _lines(words, area.size.x, label.autowrap_mode)
	var lines := all.slice(label.lines_skipped, label.lines_skipped + label.get_visible_line_count())
	var pitch := _font.get_height(_size) + spacing
	var top := area.position.y + (area.size.y - lines.size() * pitch + spacing) * ALIGN[label.vertical_alignment]
	var shown := ""
	var inked: Array[Rect2] = []
	for span: Vector2i in lines:
		var line := words.substr(span.x, span.y - span.x)
		var left := area.position.x + (area.size.x - _width(line)) * _along(label.horizontal_alignment)
		line = line.left(maxi(0, letters - span.x))
		shown += line
		var indent := _width(line) - _width(line.strip_edges(true, false))
		var ink := Rect2(left + indent, top, _width(line) - indent, pitch - spacing)
		if ink.has_area():
			inked.append(ink)
		top += pitch
	var text := _add(shown, _round(inked))
	text.lines = inked
	text.loose = label.horizontal_alignment == HORIZONTAL_ALIGNMENT_FILL or label.vertical_alignment == VERTICAL_ALIGNMENT_FILL or "\t" in words
	if label.clip_text or label.text_overrun_behavior != TextServer.OVERRUN_NO_TRIMMING:
		text.clip = Rect2(Vector2.ZERO, label.size)
		text.moves = label.text_overrun_behavior != TextServer.OVERRUN_NO_TRIMMING and text.box.size.x > area.size.x
	# Godot leaves out the lines that do not fit, which is on purpose if the game turns pages.
	var pages := label.lines_skipped > 0 or label.max_lines_visible >= 0
	if label.clip_text and label.text_overrun_behavior == TextServer.OVERRUN_NO_TRIMMING and not pages and not lines.is_empty():
		if words.left(letters).substr(lines[-1].y).strip_edges() != "":
			text.box = text.box.expand(Vector2(text.box.position.x, label.size.y + pitch))


func _button(button: Button) -> void:
	_use_font()
	_use_button_color(button)
	var area := _within(&"normal")
	var gap := button.get_theme_constant(&"h_separation")
	var start := SIDE_RIGHT if button.is_layout_rtl() else SIDE_LEFT
	var end := SIDE_LEFT if button.is_layout_rtl() else SIDE_RIGHT
	if button.icon != null and not button.expand_icon:
		if button.icon_alignment != HORIZONTAL_ALIGNMENT_CENTER:
			area = area.grow_side(start if button.icon_alignment == HORIZONTAL_ALIGNMENT_LEFT else end, -button.icon.get_width() - gap)
		if button.vertical_icon_alignment != VERTICAL_ALIGNMENT_CENTER:
			area = area.grow_side(SIDE_TOP if button.vertical_icon_alignment == VERTICAL_ALIGNMENT_TOP else SIDE_BOTTOM, -button.icon.get_height())
	if button is CheckBox or button is CheckButton:
		area = area.grow_side(start if button is CheckBox else end, -button.get_theme_icon(&"checked").get_width() - gap)
	var wrapping: Variant = button.get(&"autowrap_mode")
	var text := _block(_Controls.translated(button, button.text), area, Vector2(_along(button.alignment), 0.5), wrapping if wrapping != null else TextServer.AUTOWRAP_OFF)
	text.loose = button.icon != null or button is OptionButton
	if _round(text.lines).size.x > area.size.x + 1.0 and (button.clip_text or button.text_overrun_behavior != TextServer.OVERRUN_NO_TRIMMING):
		text.clip = area
		text.box = _round(text.lines)
		text.moves = button.text_overrun_behavior != TextServer.OVERRUN_NO_TRIMMING


func _use_button_color(button: BaseButton) -> void:
	var mode := button.get_draw_mode()
	var name: StringName = &"font_focus_color" if mode == BaseButton.DRAW_NORMAL and button.has_focus() else BUTTON_COLORS[mode]
	_color = button.get_theme_color(name if button.has_theme_color(name) else &"font_color")
	_inactive = button.disabled


func _line_edit(edit: LineEdit) -> void:
	_use_font()
	var words := edit.secret_character.repeat(edit.text.length()) if edit.secret else edit.text
	_block(words if words != "" else _Controls.translated(edit, edit.placeholder_text), _within(&"normal"), Vector2(_along(edit.alignment), 0.5)).moves = true


func _text_edit(edit: TextEdit) -> void:
	_use_font()
	var lines := edit.text.split("\n").slice(edit.get_first_visible_line(), edit.get_last_full_visible_line() + 1)
	var words := "\n".join(lines) if edit.text != "" else _Controls.translated(edit, edit.placeholder_text)
	var wrapping := edit.autowrap_mode if edit.wrap_mode != TextEdit.LINE_WRAPPING_NONE else TextServer.AUTOWRAP_OFF
	var area := _within(&"normal").grow_side(SIDE_LEFT, -edit.get_total_gutter_width())
	_block(words, area, Vector2(_along(HORIZONTAL_ALIGNMENT_LEFT), 0.0), wrapping, edit.get_theme_constant(&"line_spacing")).moves = true


func _rich_text(label: RichTextLabel) -> void:
	_use_font(&"normal_font", &"normal_font_size")
	var area := _within(&"normal")
	var words := label.get_parsed_text()
	var size := Vector2(label.get_content_width(), label.get_content_height()).clamp(Vector2.ZERO, area.size.abs())
	if label.get(&"horizontal_alignment") or label.is_layout_rtl() or "[center]" in label.text or "[right]" in label.text or "[p " in label.text:
		size.x = area.size.x
	var vertical: Variant = label.get(&"vertical_alignment")
	area.position.y += (area.size.y - size.y) * ALIGN[vertical if vertical != null else 0]
	_color = label.get_theme_color(&"default_color") if words == label.text else Color.TRANSPARENT
	var text := _add(words if label.visible_characters < 0 else words.left(label.visible_characters), Rect2(area.position, size))
	text.loose = true
	text.moves = label.scroll_active and label.get_content_height() > area.size.y


func _items() -> void:
	_use_font()
	var indent := _menu_indent(_node) if _node is PopupMenu else 0
	for item in _Controls.items(_node):
		var rect := item.rect.grow_side(SIDE_LEFT, -indent)
		var icon: Texture2D = _node.get_tab_icon(item.index) if _node is TabBar else null if _node is MenuBar else _node.get_item_icon(item.index)
		if icon != null:
			rect = rect.grow_side(SIDE_LEFT, -minf(icon.get_width(), rect.size.y))
		_inactive = not item.enabled
		if _node is TabBar:
			_color = _node.get_theme_color(&"font_selected_color" if item.index == _node.current_tab else &"font_unselected_color")
		var text := _block(item.label, rect, Vector2(0.5 if _node is TabBar or _node is MenuBar else _along(HORIZONTAL_ALIGNMENT_LEFT), 0.5))
		text.loose = true
		text.moves = _node is ItemList


func _menu_indent(menu: PopupMenu) -> int:
	var gap := menu.get_theme_constant(&"h_separation")
	var checks := menu.get_theme_icon(&"checked").get_width() + gap if range(menu.item_count).any(menu.is_item_checkable) else 0
	return menu.get_theme_constant(&"item_start_padding") + gap + checks


func _tree(tree: Tree) -> void:
	_use_font()
	for item in _Controls.rows(tree):
		var depth := -1 if tree.hide_root else 0
		var above := item
		while above != null:
			depth += 1
			above = above.get_parent()
		for column in tree.columns:
			var rect := tree.get_item_area_rect(item, column)
			var indent := depth * tree.get_theme_constant(&"item_margin") if column == 0 else 0
			_block(_Controls.translated(tree, item.get_text(column)), rect.grow_side(SIDE_LEFT, -indent), Vector2(_along(item.get_text_alignment(column)), 0.5)).moves = true


func _label_3d(label: Label3D) -> void:
	var camera := label.get_viewport().get_camera_3d()
	if camera == null or label.modulate.a <= 0.0 or label.layers & camera.cull_mask == 0:
		return
	var world := label.global_transform
	var distance := world.origin.distance_to(camera.global_position)
	if distance < label.visibility_range_begin or label.visibility_range_end > 0.0 and distance > label.visibility_range_end:
		return
	if label.billboard != BaseMaterial3D.BILLBOARD_DISABLED:
		world.basis = camera.get_camera_transform().basis * Basis.from_scale(world.basis.get_scale())
	elif not label.double_sided and world.basis.z.dot(camera.global_position - world.origin) < 0.0:
		return
	if label.fixed_size:
		var depth := -(camera.get_camera_transform().affine_inverse() * world.origin).z
		world.basis *= depth if camera.projection == Camera3D.PROJECTION_PERSPECTIVE else camera.size / 2.0
	var box := Rect2()
	var bounds := _quad(label)
	for i in 4:
		var corner := world * Vector3(bounds.position.x + bounds.size.x * (i & 1), bounds.position.y + bounds.size.y * (i >> 1), 0.0)
		if camera.is_position_behind(corner):
			return
		box = Rect2(camera.unproject_position(corner), Vector2.ZERO) if i == 0 else box.expand(camera.unproject_position(corner))
	var em := world * Vector3(0.0, label.font_size * label.pixel_size, 0.0)
	if camera.is_position_behind(world.origin) or camera.is_position_behind(em):
		return
	var words := _Controls.translated(label, label.text)
	# A sign in the distance is small with no fault of its own, so it has no size to check.
	var shrinks := camera.projection != Camera3D.PROJECTION_ORTHOGONAL and not label.fixed_size
	var size := 0.0 if shrinks else camera.unproject_position(em).distance_to(camera.unproject_position(world.origin))
	_add(words.to_upper() if label.uppercase else words, box, size).moves = true


# A billboard's own bounds are those of every way that it can turn.
func _quad(label: Label3D) -> Rect2:
	var font := label.font if label.font != null else ThemeDB.fallback_font
	var words := _Controls.translated(label, label.text)
	var width := label.width if label.autowrap_mode != TextServer.AUTOWRAP_OFF else -1.0
	var size := font.get_multiline_string_size(words.to_upper() if label.uppercase else words, HORIZONTAL_ALIGNMENT_LEFT, width, label.font_size, -1, BREAKS[label.autowrap_mode])
	var corner := label.offset - size * Vector2(ALIGN[label.horizontal_alignment], 1.0 - ALIGN[label.vertical_alignment])
	return Rect2(corner * label.pixel_size, size * label.pixel_size)


# Places some plain text within an area, which it does not leave.
func _block(words: String, area: Rect2, align: Vector2, wrapping := TextServer.AUTOWRAP_OFF, spacing := 0) -> _Text:
	var spans := _lines(words, area.size.x, wrapping)
	var pitch := _font.get_height(_size) + spacing
	var top := area.position.y + maxf(0.0, area.size.y - spans.size() * pitch + spacing) * align.y
	var lines: Array[Rect2] = []
	for span in spans:
		var width := _width(words.substr(span.x, span.y - span.x))
		lines.append(Rect2(area.position.x + maxf(0.0, area.size.x - width) * align.x, top, width, pitch - spacing))
		top += pitch
	var text := _add(words, _round(lines).intersection(area.abs()))
	text.lines = lines
	return text


func _round(lines: Array[Rect2]) -> Rect2:
	return lines.reduce(func(box: Rect2, line: Rect2) -> Rect2: return box.merge(line)) if not lines.is_empty() else Rect2()


# The text is returned even if there is nothing of it to list.
func _add(words: String, box: Rect2, size := float(_size)) -> _Text:
	var text := _Text.new()
	text.words = words.strip_edges()
	text.box = box
	text.size = size
	text.color = _color
	text.inactive = _inactive
	if text.words != "" and box.has_area():
		texts.append(text)
	return text


# Returns where each line begins and ends among the words.
func _lines(words: String, width: float, wrapping: TextServer.AutowrapMode) -> Array[Vector2i]:
	var paragraph := TextParagraph.new()
	paragraph.width = width if wrapping != TextServer.AUTOWRAP_OFF else -1.0
	paragraph.break_flags = BREAKS[wrapping]
	paragraph.add_string(words, _font, _size)
	var lines: Array[Vector2i] = []
	for i in paragraph.get_line_count():
		lines.append(paragraph.get_line_range(i))
	return lines


func _width(line: String) -> float:
	return _font.get_string_size(line.strip_edges(false, true), HORIZONTAL_ALIGNMENT_LEFT, -1, _size).x


func _along(alignment: HorizontalAlignment) -> float:
	return 1.0 - ALIGN[alignment] if _node.is_layout_rtl() else ALIGN[alignment]


func _within(style_name: StringName) -> Rect2:
	var style: StyleBox = _node.get_theme_stylebox(style_name)
	return Rect2(style.get_offset(), _node.size - style.get_minimum_size())


func _use_font(font_name := &"font", size_name := &"font_size") -> void:
	_font = _node.get_theme_font(font_name)
	_size = _node.get_theme_font_size(size_name)
	_color = _node.get_theme_color(&"font_color")
