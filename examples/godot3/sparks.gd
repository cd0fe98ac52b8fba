# A burst of particles. They live on the GPU, and so advance only when they are drawn.
extends Particles2D


func _init(at: Vector2):
	name = "sparks"
	position = at
	z_index = 2
	amount = 48
	lifetime = 0.6
	one_shot = true
	explosiveness = 1.0
	process_material = preload("res://sparks.tres")


func _ready():
	get_tree().create_timer(lifetime).connect("timeout", self, "queue_free")
