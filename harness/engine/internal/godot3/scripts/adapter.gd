# The autoload that answers tickshot's requests. The game stands still while it
# waits for one, because it waits within the main loop, at the end of a tick.
extends Node

const Link = preload("link.gd")
const Inputs = preload("inputs.gd")
const Screen = preload("screen.gd")
const Hooks = preload("hooks.gd")
const Survey = preload("survey.gd")

# What a request leaves the adapter to do.
enum Next { LISTEN, PLAY, STOP }

var _seed := 0
var _seeds := RandomNumberGenerator.new()
# The game's random numbers go on from this in the next tick. See _begin_tick.
var _carry := 0
# The tick that loads the game comes before hello, and is not counted.
var _tick := -1
var _goal := 0

var _tree: SceneTree
var _link := Link.new()
var _inputs: Inputs
var _screen: Screen
var _hooks: Hooks
var _survey: Survey


func _init():
	# Digit by digit it wraps round, where int() would make every seed from 2^63 the same.
	for digit in OS.get_environment("TICKSHOT_SEED"):
		_seed = _seed * 10 + int(digit)
	_seeds.seed = ~_seed
	seed(_seed)


# The game's calls of randomize come here.
func next_seed() -> int:
	return _seeds.randi()


func _notification(what):
	if what == NOTIFICATION_PARENTED:
		_inputs = Inputs.new(get_parent())
		# Out of the tree, the game cannot pause, free or miscount this node.
		get_parent().remove_child(self)
		call_deferred("_start")


func _start():
	_tree = Engine.get_main_loop()
	_inputs.start()
	_screen = Screen.new(_tree, _seed)
	_hooks = Hooks.new(_tree)
	_tree.connect("physics_frame", _inputs, "begin_tick")
	_await_end_of_tick()


# A timer fires after _process, and a call that it defers after the game's own
# timers, too. One that is already late fires even when time_scale is 0.
func _await_end_of_tick():
	_tree.create_timer(-1).connect("timeout", self, "_end_tick", [], CONNECT_DEFERRED)


func _end_tick():
	_tick += 1
	_hooks.call_all("tickshot_ticked")
	_carry = randi()
	if _tick < _goal:
		_begin_tick([])
	else:
		call_deferred("_reach_goal")


# Drawing particles takes from the game's generator, whose state cannot be read
# and put back. So each tick seeds it from the last, whether or not it was drawn.
func _begin_tick(events: Array):
	seed(_carry ^ (_tick << 32))
	_inputs.deliver(events)
	_await_end_of_tick()


func _reach_goal():
	if _tick > 0:
		_link.send({"tick": _tick})
	elif not _greet():
		_tree.quit()
		return
	_listen()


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
		"can": ["keys", "pointer", "typing", "texts", "subjects", "controls"],
	}
	if ProjectSettings.get_setting("tickshot/has_state") or _hooks.has_state():
		hello.can.append("state")
	else:
		hello.cannot = {"state": "give a node a method tickshot_state() that returns a Dictionary"}
	var rate := OS.get_environment("TICKSHOT_RATE")
	if rate != "" and int(rate) != hello.rate:
		hello.error = "rate in tickshot.toml is %s, but the project's physics_fps is %d: remove rate" % [rate, hello.rate]
	_link.send(hello)
	return true


func _listen():
	var next: int = Next.LISTEN
	while next == Next.LISTEN:
		next = _answer(_link.receive())
	if next == Next.STOP:
		_tree.root.propagate_notification(NOTIFICATION_WM_QUIT_REQUEST)
		_tree.quit()


func _answer(request: Dictionary) -> int:
	match request.get("do", "quit"):
		"step":
			_goal = _tick + int(request.ticks)
			_screen.recover()
			if _goal > _tick:
				_begin_tick(request.get("input", []))
				return Next.PLAY
			_inputs.deliver(request.get("input", []))
			_link.send({"tick": _tick})
		"draw":
			_screen.draw(_tick)
			_link.send({})
		"shot":
			_hooks.call_all("tickshot_settle")
			call_deferred("_shoot", 2)
			return Next.PLAY
		"frame":
			_send_frame(request.get("without", ""))
		"state":
			_link.send(_hooks.state())
		"controls":
			_link.send({"controls": Survey.new(_tree, _screen.placing()).controls})
		"quit":
			return Next.STOP
		var other:
			_link.send({"error": "unknown request \"%s\"" % other})
	return Next.LISTEN


# What the game changed as it settled is laid out, and then redrawn, by deferred
# calls, so this goes to the back of their queue a few times first.
func _shoot(turns: int):
	if turns > 0:
		call_deferred("_shoot", turns - 1)
		return
	_tree.root.propagate_call("force_update_transform")
	_screen.shoot(_tick)
	_survey = Survey.new(_tree, _screen.placing())
	_link.send({"texts": _survey.texts, "subjects": _survey.subjects.keys(), "controls": _survey.controls})
	_listen()


func _send_frame(without: String):
	if _survey == null:
		_link.send({"error": "there is no frame before a shot"})
	elif without != "" and not _survey.subjects.has(without):
		_link.send({"error": "no node or group is called \"%s\"" % without})
	else:
		var image := _screen.capture(_survey.subjects.get(without, []))
		var pixels := image.get_data()
		_link.send({"width": image.get_width(), "height": image.get_height(), "flip": true, "bytes": pixels.size()}, pixels)
