## The autoload that answers tickshot's requests. The engine runs its own loop, one
## frame for each tick, and this waits within it: before a tick's drawing or after it.
extends Node

# In a type hint a game's class_name would beat these, so every name of a class here begins with _.
# The game's scripts are rewritten to reach these through the autoload.
const _Chance = preload("chance.gd")
const _Clock = preload("clock.gd")
const _Devices = preload("devices.gd")
const _Frames = preload("frames.gd")
const _GameMutex = preload("mutex.gd")
const _GameSemaphore = preload("semaphore.gd")
const _GameThread = preload("thread.gd")
const _Machine = preload("machine.gd")
const _Pool = preload("pool.gd")
const _Scheduler = preload("scheduler.gd")
const _Textures = preload("textures.gd")
const _Workers = preload("workers.gd")

const _Fields = preload("fields.gd")
const _Hooks = preload("hooks.gd")
const _Inputs = preload("inputs.gd")
const _Keys = preload("keys.gd")
const _Link = preload("link.gd")
const _Owners = preload("owners.gd")
const _Picture = preload("picture.gd")
const _Sound = preload("sound.gd")
const _Survey = preload("survey.gd")

## How often a call goes to the back of the queue of deferred calls, for the game's own to finish.
const QUEUE_ROUNDS := 16

enum Phase { UPDATING, PENDING, DRAWING, DRAWN }

var _tree := Engine.get_main_loop() as SceneTree
var _link := _Link.new()
var _fields := _Fields.new(_tree)
var _frames: _Frames
var _hooks: _Hooks
var _inputs: _Inputs
var _picture: _Picture
var _sound: _Sound
var _bakes: bool = ProjectSettings.get_setting("tickshot/bakes")

var _phase := Phase.UPDATING
## The tick that loads the game comes before hello, and is not counted.
var _tick := -1
var _goal := 0
var _events: Array = []
var _quitting := false
## The shot or draw that the frame in progress will answer.
var _request := {}
## What the tick's frame showed, if it was drawn at full size.
var _survey: _Survey
var _shown := {}
var _image: Image


func _init() -> void:
	_Chance.start(OS.get_environment("TICKSHOT_SEED"))
	_Clock.start(ProjectSettings.get_setting("tickshot/rate"), _Chance.run_seed)
	_Machine.start()
	_picture = _Picture.new(_tree.root)
	var window := DisplayServer.window_get_size() # The root does not have it yet.
	_Devices.start(_picture.window_to_frame(window).affine_inverse(), window)
	_frames = _Frames.new(_tree, _picture)
	_frames.needs_full_frames.connect(_ask_for_full_frames)
	_hooks = _Hooks.new(_tree)
	_sound = _Sound.new(_tree)
	_inputs = _Inputs.new(_tree.root, _begin_tick)
	RenderingServer.frame_pre_draw.connect(_before_drawing)
	RenderingServer.frame_post_draw.connect(_after_drawing)
	_tree.root.child_order_changed.connect(_leave_root, CONNECT_ONE_SHOT)
	_tree.root.tree_exited.connect(func() -> void: _Clock.stop())
	_tree.root.tree_exited.connect(_link.close)


# Out of the tree, the game cannot pause, free or miscount this node.
func _leave_root() -> void:
	get_parent().remove_child(self)


# Called where the engine reads its input, between two frames.
func _begin_tick() -> void:
	if _quitting:
		_close()
		return
	_tick += 1
	_link.note_progress()
	Engine.print_error_messages = true # The log is how tickshot hears of an error.
	_link.drawing = false
	_phase = Phase.UPDATING
	_survey = null
	_Clock.begin_tick(_tick)
	_Scheduler.begin_tick()
	_sound.begin_tick(_tick)
	if _tick == 0:
		for pad in _Devices.pads:
			Input.joy_connection_changed.emit(pad, true)
	_inputs.deliver(_events)
	_events = []
	# Timers fire after _process, and what they defer runs just before the drawing.
	_tree.create_timer(0.0, true, false, true).timeout.connect(_end_tick, CONNECT_DEFERRED)


# The engine begins one more frame before it exits, in which the game must not move.
func _close() -> void:
	_tree.root.propagate_notification(NOTIFICATION_WM_CLOSE_REQUEST)
	_tree.root.close_requested.emit()
	_tree.paused = true
	_tree.quit()


func _end_tick() -> void:
	_hooks.call_all(&"tickshot_ticked")
	if _tick < _goal:
		_release_frame()
	else:
		_when_idle(_reach_goal)


func _when_idle(then: Callable, rounds := QUEUE_ROUNDS) -> void:
	if rounds > 0:
		_when_idle.call_deferred(then, rounds - 1)
	else:
		then.call()


func _reach_goal() -> void:
	_phase = Phase.PENDING
	if _tick > 0:
		_link.send({"tick": _tick})
	else:
		_link.open(OS.get_environment("TICKSHOT_PORT").to_int(), _hello())
	_listen()
	if _request.is_empty():
		_release_frame()
	else:
		_when_idle(_release_frame) # What the game changed as it settled is laid out by deferred calls.


func _release_frame() -> void:
	_phase = Phase.DRAWING
	_frames.insist()
	if _bakes: # The navigation server looks for finished meshes next.
		_Workers.finish()


func _before_drawing() -> void:
	if _phase != Phase.DRAWING:
		return # The game, or a frame without a subject, has forced this one.
	_link.drawing = true
	_Textures.before_drawing()
	_frames.prepare(not _request.is_empty(), _request.get("do") == "draw", _tick + 1 >= _goal)
	if not _request.is_empty():
		_picture.before_drawing()
	if _request.has("without"):
		_picture.set_shown(_look().layout.subjects.get(_request.without, []), false)


func _after_drawing() -> void:
	if _phase != Phase.DRAWING:
		return
	_phase = Phase.DRAWN
	_frames.finish()
	_link.drawing = false
	_Textures.after_drawing()
	if not _request.is_empty():
		_link.send(_shot() if _request.do == "shot" else {})
		_request = {}
		_listen()
	_link.drawing = true # The renderer may only get to the frame when the engine reads the movie's.
	_inputs.await_next_tick()


# tickshot ends this process, and plays the run again in another.
func _ask_for_full_frames() -> void:
	if not _quitting:
		_link.send({"full": true})
		_link.receive()


## The game's calls of get_texture pass their object here.
func note_texture_of(object: Variant) -> bool:
	if is_same(object, _tree.root):
		_frames.remember()
	return true


## Stands for RenderingServer's.
func viewport_get_texture(viewport: RID) -> RID:
	if viewport == _tree.root.get_viewport_rid():
		_frames.remember()
	return RenderingServer.viewport_get_texture(viewport)


## Stands for RenderingServer's.
func viewport_set_clear_mode(viewport: RID, mode: RenderingServer.ViewportClearMode) -> void:
	if viewport == _tree.root.get_viewport_rid() and mode != RenderingServer.VIEWPORT_CLEAR_ALWAYS:
		_frames.remember()
	RenderingServer.viewport_set_clear_mode(viewport, mode)


func _hello() -> Dictionary:
	var version := Engine.get_version_info()
	var hello := {
		"protocol": 1,
		"token": OS.get_environment("TICKSHOT_TOKEN"),
		"engine": "Godot %d.%d.%d" % [version.major, version.minor, version.patch],
		"renderer": "%s, %s" % [RenderingServer.get_video_adapter_name(), _Frames.method()],
		"driver": RenderingServer.get_video_adapter_api_version(),
		"rate": _Clock.rate,
		"actions": InputMap.get_actions(),
		"keys": _Keys.bindings(),
		"verbs": Array(_hooks.verbs).map(func(verb: String) -> Dictionary: return {"name": verb, "usage": verb + " ..."}),
		"can": [
			"frames", "keys", "allkeys", "pointer", "buttons", "wheel", "motion", "touch", "gamepads", "strength", "typing", "phone",
			"texts", "colors", "subjects", "controls", "owners", "lookup", "children", "saves",
		],
	}
	if not ProjectSettings.get_setting("tickshot/settles"): # A shot would call that hook first.
		hello.can.append("peek")
	if ProjectSettings.get_setting("tickshot/has_state") or _hooks.has_state():
		hello.can.append("state")
	else:
		hello.cannot = {"state": "give a node a method tickshot_state() that returns a Dictionary"}
	return hello


# Answers requests until one needs the engine's loop to go on.
func _listen() -> void:
	while true:
		var request := _link.receive()
		match request.get("do", "quit"):
			"step":
				_goal = _tick + int(request.get("ticks", 0))
				_events.append_array(request.get("input", []))
				if _goal > _tick:
					return
				_link.send({"tick": _tick})
			"shot", "draw":
				if _phase == Phase.PENDING:
					_request = request
					if request.do == "shot":
						_hooks.settle()
					return
				_link.send(_shot() if request.do == "shot" else {})
			"frame":
				_send_frame(request.get("without", ""))
			"state":
				_link.send(_hooks.state())
			"controls":
				_link.send({"controls": _look().controls()})
			"texts":
				_link.send({"texts": _look().texts()})
			"owners":
				var box: Array = request.box
				_link.send({"owners": _Owners.new(_tree.root, _look(), Rect2(box[0], box[1], box[2], box[3])).owners})
			"lookup":
				_link.send(_fields.lookup(request.get("path", "")))
			"children":
				_link.send(_fields.children(request.get("path", "")))
			"verb":
				_link.send(_hooks.play_verb(request.name, request.get("args", []), request.get("played", 0)))
			"save":
				_link.send(_hooks.save_game())
			"load":
				_link.send(_hooks.load_game(request.get("data", "")))
			"quit":
				_quitting = true
				return
			var other:
				_link.send({"error": 'unknown request "%s"' % other})


func _look() -> _Survey:
	return _Survey.new(_tree, _picture)


func _shot() -> Dictionary:
	if _survey == null:
		_survey = _look()
		var units := _picture.units()
		_shown = _survey.reply()
		_shown.units = [units.position.x, units.position.y, units.size.x, units.size.y]
		_shown.captured = Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
		_link.drawing = true # A software renderer may only now get to it.
		_image = _picture.read()
		_link.drawing = false
	return _shown


func _send_frame(without: String) -> void:
	if _survey == null:
		_link.send({"error": "there is no frame before a shot"})
	elif without == "":
		_link.send_image(_image)
	elif not _survey.layout.subjects.has(without):
		_link.send({"error": 'no node or group is called "%s"' % without})
	elif _frames.can_draw_again():
		_link.send_image(_picture.draw_without(_survey.layout.subjects[without]))
	else:
		_link.send({"replay": true})
