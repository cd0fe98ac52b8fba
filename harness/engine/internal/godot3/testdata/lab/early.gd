extends Node

var roll := randi()


func tickshot_state():
	return {"roll": roll}
