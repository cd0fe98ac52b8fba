# A button whose script hides the engine's _gui_input.
extends Button

var calls := 0


func _gui_input(_event):
	pass


func _pressed():
	calls += 1
