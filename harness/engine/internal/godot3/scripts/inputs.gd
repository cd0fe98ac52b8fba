# Turns tickshot's input into the events that a keyboard, a mouse, a touch screen and gamepads would send.
extends Reference

const _Devices = preload("devices.gd")
const _Items = preload("items.gd")

const TYPED_KEYS = {"\n": KEY_ENTER, "\t": KEY_TAB, "\b": KEY_BACKSPACE}
# A second press is a double one within this many seconds and pixels, as Godot has it on X11.
const DOUBLE_SECONDS = 0.4
const DOUBLE_PIXELS = 5

var _root: Viewport
# From 3.4 on, Godot can keep events until it reads the real ones, just before a tick.
var _buffered := Input.has_method("flush_buffered_events")
# Whether the adapter has turned off input to the root viewport.
var _blocked := false
var _pointer := Vector2()
var _button_mask := 0
var _held := {}
# Where each finger is, in the window.
var _fingers := {}
# The press that the next may double: its button, its place and its frame.
var _single := {}
# Whether the picture is stretched unevenly to the window.
var _distorted := false
# The actions that the last events changed, and whether each is now down.
var _changed := {}


# The pointer starts at 0,0, wherever the real one is. There is no tree yet to see it move.
func _init():
	_send_mouse(InputEventMouseMotion.new())
	if _buffered:
		Input.call("flush_buffered_events")


func start(root: Viewport, distorted: bool):
	_root = root
	_distorted = distorted
	_block_real_input()


# Call this after a frame, with the input for the next tick.
func deliver(events: Array):
	_unblock()
	for event in events:
		match event.type:
			"action":
				_send(_action(event.name, event.down, event.get("value", 1.0)))
			"key":
				var code := _Devices.key_code(event.name)
				_held[code] = event.down
				_key(code, 0, event.down)
			"text":
				_type(event.text)
			"pointer":
				_move(Vector2(event.x, event.y))
			"button":
				var button: int = _Devices.BUTTONS[event.get("button", "left")]
				_click(button, event.down, event.down and _doubles(button, _pointer))
			"wheel":
				_turn(event.x, BUTTON_WHEEL_RIGHT, BUTTON_WHEEL_LEFT)
				_turn(event.y, BUTTON_WHEEL_UP, BUTTON_WHEEL_DOWN)
			"motion":
				_move_by(Vector2(event.x, event.y) * _scale())
			"touch", "drag":
				_touch(event)
			"plug":
				Input.call("tickshot_plug", int(event.pad))
			"padbutton":
				_pad_button(int(event.pad), event.name, event.down)
			"padaxis":
				_pad_axis(int(event.pad), event.name, event.value)
			"activate":
				_activate(event.id)
	_block_real_input()


func begin_tick():
	_unblock()
	_restamp()


# Godot reads the real mouse and keyboard between ticks. Buffered events, the
# game's own among them, arrive at the same time, and must get through.
func _block_real_input():
	if not _buffered and not _root.gui_disable_input:
		_blocked = true
		_root.gui_disable_input = true


func _unblock():
	if _blocked:
		_root.gui_disable_input = false
	_blocked = false


# Unbuffered events arrive before Godot has counted the frame that is ending, so _process
# would not find their actions "just pressed". This dates them again in the next.
func _restamp():
	for action in _changed:
		if _changed[action] != Input.is_action_pressed(action):
			continue
		if _changed[action]:
			Input.action_press(action, Input.get_action_strength(action))
		else:
			Input.action_release(action)
	_changed.clear()


func _send(event: InputEvent):
	if event is InputEventWithModifiers:
		event.shift = _held.get(KEY_SHIFT, false)
		event.control = _held.get(KEY_CONTROL, false)
		event.alt = _held.get(KEY_ALT, false)
		event.meta = _held.get(KEY_META, false)
	if _buffered:
		var accumulated = Input.get("use_accumulated_input")
		Input.set_use_accumulated_input(true)
		Input.parse_input_event(event)
		Input.set_use_accumulated_input(accumulated == true)
		return
	var before := {}
	for action in InputMap.get_actions():
		before[action] = Input.is_action_pressed(action)
	Input.parse_input_event(event)
	for action in before:
		if InputMap.has_action(action) and before[action] != Input.is_action_pressed(action):
			_changed[action] = not before[action]


func _action(name: String, down: bool, strength := 1.0) -> InputEventAction:
	var event := InputEventAction.new()
	event.action = name
	event.strength = strength
	event.pressed = down
	return event


func _key(code: int, unicode: int, down: bool):
	var event := InputEventKey.new()
	event.scancode = code
	event.set("physical_scancode", code) # From 3.4 on.
	event.unicode = unicode
	event.pressed = down
	_send(event)


# A letter has no key of its own, so that typing "w" does not also walk.
func _type(text: String):
	for letter in text:
		var code: int = TYPED_KEYS.get(letter, 0)
		for down in [true, false]:
			_key(code, 0 if code else ord(letter), down)


# The window's pixels in one of the game's units.
func _scale() -> Vector2:
	var scale := OS.window_size / _root.get_visible_rect().size
	return scale if _distorted else Vector2.ONE * min(scale.x, scale.y)


func _in_window(point: Vector2) -> Vector2:
	return point * _scale() + ((OS.window_size - _root.get_visible_rect().size * _scale()) / 2).round()


func _move(to: Vector2):
	var from := _pointer
	_pointer = _in_window(to)
	_move_by(_pointer - from)


func _move_by(distance: Vector2):
	var event := InputEventMouseMotion.new()
	event.relative = distance
	_send_mouse(event)


# Notes a press. A finger's button is 0.
func _doubles(button: int, at: Vector2) -> bool:
	var frame := Engine.get_idle_frames()
	var doubles: bool = _single.get("button") == button and frame - _single.frame < DOUBLE_SECONDS * Engine.iterations_per_second and at.distance_to(_single.at) < DOUBLE_PIXELS
	_single = {} if doubles else {"button": button, "at": at, "frame": frame}
	return doubles


func _click(button: int, down: bool, double := false):
	var event := InputEventMouseButton.new()
	event.doubleclick = double
	event.button_index = button
	event.pressed = down
	var bit := 1 << (button - 1)
	_button_mask = _button_mask | bit if down else _button_mask & ~bit
	_send_mouse(event)


func _turn(notches: float, forwards: int, backwards: int):
	for _notch in int(abs(notches)):
		for down in [true, false]:
			_click(forwards if notches > 0 else backwards, down)


func _touch(change: Dictionary):
	var at := _in_window(Vector2(change.x, change.y))
	var event
	if change.type == "drag":
		event = InputEventScreenDrag.new()
		event.relative = at - _fingers[change.finger]
	else:
		event = InputEventScreenTouch.new()
		event.pressed = change.down
		event.set("double_tap", change.down and _doubles(0, at)) # Only later versions have it.
	event.index = int(change.finger)
	event.position = at
	_fingers[change.finger] = at
	_send(event)


func _pad_button(pad: int, name: String, down: bool):
	var event := InputEventJoypadButton.new()
	event.device = pad
	event.button_index = _Devices.PAD_BUTTONS.find(name)
	event.pressed = down
	event.pressure = float(down)
	_send(event)


func _pad_axis(pad: int, name: String, value: float):
	var event := InputEventJoypadMotion.new()
	event.device = pad
	event.axis = _Devices.PAD_AXES[name]
	event.axis_value = value
	_send(event)
	var button: int = _Devices.PAD_BUTTONS.find(name)
	if button >= 0 and Input.is_joy_button_pressed(pad, button) != (value > 0.5):
		_pad_button(pad, name, value > 0.5)


func _send_mouse(event: InputEventMouse):
	event.position = _pointer
	event.global_position = _pointer
	event.button_mask = _button_mask
	_send(event)


# The control alone is told, so that focus, hover and layout play no part.
func _activate(id: String):
	var parts := id.split(_Items.SEPARATOR)
	var control := _root.get_node_or_null(parts[0]) as Control
	if control is BaseButton:
		_press(control)
	elif control != null:
		_Items.activate(control, int(parts[1]))


func _press(button: BaseButton):
	if not _Items.overrides_gui_input(button):
		for down in [true, false]:
			if is_instance_valid(button) and button.is_inside_tree():
				button.call("_gui_input", _action("ui_accept", down))
		return
	button.emit_signal("button_down")
	if button.toggle_mode:
		# A click cannot release the pressed button of a group.
		button.pressed = button.group != null or not button.pressed
	if button.has_method("_pressed"):
		button.call("_pressed")
	button.emit_signal("pressed")
	button.emit_signal("button_up")
