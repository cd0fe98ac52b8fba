# Works out which words a control draws, and where. A control's own rectangle is often far larger.
extends Reference

# Each has words, a box in the control's own units, the font's size, and what docs/protocol.md
# calls color, moves, inactive and loose. Some have lines, or a whole box and its clip.
var texts := []

var _control: Control
var _inactive := false


func _init(control: Control, items: Array):
	_control = control
	for item in items:
		_inactive = not item.enabled
		_line(item.label, item.area, item.align)
	_inactive = control is BaseButton and control.disabled or control is LineEdit and (control.text == "" or not control.editable)
	if control is Label:
		_label(control)
	elif control is Button:
		_button(control)
	elif control is LinkButton:
		_line(control.text, Rect2(Vector2(), control.get_minimum_size()), 0)
	elif control is LineEdit:
		_line_edit(control)
	elif control is ProgressBar and control.percent_visible:
		_line("%d%%" % int(control.ratio * 100), Rect2(Vector2(), control.rect_size), 0.5)
	elif control is WindowDialog:
		var height := control.get_constant("title_height")
		_line(control.tr(control.window_title), Rect2(0, -height, control.rect_size.x, height), 0.5, "title_font")
	elif control is RichTextLabel:
		_rich_text(control)
	elif control is TextEdit:
		_text_edit(control)


func _label(label: Label):
	var font := label.get_font("font")
	if label.get_color("font_color").a <= 0 and label.get_color("font_color_shadow").a <= 0 and not font.has_outline():
		return
	var words := label.tr(label.text)
	if label.uppercase:
		words = words.to_upper()
	var area := _within("normal")
	var spacing := label.get_constant("line_spacing")
	var pitch := font.get_height() + spacing
	var lines := _wrap(words, font, area.size.x if label.autowrap else INF)
	var count := int(min(lines.size() - label.lines_skipped, label.get_visible_line_count()))
	var top: float = area.position.y + (area.size.y - count * pitch + spacing) * [0, 0.5, 1, 0][label.valign]
	var letters := label.visible_characters
	var shown := ""
	var box := Rect2()
	var inks := []
	for i in count:
		var line: String = lines[label.lines_skipped + i]
		var left: float = area.position.x + (area.size.x - _width(font, line)) * [0, 0.5, 1, 0][label.align]
		if letters >= 0:
			line = _first_letters(line, letters)
			letters -= line.strip_edges().replace(" ", "").length()
		shown += line
		var indent := _width(font, line) - _width(font, line.lstrip(" "))
		var ink := Rect2(left + indent, top + i * pitch, _width(font, line) - indent, font.get_height())
		if not ink.has_no_area():
			box = ink if box.has_no_area() else box.merge(ink)
			inks.append(ink)
	var text := _add(shown, box.clip(Rect2(Vector2(), label.rect_size)) if label.clip_text else box, font)
	text.lines = inks if inks.size() > 1 else []
	if label.clip_text:
		# Godot leaves out the lines that do not fit, which is on purpose if the game turns pages.
		var loses: bool = label.lines_skipped == 0 and label.max_lines_visible < 0 and label.visible_characters < 0 and PoolStringArray(lines).join("").strip_edges() != shown.strip_edges()
		text.whole = box.expand(Vector2(box.position.x, label.rect_size.y + pitch)) if loses else box
		text.clip = Rect2(Vector2(), label.rect_size)


func _button(button: Button):
	var area := _within("normal")
	var gap := button.get_constant("hseparation")
	if button.icon != null and not button.expand_icon:
		area = area.grow_margin(MARGIN_LEFT, -button.icon.get_width() - gap)
	if button is CheckBox:
		area = area.grow_margin(MARGIN_LEFT, -button.get_icon("checked").get_width() - gap)
	var text := _line(button.tr(button.text), area, [0, 0.5, 1][button.align])
	if button.clip_text:
		text.whole = Rect2(text.box.position, Vector2(_width(button.get_font("font"), text.words), text.box.size.y))
		text.clip = Rect2(area.position.x, 0, area.size.x, button.rect_size.y)


func _line_edit(edit: LineEdit):
	var words := edit.secret_character.repeat(edit.text.length()) if edit.secret else edit.text
	_line(words if words != "" else edit.tr(edit.placeholder_text), _within("normal"), [0, 0.5, 1, 0][edit.align])


func _rich_text(label: RichTextLabel):
	var font := label.get_font("normal_font")
	var area := _within("normal")
	var words := label.text if label.visible_characters < 0 else label.text.left(label.visible_characters)
	var size := _measure(words, font, area.size.x, label.get_constant("line_separation"))
	if "[center]" in label.bbcode_text or "[right]" in label.bbcode_text:
		size.x = area.size.x
	_add(words, Rect2(area.position, size).clip(area), font)


# Its first line starts at the top, whatever the margin of its style.
func _text_edit(edit: TextEdit):
	var font := edit.get_font("font")
	var area := _within("normal")
	var spacing := edit.get_constant("line_spacing")
	var size := _measure(edit.text, font, area.size.x if edit.wrap_enabled else INF, spacing)
	var box := Rect2(Vector2(area.position.x, spacing / 2), size)
	_add(edit.text, box.clip(Rect2(Vector2(), edit.rect_size)), font)


# One line, centred in the area's height. align is 0 for the left, and 1 for the right.
func _line(words: String, area: Rect2, align: float, font_name := "font") -> Dictionary:
	var font := _control.get_font(font_name)
	var size := Vector2(min(_width(font, words), area.size.x), font.get_height())
	return _add(words, Rect2(area.position + (area.size - size) * Vector2(align, 0.5), size), font)


# Godot does not tell where a control of many lines puts its words, so they are measured as plain text.
func _measure(words: String, font: Font, width: float, spacing: int) -> Vector2:
	var size := Vector2()
	for line in _wrap(words, font, width):
		size = Vector2(max(size.x, _width(font, line)), size.y + font.get_height() + spacing)
	return size


func _add(words: String, box: Rect2, font: Font) -> Dictionary:
	var text := {
		"words": words.strip_edges(), "box": box, "size": font.size if font is DynamicFont else font.get_height(),
		"color": _color(), "inactive": _inactive, "loose": _control is RichTextLabel,
		"moves": _control is LineEdit or _control is TextEdit or _control is Tree or _control is ItemList,
	}
	if text.words != "" and not box.has_no_area():
		texts.append(text)
	return text


# Returns null where the words may have several colours.
func _color():
	if _control is BaseButton:
		var state: String = ["", "_pressed", "_hover", "_disabled", "_pressed"][_control.get_draw_mode()]
		if state == "" and _control.has_focus() and _control.has_color("font_color_focus"):
			state = "_focus"
		return _control.get_color("font_color" + (state if _control.has_color("font_color" + state) else ""))
	if _control is RichTextLabel:
		return _control.get_color("default_color") if not _control.bbcode_enabled else null
	return _control.get_color("font_color") if _control is Label or _control is ProgressBar else null


func _within(style_name: String) -> Rect2:
	var style := _control.get_stylebox(style_name)
	return Rect2(style.get_offset(), _control.rect_size - style.get_minimum_size())


# Each line keeps the space or the line break that ended it.
func _wrap(words: String, font: Font, width: float) -> Array:
	var lines := []
	for paragraph in words.split("\n"):
		var line := ""
		for word in paragraph.split(" "):
			if line.strip_edges() != "" and _width(font, line + word) > width:
				lines.append(line)
				line = ""
			line += word + " "
		lines.append(line.trim_suffix(" ") + "\n")
	return lines


func _width(font: Font, line: String) -> float:
	return font.get_string_size(line.strip_edges(false, true)).x


# A label does not count spaces among its visible characters.
func _first_letters(line: String, letters: int) -> String:
	for i in line.length():
		if letters <= 0:
			return line.left(i)
		letters -= int(line.ord_at(i) > 32)
	return line
