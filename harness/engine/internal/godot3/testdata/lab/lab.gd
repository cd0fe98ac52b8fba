# Counts all that reaches it.
extends Control

var seen := {"process": 0, "physics": 0, "released": 0, "events": 0, "ticked": 0, "kept": 0}
var tap := Vector2()
var roll := 0


func _ready():
	randomize()
	var english := Translation.new()
	english.add_message("GREETING", "Good morning")
	TranslationServer.add_translation(english)
	propagate_notification(NOTIFICATION_TRANSLATION_CHANGED)
	if File.new().file_exists("res://font.ttf"):
		theme = Theme.new()
		theme.default_font = DynamicFont.new()
		theme.default_font.font_data = load("res://font.ttf")
	$Name.grab_focus()


func _process(_delta):
	seen.process += int(Input.is_action_just_pressed("fire"))
	seen.released += int(Input.is_action_just_released("fire"))
	roll = randi()


func _physics_process(_delta):
	seen.physics += int(Input.is_action_just_pressed("fire"))


func _input(event):
	seen.events += int(event.is_action_pressed("fire"))
	if event is InputEventMouseButton:
		tap = event.position
	if event is InputEventKey and event.scancode == KEY_F12:
		get_tree().paused = true
		Engine.time_scale = 0


func _keep():
	seen.kept += 1
	var file := File.new()
	file.open("user://kept", File.WRITE)
	file.close()


func tickshot_ticked():
	seen.ticked += 1


func tickshot_settle():
	$status.text = "At rest"


func tickshot_state():
	return {
		"seen": seen, "tap": tap, "mouse": get_global_mouse_position(), "size": get_viewport_rect().size,
		"roll": roll, "name": $Name.text, "sound": $Sound.pressed, "word": ProjectSettings.get_setting("lab/word"),
		"saved": File.new().file_exists("user://kept"), "roots": get_tree().root.get_child_count(),
		"odd": [NAN, INF, "bell\a", null, 1.0 / 3, Transform(), PoolIntArray([1]), @"a/b"],
	}
