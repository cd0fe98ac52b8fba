# Particles move only in frames that show them, and take their seeds from the game's generator.
extends Node2D

var tick := 0


func _ready():
	_emitter("trail", Vector2(10, 20), 0)
	_emitter("spray", Vector2(10, 50), 150)
	# Its rectangle touches the edge of the screen exactly, on its way in.
	_emitter("latecomer", Vector2(200, 80), 40).visibility_rect = Rect2(-10, -10, 20, 20)
	# A small frame leaves out the boxes, but not the one that holds an emitter.
	var layer := CanvasLayer.new()
	add_child(layer)
	_box(self, Vector2(140, 4))
	_box(layer, Vector2(120, 4))
	var held := _emitter("held", Vector2(4, 4), 60)
	remove_child(held)
	_box(layer, Vector2(90, 4)).add_child(held)


func _physics_process(_delta):
	tick += 1
	$trail.position.x += 3
	$latecomer.position.x -= 3
	if tick == 20:
		var burst := _emitter("burst", Vector2(80, 90), 90)
		burst.one_shot = true
		burst.explosiveness = 1
		Engine.time_scale = 0.5
	update()


func _draw():
	draw_rect(Rect2(randi() % 150, 112, 8, 8), Color.red)


func _box(parent: Node, at: Vector2) -> ColorRect:
	var box := ColorRect.new()
	box.rect_position = at
	box.rect_size = Vector2(8, 8)
	box.color = Color.green
	parent.add_child(box)
	return box


func _emitter(called: String, at: Vector2, speed: float) -> Particles2D:
	var emitter := Particles2D.new()
	emitter.name = called
	emitter.position = at
	emitter.lifetime = 0.4
	emitter.local_coords = false
	emitter.process_material = ParticlesMaterial.new()
	emitter.process_material.gravity = Vector3()
	emitter.process_material.flag_disable_z = true
	emitter.process_material.scale = 3
	emitter.process_material.initial_velocity = speed
	add_child(emitter)
	return emitter
