# One night in the hollow: the ledges, the glowworms, the crates and the clock.
extends Node2D

const Backdrop = preload("res://backdrop.gd")
const Crate = preload("res://crate.gd")
const Sparks = preload("res://sparks.gd")
const SPRITES = preload("res://art/sprites.png")

const NIGHT_TICKS = 90 * 60
const LEDGES = [Rect2(136, 256, 112, 14), Rect2(272, 196, 96, 14), Rect2(392, 256, 112, 14)]
const BOUNDS = [Rect2(0, 320, 640, 80), Rect2(-40, -200, 40, 600), Rect2(640, -200, 40, 600)]
const PERCHES = [
	Vector2(200, 298), Vector2(192, 232), Vector2(320, 172), Vector2(448, 232),
	Vector2(400, 298), Vector2(70, 250), Vector2(570, 230), Vector2(300, 298),
]

var score := 0
var ticks_left := NIGHT_TICKS
var _free_perches := PERCHES.duplicate()


func _ready():
	randomize()
	for rect in BOUNDS + LEDGES:
		var wall := StaticBody2D.new()
		wall.position = rect.position + rect.size / 2
		_add_shape(wall, rect.size).one_way_collision = rect in LEDGES
		if rect == BOUNDS[0]:
			wall.collision_layer |= Crate.GROUND
		add_child(wall)
	for at in [Vector2(500, 300), Vector2(532, 280), Vector2(590, 260)]:
		var crate := Crate.new($player)
		_add_shape(crate, Vector2(24, 24))
		_add_thing(crate, "crates", 5, at)
	for _i in 4:
		_add_glowworm(0)


func _physics_process(_delta):
	if ticks_left == 0:
		return
	ticks_left -= 1
	for worm in get_tree().get_nodes_in_group("glowworms"):
		worm.get_node("Sprite").frame = 3 + ticks_left / 12 % 2
	$player.set_physics_process(ticks_left > 0)
	$Overlay/hud.show_night(score, ticks_left)


func _draw():
	for rect in LEDGES:
		Backdrop.ledge(self, rect)


func tickshot_state():
	return {"score": score, "ticks_left": ticks_left, "free_perches": _free_perches}


func tickshot_screen():
	return "play" if ticks_left > 0 else "dawn"


func _add_glowworm(perch: int):
	var worm := Area2D.new()
	_add_shape(worm, Vector2(16, 16))
	worm.connect("body_entered", self, "_touched", [worm], CONNECT_DEFERRED)
	_add_thing(worm, "glowworms", 3, _free_perches[perch])
	_free_perches.remove(perch)


func _touched(body: Node, worm: Area2D):
	if body != $player:
		return
	score += 1
	add_child(Sparks.new(worm.position))
	_add_glowworm(randi() % _free_perches.size())
	_free_perches.append(worm.position)
	worm.queue_free()


func _add_shape(body: CollisionObject2D, size: Vector2) -> CollisionShape2D:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.extents = size / 2
	body.add_child(shape)
	return shape


func _add_thing(thing: Node2D, group: String, frame: int, at: Vector2):
	var sprite := Sprite.new()
	sprite.name = "Sprite"
	sprite.texture = SPRITES
	sprite.hframes = 6
	sprite.frame = frame
	sprite.scale = Vector2(2, 2)
	thing.add_child(sprite)
	thing.position = at
	thing.add_to_group(group)
	add_child(thing, true)


func _again():
	get_tree().reload_current_scene()
