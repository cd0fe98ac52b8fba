# The autoload that answers tickshot's requests. The engine's own loop plays and
# draws every tick. The game stands still while the adapter waits for a request,
# because it waits within that loop: just before a frame is drawn, or just after.
#
# The names of the adapter's types begin with an underscore, because a game's
# class_name or autoload of the same name would win.
extends Node

const _Clock = preload("clock.gd")
const _Devices = preload("devices.gd")
const _EngineThreads = preload("engine_threads.gd")
const _Fields = preload("fields.gd")
const _History = preload("history.gd")
const _Hooks = preload("hooks.gd")
const _Inputs = preload("inputs.gd")
const _Link = preload("link.gd")
const _Owners = preload("owners.gd")
const _Phone = preload("phone.gd")
const _Resources = preload("resources.gd")
const _Screen = preload("screen.gd")
const _Singletons = preload("singletons.gd")
const _Sounds = preload("sounds.gd")
const _Survey = preload("survey.gd")
const _Threads = preload("threads.gd")
const _Watchdog = preload("watchdog.gd")

enum _Phase {
	UPDATING,
	# The tick's update is over, and its frame is still to be drawn.
	PENDING,
	DRAWN,
}

# How often the adapter goes to the back of the queue of deferred calls, so that
# layout, which takes a few such calls, is done before it.
const DEFERRALS = 4
const NEVER = 1 << 62
const ABILITIES = [
	"frames", "keys", "allkeys", "pointer", "buttons", "wheel", "motion", "touch", "gamepads", "strength", "phone", "typing",
	"texts", "colors", "subjects", "controls", "owners", "lookup", "children", "saves",
]


# Signals reach objects in the order of their creation, so a new one of these comes last.
class _LastReceiver:
	signal received

	func receive():
		emit_signal("received")


# The stand-ins, and the game's rewritten scripts, use these.
var threads: _Threads
var sounds: _Sounds
var resources: _Resources

var _seeds := RandomNumberGenerator.new()
# The tick that loads the game comes before hello, and is not counted.
var _tick := -1
var _goal := 0
# The input for the next tick.
var _events := []
var _phase: int = _Phase.UPDATING
# The shot or draw that the pending frame is for, if any.
var _request := {}
# What this tick's shot found, once there has been one.
var _survey: _Survey
var _listening := false
# Whether the game has wanted the pixels of a frame that was not drawn in full.
var _missed := false
var _last_receiver: _LastReceiver

# Godot's OS without the stand-in.
var _real_os: Object = ClassDB.instance("_OS")
var _tree: SceneTree
var _clock: _Clock
var _engine_threads := _EngineThreads.new(_real_os)
var _hooks: _Hooks
var _inputs := _Inputs.new()
var _link := _Link.new(_real_os)
var _phone := _Phone.new()
var _screen: _Screen
var _singletons: _Singletons
var _watchdog: _Watchdog


# This runs before any of the game's scripts.
func _init():
	var run_seed := 0
	# Digit by digit it wraps round, where int() would make every seed from 2^63 the same.
	for digit in OS.get_environment("TICKSHOT_SEED"):
		run_seed = run_seed * 10 + int(digit)
	_seeds.seed = ~run_seed
	seed(run_seed)
	_clock = _Clock.new(_real_os, run_seed)
	threads = _Threads.new(_real_os, _clock, _engine_threads)
	sounds = _Sounds.new(_clock.rate)
	resources = _Resources.new(_clock)
	_watchdog = _Watchdog.new(_real_os, threads, _link)
	_singletons = _Singletons.new(_clock, threads, _phone)
	VisualServer.connect("frame_pre_draw", self, "_before_frame")
	VisualServer.connect("frame_post_draw", self, "_after_frame")


# The game's calls of randomize come here.
func next_seed() -> int:
	return _seeds.randi()


func _notification(what):
	if what == NOTIFICATION_PARENTED:
		var root := get_parent()
		root.connect("tree_entered", self, "_start", [root], CONNECT_ONESHOT)
		root.connect("tree_exited", self, "_stop")
		# Out of the tree, the game cannot pause, free or miscount this node.
		root.remove_child(self)


# None of the game's nodes has entered the tree yet.
func _start(root: Viewport):
	_tree = root.get_tree()
	_phone.start(_tree, _real_os)
	_inputs.start(root, _phone.distorts())
	_hooks = _Hooks.new(_tree)
	var history := _History.new(_tree)
	history.connect("missed", self, "_ask_for_full_frames")
	Performance.connect("tickshot_pixels_needed", history, "need_pixels")
	_screen = _Screen.new(_tree, history, _real_os, _phone.distorts())
	_screen.call_deferred("sharpen_fonts")
	_tree.connect("node_added", sounds, "adopt")
	_tree.connect("node_added", resources, "notice")
	_tree.connect("node_added", _engine_threads, "notice")
	_tree.connect("physics_frame", self, "_begin_physics")
	_tree.connect("idle_frame", self, "_begin_process")


func _stop():
	threads.run()
	_watchdog.stop()
	_singletons.restore()


func _begin_physics():
	_inputs.begin_tick()
	resources.adopt_new()


func _begin_process():
	resources.adopt_new()
	_engine_threads.wait()
	sounds.finish()
	# A timer fires after _process, and a call that it defers after the game's own
	# timers, too. One that is already late fires even when time_scale is 0.
	_tree.create_timer(-1).connect("timeout", self, "_end_update", [], CONNECT_DEFERRED)


func _end_update():
	_tick += 1
	_hooks.call_all("tickshot_ticked")
	resources.adopt_new()
	_engine_threads.wait()
	_when_settled("_updated")


# Calls a method once the game's deferred calls, and the textures that it has changed, are done.
func _when_settled(method: String, deferrals := DEFERRALS):
	if resources.generate():
		_real_os.delay_usec(1000)
		call_deferred("_when_settled", method)
	elif deferrals > 0:
		call_deferred("_when_settled", method, deferrals - 1)
	else:
		call(method)


func _updated():
	_phase = _Phase.PENDING
	if _tick >= _goal:
		if _tick > 0:
			_link.send({"tick": _tick})
			_listen()
		elif _greet():
			_listen()
		else:
			_quit()
	if _request.get("do") == "shot":
		_hooks.call_all("tickshot_settle")
		_when_settled("_settled")
	else:
		_await_frame()


func _settled():
	if _hooks.has("tickshot_settle"):
		_tree.root.propagate_call("force_update_transform")
	_await_frame()


# The engine draws next, unless the game or the window system has stopped it.
func _await_frame():
	OS.low_processor_usage_mode = false
	if not VisualServer.render_loop_enabled:
		_before_frame()
		_after_frame()
		_last_receiver.receive()
	elif not _real_os.can_draw():
		VisualServer.force_draw(false, _tree.root.get_process_delta_time())


func _before_frame():
	resources.adopt_new()
	_clock.tell_engine()
	# A frame that is not pending is one that the game itself has forced.
	_screen.prepare(_phase != _Phase.PENDING or not _request.empty())
	if _phase != _Phase.PENDING:
		return
	_watchdog.frames += 1
	_watchdog.drawing = true
	if _request.has("without"):
		_screen.hide(_Survey.new(_tree, _screen.placing()).subjects.get(_request.without, []))
	_last_receiver = _LastReceiver.new()
	_last_receiver.connect("received", self, "_begin_tick")
	VisualServer.connect("frame_post_draw", _last_receiver, "receive", [], CONNECT_ONESHOT)


# This comes before the game's own receivers, so the scene is still as it was drawn.
func _after_frame():
	_watchdog.drawing = false
	_screen.restore()
	if _phase == _Phase.PENDING:
		_phase = _Phase.DRAWN
	if _phase == _Phase.DRAWN and not _request.empty():
		var request := _request
		_request = {}
		if request.do == "shot":
			_send_shot()
		else:
			_link.send({})
		_listen()


func _begin_tick():
	if _phase != _Phase.DRAWN:
		return
	_phase = _Phase.UPDATING
	_survey = null
	_singletons.count_frame()
	Engine.set("print_error_messages", true) # The log is how tickshot hears of an error.
	_engine_threads.wait()
	_clock.begin_tick()
	sounds.advance()
	threads.begin_tick()
	_inputs.deliver(_events)
	_events = []


func _greet() -> bool:
	if not _link.open(int(OS.get_environment("TICKSHOT_PORT"))):
		return false
	var version := Engine.get_version_info()
	var hello := {
		"protocol": 1,
		"token": OS.get_environment("TICKSHOT_TOKEN"),
		"engine": "Godot %d.%d.%d" % [version.major, version.minor, version.patch],
		"renderer": "%s, %s" % [VisualServer.get_video_adapter_name(), OS.get_video_driver_name(OS.get_current_video_driver())],
		"rate": Engine.iterations_per_second,
		"actions": InputMap.get_actions(),
		"keys": _Devices.bindings(),
		"verbs": [],
		"can": ABILITIES.duplicate(),
	}
	for verb in _hooks.verbs:
		hello.verbs.append({"name": verb})
	if not ProjectSettings.get_setting("tickshot/settles"): # That hook may change a shot's texts.
		hello.can.append("peek")
	if ProjectSettings.get_setting("tickshot/has_state") or _hooks.has("tickshot_state") or _hooks.has("tickshot_screen"):
		hello.can.append("state")
	else:
		hello.cannot = {"state": "give a node a method tickshot_state() that returns a Dictionary"}
	var rate := OS.get_environment("TICKSHOT_RATE")
	if rate != "" and int(rate) != hello.rate:
		hello.error = "rate in tickshot.toml is %s, but the project's physics_fps is %d: remove rate" % [rate, hello.rate]
	_link.send(hello)
	return true


# Answers requests until one needs the engine to go on.
func _listen():
	_listening = true
	while _answer(_link.receive()):
		pass
	_listening = false


func _answer(request: Dictionary) -> bool:
	if _missed and request.get("do") in ["step", "draw", "shot"]:
		_link.send({"full": true})
		return true
	match request.get("do", "quit"):
		"step":
			_events += request.get("input", [])
			_goal = _tick + int(request.ticks)
			if _goal > _tick:
				return false
			_link.send({"tick": _tick})
		"draw", "shot":
			if _phase == _Phase.PENDING:
				_request = request
				return false
			if request.do == "draw":
				_link.send({})
			elif request.has("without") or _survey == null and _hooks.has("tickshot_settle"):
				_link.send({"replay": true})
			else:
				_send_shot()
		"frame":
			_send_frame(request.get("without", ""))
		"state":
			_link.send(_hooks.state())
		"controls":
			_link.send({"controls": _Survey.new(_tree, _screen.placing()).controls})
		"texts":
			_link.send({"texts": _Survey.new(_tree, _screen.placing()).texts})
		"owners":
			_link.send({"owners": _Owners.new(_survey, _tree.root, request.box).list(_screen.placing())})
		"lookup":
			_link.send(_Fields.new(_tree).lookup(request.path))
		"children":
			_link.send(_Fields.new(_tree).children(request.path))
		"verb":
			_link.send(_hooks.verb(request))
		"save":
			_link.send(_hooks.save())
		"load":
			_link.send(_hooks.restore(request.data))
		"quit":
			_quit()
			return false
		var other:
			_link.send({"error": "unknown request \"%s\"" % other})
	return true


# tickshot plays the run again, in another process, with every frame in full.
func _ask_for_full_frames():
	_missed = true
	if not _listening and _goal != NEVER:
		_link.send({"full": true})
		_listen()


func _quit():
	_goal = NEVER
	_tree.root.propagate_notification(NOTIFICATION_WM_QUIT_REQUEST)
	_tree.quit()


func _send_shot():
	if _survey == null:
		_survey = _Survey.new(_tree, _screen.placing())
	_link.send({
		"texts": _survey.texts, "panels": _survey.panels(), "subjects": _survey.subjects.keys(), "controls": _survey.controls,
		"units": _screen.units(), "captured": Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED,
	})


func _send_frame(without: String):
	if _survey == null:
		_link.send({"error": "there is no frame before a shot"})
		return
	if without != "" and not _survey.subjects.has(without):
		_link.send({"error": "no node or group is called \"%s\"" % without})
		return
	_watchdog.drawing = true # A software renderer may only now get to it.
	var image := _screen.picture() if without == "" else _screen.picture_without(_survey.subjects[without])
	_watchdog.drawing = false
	if image == null:
		_link.send({"replay": true})
		return
	var pixels := image.get_data()
	_link.send({"width": image.get_width(), "height": image.get_height(), "flip": true, "bytes": pixels.size()}, pixels)
