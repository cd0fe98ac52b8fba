## What a tour can click: buttons, and the items of tab bars, menus, lists and trees.
## A control is activated by itself, so that focus, hover and layout play no part.
extends Object

## Comes between a node's path and the number of its item. No node's name has it.
const SEPARATOR := ":"


class _Item:
	var index: int
	var label: String
	var enabled: bool
	## In the node's own units.
	var rect: Rect2

	func _init(at: int, words: String, disabled: bool, where: Rect2) -> void:
		index = at
		label = words
		enabled = not disabled
		rect = where


## A node's text as it is drawn.
static func translated(node: Node, words: String) -> String:
	return node.call(&"atr", words) if node.has_method(&"atr") else node.tr(words)


static func items(node: Node) -> Array[_Item]:
	var found: Array[_Item] = []
	if node is TabBar:
		for i in range(node.get_tab_offset(), node.tab_count):
			if node.is_tab_hidden(i):
				continue
			var rect: Rect2 = node.get_tab_rect(i)
			if not found.is_empty() and rect.intersects(found[0].rect):
				break # Tabs that do not fit are not drawn, and have no place of their own.
			found.append(_Item.new(i, translated(node, node.get_tab_title(i)), node.is_tab_disabled(i), rect))
	elif node is ItemList:
		for i: int in node.item_count:
			var rect: Rect2 = node.get_item_rect(i)
			rect.position.y -= node.get_v_scroll_bar().value
			found.append(_Item.new(i, translated(node, node.get_item_text(i)), node.is_item_disabled(i) or not node.is_item_selectable(i), rect))
	elif node is Tree:
		var all := rows(node)
		for i in all.size():
			found.append(_Item.new(i, translated(node, all[i].get_text(0)), not all[i].is_selectable(0), node.get_item_area_rect(all[i], 0)))
	elif node is MenuBar:
		return _menu_titles(node)
	elif node is PopupMenu:
		return _menu_items(node)
	return found


## The items of a tree that are not hidden or folded away.
static func rows(tree: Tree) -> Array[TreeItem]:
	var found: Array[TreeItem] = []
	var item := tree.get_root()
	while item != null:
		if item != tree.get_root() or not tree.hide_root:
			found.append(item)
		item = item.get_next_visible()
	return found


static func activate(root: Window, id: String) -> void:
	var node := root.get_node_or_null(id.get_slice(SEPARATOR, 0))
	var index := id.get_slice(SEPARATOR, 1).to_int()
	if node is BaseButton:
		_press(node)
	elif node is TabBar:
		node.current_tab = index
		node.tab_clicked.emit(index)
	elif node is ItemList:
		node.select(index)
		if node.select_mode == ItemList.SELECT_SINGLE:
			node.item_selected.emit(index)
		else:
			node.multi_selected.emit(index, true)
		node.item_clicked.emit(index, node.get_item_rect(index).get_center(), MOUSE_BUTTON_LEFT)
	elif node is Tree:
		_select(node, rows(node)[index])
	elif node is MenuBar:
		for title in _menu_titles(node):
			if title.index == index:
				var corner: Vector2 = node.get_screen_transform() * Vector2(title.rect.position.x, title.rect.end.y)
				node.get_menu_popup(index).popup(Rect2i(corner, Vector2i.ZERO))
	elif node is PopupMenu:
		node.set_focused_item(index)
		var accept := InputEventAction.new()
		accept.action = &"ui_accept"
		accept.pressed = true
		root.push_input(accept) # The open menu has the focus, and takes it before the game can.


static func _select(tree: Tree, item: TreeItem) -> void:
	var at := tree.get_item_area_rect(item, 0).get_center()
	item.select(0) # which tells the game, unless several can be selected
	if tree.select_mode == Tree.SELECT_MULTI:
		for other in rows(tree):
			for column in tree.columns:
				if other.is_selected(column) and (other != item or column > 0):
					other.deselect(column)
					tree.multi_selected.emit(other, column, false)
		tree.multi_selected.emit(item, 0, true)
	tree.item_mouse_selected.emit(at, MOUSE_BUTTON_LEFT)


static func _press(button: BaseButton) -> void:
	button.button_down.emit()
	if button.toggle_mode and not (button is OptionButton or button is MenuButton):
		var group := button.button_group
		button.button_pressed = not button.button_pressed or group != null and not group.allow_unpress
	if button.has_method(&"_pressed"):
		button.call(&"_pressed")
	if button is OptionButton or button is MenuButton:
		button.show_popup()
	elif button is ColorPickerButton:
		button.get_popup().popup_centered()
	button.pressed.emit()
	if is_instance_valid(button):
		button.button_up.emit()


# Godot does not tell where a menu bar or a menu puts its items, so they are measured.
static func _menu_titles(bar: MenuBar) -> Array[_Item]:
	var found: Array[_Item] = []
	var left := 0.0
	for i in bar.get_menu_count():
		if not bar.is_menu_hidden(i):
			var title := translated(bar, bar.get_menu_title(i))
			var size := bar.get_theme_font(&"font").get_string_size(title, HORIZONTAL_ALIGNMENT_LEFT, -1, bar.get_theme_font_size(&"font_size"))
			size += bar.get_theme_stylebox(&"normal").get_minimum_size()
			found.append(_Item.new(i, title, bar.is_menu_disabled(i), Rect2(Vector2(bar.size.x - left - size.x if bar.is_layout_rtl() else left, 0), size)))
			left += size.x + bar.get_theme_constant(&"h_separation")
	return found


static func _menu_items(menu: PopupMenu) -> Array[_Item]:
	var found: Array[_Item] = []
	var scroll := menu.find_children("", "ScrollContainer", true, false)[0] as ScrollContainer
	var area := (scroll.get_child(0, true) as Control).get_global_rect()
	var font_height := menu.get_theme_font(&"font").get_height(menu.get_theme_font_size(&"font_size"))
	var top := area.position.y
	for i in menu.item_count:
		var icon := menu.get_item_icon(i)
		var height := maxf(font_height, icon.get_height() if icon != null else 0)
		if menu.is_item_separator(i) and menu.get_item_text(i) == "":
			height = menu.get_theme_stylebox(&"separator").get_minimum_size().y
		height += menu.get_theme_constant(&"v_separation")
		if not menu.is_item_separator(i):
			found.append(_Item.new(i, translated(menu, menu.get_item_text(i)), menu.is_item_disabled(i), Rect2(area.position.x, top, area.size.x, height)))
		top += height
	return found
