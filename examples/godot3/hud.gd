extends Control

var _score := 0


func _ready():
	theme = Look.theme


func show_night(score: int, ticks_left: int):
	if score != _score:
		_score = score
		$Score.modulate = Color("d9ff8c")
	$Score.text = "Glowworms %d" % score
	$Clock.text = "Dawn in %d" % ceil(ticks_left / 60.0)
	if ticks_left == 0:
		$Clock.text = "Dawn!"
		$Again.show()
		$Again.grab_focus()


func _process(delta):
	$Score.modulate = $Score.modulate.linear_interpolate(Color.white, 3 * delta)
