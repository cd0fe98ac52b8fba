# The tabs, menu items and rows that a control draws itself, with no node for each.
# Godot 3 seldom tells where they are, so they are measured or searched for.
extends Reference

# Comes between a control's path and the number of its item. No node's name has it.
const SEPARATOR = ":"
# A list is searched at points so many units apart.
const SEARCH_STEP = Vector2(8, 4)


# The rectangles are in the control's own units, and are empty if the item is scrolled out of view.
class _Item:
	var index: int
	var label: String
	var enabled: bool
	var rect: Rect2
	# Where its words go, and how far along that: 0 is the left, and 1 the right.
	var area: Rect2
	var align := 0.0

	func _init(at: int, words: String, disabled: bool, where: Rect2, indent: float):
		index = at
		label = words
		enabled = not disabled
		rect = where
		area = where.grow_margin(MARGIN_LEFT, -min(indent, where.size.x))


static func of(control: Control) -> Array:
	if control is Tabs:
		return _tabs(control)
	if control is TabContainer and control.tabs_visible:
		return _pages(control)
	if control is PopupMenu:
		return _menu(control)
	if control is ItemList:
		return _list(control)
	if control is Tree:
		return _cells(control)
	return []


static func activate(control: Control, index: int):
	if control is Tabs:
		control.current_tab = index
		control.emit_signal("tab_clicked", index)
	elif control is TabContainer:
		control.current_tab = index
	elif control is ItemList:
		control.select(index)
		if control.select_mode == ItemList.SELECT_SINGLE:
			control.emit_signal("item_selected", index)
		else:
			control.emit_signal("multi_selected", index, true)
	elif control is Tree:
		var row: TreeItem = _rows(control)[index / control.columns]
		row.select(index % control.columns)
		if control.select_mode == Tree.SELECT_MULTI: # In the other modes the tree signals by itself.
			for other in _rows(control):
				for column in control.columns:
					if other.is_selected(column) and (other != row or column != index % control.columns):
						other.deselect(column)
						control.emit_signal("multi_selected", other, column, false)
			control.emit_signal("multi_selected", row, index % control.columns, true)
	elif control is PopupMenu and overrides_gui_input(control):
		control.emit_signal("id_pressed", control.get_item_id(index))
		control.emit_signal("index_pressed", index)
		if control.hide_on_checkable_item_selection if control.is_item_checkable(index) else control.hide_on_item_selection:
			control.hide()
	elif control is PopupMenu:
		for item in _menu(control):
			if item.index == index:
				_choose(control, item.rect.position + item.rect.size / 2)


# Only the menu's own handler opens submenus, and closes its parents. Until the
# mouse has moved over a menu, uninitialised memory decides whether it takes a click.
static func _choose(menu: PopupMenu, at: Vector2):
	var motion := InputEventMouseMotion.new()
	motion.relative = Vector2(5, 0)
	var release := InputEventMouseButton.new()
	release.button_index = BUTTON_LEFT
	for event in [motion, release]:
		event.position = at
		menu.call("_gui_input", event)


# If a script has this method, no call reaches the engine's own.
static func overrides_gui_input(control: Control) -> bool:
	if control.get_script() != null:
		for method in control.get_script().get_script_method_list():
			if method.name == "_gui_input":
				return true
	return false


static func _icon_room(control: Control, icon: Texture) -> int:
	return icon.get_width() + control.get_constant("hseparation") if icon != null else 0


static func _tab_style(control: Control, index: int) -> StyleBox:
	if control.get_tab_disabled(index):
		return control.get_stylebox("tab_disabled")
	return control.get_stylebox("tab_fg" if index == control.current_tab else "tab_bg")


static func _tab(control: Control, index: int, rect: Rect2) -> _Item:
	var style := _tab_style(control, index)
	var item := _Item.new(index, control.tr(control.get_tab_title(index)), control.get_tab_disabled(index), rect, 0)
	if rect.has_no_area():
		return item
	var indent := _icon_room(control, control.get_tab_icon(index))
	item.area = Rect2(rect.position + style.get_offset(), rect.size - style.get_minimum_size()).grow_margin(MARGIN_LEFT, -indent)
	return item


static func _tabs(tabs: Tabs) -> Array:
	var found := []
	var limit := tabs.rect_size.x - tabs.get_icon("increment").get_width() - tabs.get_icon("decrement").get_width()
	var fits := true
	for i in tabs.get_tab_count():
		var rect := tabs.get_tab_rect(i)
		var drawn: bool = i >= tabs.get_tab_offset()
		fits = fits and (not drawn or rect.end.x <= limit)
		found.append(_tab(tabs, i, rect if drawn and fits else Rect2()))
	return found


static func _pages(pages: TabContainer) -> Array:
	var font := pages.get_font("font")
	var widths := {}
	var size := Vector2()
	var icon_height := 0
	for i in pages.get_tab_count():
		var page := pages.get_tab_control(i)
		if page.has_meta("_tab_hidden") and page.get_meta("_tab_hidden"):
			continue
		var icon := pages.get_tab_icon(i)
		var frame := _tab_style(pages, i).get_minimum_size()
		widths[i] = floor(font.get_string_size(pages.tr(pages.get_tab_title(i))).x) + _icon_room(pages, icon) + frame.x
		size = Vector2(size.x + widths[i], max(size.y, frame.y))
		icon_height = int(max(icon_height, icon.get_height() if icon != null else 0))
	size.y += max(font.get_height(), icon_height)
	var margin := pages.get_constant("side_margin")
	var left: float = margin + floor(max(0, pages.rect_size.x - 2 * margin - size.x) * [0, 0.5, 1][pages.tab_align])
	var found := []
	for i in widths:
		var rect := Rect2(left, 0, widths[i], size.y)
		found.append(_tab(pages, i, rect if rect.end.x <= pages.rect_size.x else Rect2()))
		left = rect.end.x
	return found


static func _menu(menu: PopupMenu) -> Array:
	var icons := 0
	var checks := 0
	for i in menu.get_item_count():
		icons = int(max(icons, _icon_room(menu, menu.get_item_icon(i))))
		if menu.is_item_checkable(i):
			checks = int(max(_icon_room(menu, menu.get_icon("checked")), _icon_room(menu, menu.get_icon("radio_checked"))))
	var panel := menu.get_stylebox("panel")
	var corner := panel.get_offset()
	var found := []
	for i in menu.get_item_count():
		var icon := menu.get_item_icon(i)
		var size := Vector2(menu.rect_size.x - panel.get_minimum_size().x, max(menu.get_font("font").get_height(), icon.get_height() if icon != null else 0))
		var heading := menu.is_item_separator(i)
		var item := _Item.new(i, menu.tr(menu.get_item_text(i)), heading or menu.is_item_disabled(i), Rect2(corner, size), 0 if heading else icons + checks)
		item.align = 0.5 if heading else 0.0
		found.append(item)
		corner.y += size.y + menu.get_constant("vseparation")
	return found


static func _rows(tree: Tree) -> Array:
	var rows := []
	var row := tree.get_root()
	if row != null and tree.hide_root:
		row = row.get_children()
	while row != null:
		rows.append(row)
		row = row.get_next_visible()
	return rows


static func _cells(tree: Tree) -> Array:
	var found := []
	for row in _rows(tree):
		var depth := -1 if tree.hide_root else 0
		var above: TreeItem = row.get_parent()
		while above != null:
			depth += 1
			above = above.get_parent()
		for column in tree.columns:
			var rect := tree.get_item_area_rect(row, column)
			rect.position += tree.get_stylebox("bg").get_offset() - tree.get_scroll()
			var folds: bool = column == 0 and not (tree.hide_folding or row.disable_folding)
			var indent := tree.get_constant("item_margin" if folds else "hseparation") + _icon_room(tree, row.get_icon(column))
			indent += depth * tree.get_constant("item_margin") if column == 0 else 0
			indent += _icon_room(tree, tree.get_icon("checked")) if row.get_cell_mode(column) == TreeItem.CELL_MODE_CHECK else 0
			var item := _Item.new(found.size(), row.get_text(column), not row.is_selectable(column), rect, indent)
			item.align = [0, 0.5, 1][row.get_text_align(column)]
			found.append(item)
	return found


static func _list(list: ItemList) -> Array:
	var rects := {}
	for y in range(0, list.rect_size.y, SEARCH_STEP.y):
		for x in range(0, list.rect_size.x, SEARCH_STEP.x):
			var index := list.get_item_at_position(Vector2(x, y), true)
			if index >= 0 and not rects.has(index):
				rects[index] = _row_round(list, index, Vector2(x, y))
	var found := []
	for i in list.get_item_count():
		var item := _Item.new(i, list.get_item_text(i), list.is_item_disabled(i) or not list.is_item_selectable(i), rects.get(i, Rect2()), 0)
		var icon := list.get_item_icon(i)
		if icon != null and rects.has(i):
			var size := (list.fixed_icon_size if list.fixed_icon_size != Vector2() else icon.get_size()) * list.icon_scale
			if list.icon_mode == ItemList.ICON_MODE_TOP:
				item.area = item.rect.grow_margin(MARGIN_TOP, -size.y - list.get_constant("icon_margin"))
				item.align = 0.5
			else:
				item.area = item.rect.grow_margin(MARGIN_LEFT, -size.x - list.get_constant("icon_margin"))
		found.append(item)
	return found


static func _row_round(list: ItemList, index: int, inside: Vector2) -> Rect2:
	var bounds := Rect2(Vector2(), list.rect_size)
	var rect := Rect2(inside, Vector2())
	for step in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		var edge := inside
		while bounds.has_point(edge + step) and list.get_item_at_position(edge + step, true) == index:
			edge += step
		rect = rect.expand(edge)
	return rect.grow_individual(0, 0, 1, 1)
