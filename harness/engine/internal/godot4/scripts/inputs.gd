## Turns tickshot's input into the events that a player's devices would send,
## and keeps the display's own events from the game.
extends RefCounted

const _Clock = preload("clock.gd")
const _Controls = preload("controls.gd")
const _Devices = preload("devices.gd")
const _Keys = preload("keys.gd")
const _Machine = preload("machine.gd")

const BUTTONS := {
	"left": MOUSE_BUTTON_LEFT, "right": MOUSE_BUTTON_RIGHT, "middle": MOUSE_BUTTON_MIDDLE,
	"back": MOUSE_BUTTON_XBUTTON1, "forward": MOUSE_BUTTON_XBUTTON2,
}
## The values of KeyLocation, which came with 4.3.
const LEFT_HAND := 1
const RIGHT_HAND := 2
const TYPED_KEYS := {"\n": KEY_ENTER, "\t": KEY_TAB, "\b": KEY_BACKSPACE}
## A second press is a double one within this many seconds and pixels, as Godot has it on X11.
const DOUBLE_SECONDS := 0.4
const DOUBLE_PIXELS := 5.0

var _root: Window
var _on_tick: Callable
## Waits among the buffered events, to tell when the engine reads them.
var _marker: InputEvent
## Whether events that come now are the display's.
var _from_display := false
## Whether the event that comes now is only for Input, and not for the tree.
var _quiet := false
## In the window's pixels.
var _pointer := Vector2.ZERO
var _button_mask := 0
## The names of the keys and of the actions that are down.
var _keys := {}
var _actions := {}
## Where each finger that is down is, in the window's pixels.
var _fingers := {}
## The press that the next may double: its button, its place and its frame.
var _single := {}


## on_tick is called before each frame, where the engine reads its input.
func _init(root: Window, on_tick: Callable) -> void:
	_root = root
	_on_tick = on_tick
	root.tree_entered.connect(_take_over)


func await_next_tick() -> void:
	_marker = InputEventShortcut.new()
	var accumulates := Input.use_accumulated_input
	Input.use_accumulated_input = true
	Input.parse_input_event(_marker)
	Input.use_accumulated_input = accumulates


func deliver(events: Array) -> void:
	_Machine.mouse_velocity = Vector2.ZERO
	for event: Dictionary in events:
		match event.type:
			"action":
				_action(event.name, event.down, event.get("value", 1.0))
			"key":
				_keys[event.name] = event.down
				_key(_Keys.code_of(event.name), 0, event.down, _Keys.RIGHT_HAND.has(event.name))
			"text":
				_type(event.text)
			"pointer":
				var to := _in_window(event)
				DisplayServer.warp_mouse(to.round()) # get_mouse_position asks the display.
				var moved := to - _pointer
				_pointer = to
				_move(moved, moved)
			"motion":
				_move(_root.get_final_transform().basis_xform(Vector2(event.x, event.y)), Vector2(event.x, event.y))
			"button":
				var button: MouseButton = BUTTONS[event.get("button", "left")]
				_click(button, event.down, event.down and _doubles(button, _pointer))
			"wheel":
				_roll(event.get("y", 0), MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN)
				_roll(event.get("x", 0), MOUSE_BUTTON_WHEEL_RIGHT, MOUSE_BUTTON_WHEEL_LEFT)
			"touch", "drag":
				_touch(event)
			"plug":
				_Devices.pads.append(int(event.pad))
				Input.joy_connection_changed.emit(int(event.pad), true)
			"padbutton":
				_send(_filled(InputEventJoypadButton.new(), {"device": int(event.pad), "button_index": _Keys.PAD_BUTTONS[event.name], "pressed": event.down}))
			"padaxis":
				_send(_filled(InputEventJoypadMotion.new(), {"device": int(event.pad), "axis": _Keys.PAD_AXES[event.name], "axis_value": event.value}))
			"activate":
				_Controls.activate(_root, event.id)


func _take_over() -> void:
	DisplayServer.window_set_input_event_callback(_receive)
	DisplayServer.window_set_window_event_callback(func(_event: int) -> void: pass)
	await_next_tick()


# The game's own events were buffered before the marker, and the display's after it.
func _receive(event: InputEvent) -> void:
	if event == _marker:
		_from_display = true
		Input.flush_buffered_events()
		_from_display = false
		_on_tick.call()
	elif not _quiet and (not _from_display or event is InputEventAction):
		_root.window_input.emit(event)
		_root.push_input(event)


# A property that this version of Godot lacks is left out.
func _filled(event: InputEvent, values: Dictionary) -> InputEvent:
	for property: String in values:
		event.set(property, values[property])
	return event


func _in_window(event: Dictionary) -> Vector2:
	return _root.get_final_transform() * Vector2(event.x, event.y)


func _is_held(modifier: String) -> bool:
	return _keys.get(modifier, false) or _keys.get("right" + modifier, false)


func _send(event: InputEvent) -> void:
	if event is InputEventWithModifiers:
		event.shift_pressed = _is_held("shift")
		event.ctrl_pressed = _is_held("control")
		event.alt_pressed = _is_held("alt")
		event.meta_pressed = _is_held("meta")
	Input.parse_input_event(event)
	Input.flush_buffered_events()


# A change of strength is no new press.
func _action(name: String, down: bool, strength: float) -> void:
	_quiet = down and _actions.get(name, false)
	_actions[name] = down
	_send(_filled(InputEventAction.new(), {"action": name, "pressed": down, "strength": strength}))
	_quiet = false


func _key(code: Key, unicode: int, down: bool, right_hand := false) -> void:
	_send(_filled(InputEventKey.new(), {
		"keycode": code, "physical_keycode": code, "key_label": code, "unicode": unicode, "pressed": down,
		"location": RIGHT_HAND if right_hand else LEFT_HAND if code in _Keys.RIGHT_HAND.values() else 0,
	}))


# A letter has no key of its own, so that typing "w" does not also walk.
func _type(text: String) -> void:
	for letter in text:
		var code: Key = TYPED_KEYS.get(letter, KEY_NONE)
		for down: bool in [true, false]:
			_key(code, letter.unicode_at(0) if code == KEY_NONE else 0, down)


func _move(in_window: Vector2, on_screen: Vector2) -> void:
	_Machine.mouse_velocity = in_window * _Clock.rate
	_send_mouse(_filled(InputEventMouseMotion.new(), _travel(in_window, on_screen)))


func _travel(in_window: Vector2, on_screen: Vector2) -> Dictionary:
	return {"relative": in_window, "velocity": in_window * _Clock.rate, "screen_relative": on_screen, "screen_velocity": on_screen * _Clock.rate}


# Notes a press. A finger's has no button.
func _doubles(button: MouseButton, at: Vector2) -> bool:
	var frame := Engine.get_process_frames()
	var doubles: bool = _single.get("button") == button and frame - _single.frame < DOUBLE_SECONDS * _Clock.rate and at.distance_to(_single.at) < DOUBLE_PIXELS
	_single = {} if doubles else {"button": button, "at": at, "frame": frame}
	return doubles


func _click(button: MouseButton, down: bool, double := false) -> void:
	var bit := 1 << (button - 1)
	_button_mask = _button_mask | bit if down else _button_mask & ~bit
	_send_mouse(_filled(InputEventMouseButton.new(), {"button_index": button, "pressed": down, "double_click": double}))


func _roll(notches: int, forwards: MouseButton, backwards: MouseButton) -> void:
	for i in absi(notches):
		for down: bool in [true, false]:
			_click(forwards if notches > 0 else backwards, down)


# Input makes the mouse's events of the first finger's, if the project asks for that.
func _touch(event: Dictionary) -> void:
	var finger := int(event.finger)
	var at := _in_window(event)
	var touch: InputEvent
	if event.type == "drag":
		touch = _filled(InputEventScreenDrag.new(), _travel(at - _fingers[finger], at - _fingers[finger]))
	else:
		touch = _filled(InputEventScreenTouch.new(), {"pressed": event.down, "double_tap": event.down and _doubles(MOUSE_BUTTON_NONE, at)})
	_fingers[finger] = at
	if finger == 0:
		_pointer = at
		DisplayServer.warp_mouse(at.round())
	_send(_filled(touch, {"index": finger, "position": at}))


func _send_mouse(event: InputEventMouse) -> void:
	event.position = _root.size / 2.0 if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED else _pointer
	event.global_position = event.position
	event.button_mask = _button_mask
	_send(event)
