extends Control


func _ready():
	theme = Look.theme
	$Menu/Play.grab_focus()


func tickshot_screen():
	return "title"


func _play():
	get_tree().change_scene("res://hollow.tscn")


func _quit():
	get_tree().quit()
