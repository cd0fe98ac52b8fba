extends KinematicBody2D

const SPEED = 150.0
const JUMP = 390.0
const GRAVITY = 1000.0

var velocity := Vector2()
var jumps := 0


func _physics_process(delta):
	var way := Input.get_action_strength("right") - Input.get_action_strength("left")
	velocity.x = move_toward(velocity.x, way * SPEED, 1200 * delta)
	velocity.y += GRAVITY * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = -JUMP
		jumps += 1
	velocity = move_and_slide(velocity, Vector2.UP)
	if way != 0:
		$Sprite.flip_h = way < 0
	$Sprite.frame = 1 + int(position.x / 12) % 2 if way != 0 or not is_on_floor() else 0


func tickshot_state():
	return {"x": position.x, "y": position.y, "velocity": velocity, "grounded": is_on_floor(), "jumps": jumps}
