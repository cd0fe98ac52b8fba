## Finds the nodes that have a tickshot_ method, and calls them in the tree's order.
extends RefCounted

const _Names = preload("names.gd")

const METHODS: Array[StringName] = [&"tickshot_state", &"tickshot_screen", &"tickshot_ticked", &"tickshot_settle", &"tickshot_save", &"tickshot_load"]
const VERB := "tickshot_verb_"
const DEEPEST := 32
## The parts of Godot's own value types.
const PARTS := {
	TYPE_VECTOR2: ["x", "y"], TYPE_VECTOR2I: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"], TYPE_VECTOR3I: ["x", "y", "z"], TYPE_BASIS: ["x", "y", "z"],
	TYPE_VECTOR4: ["x", "y", "z", "w"], TYPE_VECTOR4I: ["x", "y", "z", "w"],
	TYPE_QUATERNION: ["x", "y", "z", "w"], TYPE_PROJECTION: ["x", "y", "z", "w"],
	TYPE_RECT2: ["position", "size"], TYPE_RECT2I: ["position", "size"], TYPE_AABB: ["position", "size"],
	TYPE_PLANE: ["x", "y", "z", "d"],
	TYPE_COLOR: ["r", "g", "b", "a"],
	TYPE_TRANSFORM2D: ["x", "y", "origin"],
	TYPE_TRANSFORM3D: ["basis", "origin"],
}

var verbs: PackedStringArray = ProjectSettings.get_setting("tickshot/verbs").split(" ", false)

var _tree: SceneTree
var _methods: Array = Array(METHODS) + Array(verbs).map(func(name: String) -> StringName: return VERB + name)
var _problem := ""


func _init(tree: SceneTree) -> void:
	_tree = tree
	tree.node_added.connect(_enrol)


func call_all(method: StringName) -> void:
	for node in _with(method):
		if is_instance_valid(node):
			node.call(method)


func settle() -> void:
	if not _with(&"tickshot_settle").is_empty():
		call_all(&"tickshot_settle")
		_tree.root.propagate_call.call_deferred(&"force_update_transform")


func has_state() -> bool:
	return not (_with(&"tickshot_state") + _with(&"tickshot_screen")).is_empty()


## Returns the reply to a request for the state.
func state() -> Dictionary:
	_problem = ""
	var reply := {"state": {}}
	var nodes := _Names.of(_with(&"tickshot_state"))
	for name: String in nodes:
		reply.state[name] = _plain(nodes[name].call(&"tickshot_state"), name, 0)
	for node in _with(&"tickshot_screen"):
		reply.screen = str(node.call(&"tickshot_screen"))
	return reply if _problem == "" else {"error": "tickshot_state() " + _problem}


## Returns the reply to a request for one tick of a verb.
func play_verb(verb: String, args: Array, played: int) -> Dictionary:
	var nodes := _with(VERB + verb)
	if nodes.is_empty():
		return {"failed": "no node in the tree has %s%s()" % [VERB, verb]}
	var result: Variant = nodes[0].call(VERB + verb, args, played)
	if result is Dictionary:
		return _with_pairs(result)
	if result == null or is_same(result, true):
		return {"done": true}
	return {"failed": result if result is String else "%s%s() must return a Dictionary of input, null, true or a String" % [VERB, verb]}


func save_game() -> Dictionary:
	_problem = ""
	var saved := _Names.of(_with(&"tickshot_save"))
	if saved.is_empty():
		return {"failed": "no node has tickshot_save()"}
	for name: String in saved:
		saved[name] = saved[name].call(&"tickshot_save")
		_plain(saved[name], name, 0)
	return {"data": Marshalls.variant_to_base64(saved)} if _problem == "" else {"failed": "tickshot_save() " + _problem}


func load_game(data: String) -> Dictionary:
	var saved: Variant = Marshalls.base64_to_variant(data)
	var nodes := _Names.of(_with(&"tickshot_load"))
	if not saved is Dictionary:
		return {"failed": "the data is not what a save gave"}
	for name: String in saved:
		if not nodes.has(name):
			return {"failed": '"%s" was saved, and no node of that name has tickshot_load()' % name}
	for name: String in saved:
		if is_instance_valid(nodes[name]):
			nodes[name].call(&"tickshot_load", saved[name])
	return {}


func _with_pairs(value: Variant) -> Variant:
	if value is Vector2 or value is Vector2i:
		return [value.x, value.y]
	if typeof(value) >= TYPE_ARRAY:
		return Array(value).map(_with_pairs)
	if value is Dictionary:
		value = value.duplicate()
		for key: Variant in value:
			value[key] = _with_pairs(value[key])
	return value


func _plain(value: Variant, field: String, depth: int) -> Variant:
	var type := typeof(value)
	if _problem != "":
		return null
	if depth > DEEPEST:
		_problem = "gives a value that holds itself, at %s" % field.left(80)
	elif type == TYPE_OBJECT and value == null:
		return null
	elif type in [TYPE_OBJECT, TYPE_RID, TYPE_CALLABLE, TYPE_SIGNAL]:
		_problem = "gives an object as %s, and its id differs from run to run: give its name or its values" % field
	elif type == TYPE_DICTIONARY or PARTS.has(type):
		var fields := {}
		for key: Variant in PARTS.get(type, value):
			_plain(key, "a key of " + field, depth + 1) # For its problem.
			# JSON would make one field of the keys 1 and "1".
			var name := str(key) if key is String or key is StringName or not value.has(str(key)) else "[%s]" % [key]
			fields[name] = _plain(value[key], "%s.%s" % [field, name], depth + 1)
		return fields
	elif type >= TYPE_ARRAY:
		var items := []
		for item: Variant in value:
			items.append(_plain(item, "%s.%d" % [field, items.size()], depth + 1))
		return items
	return value


func _with(method: StringName) -> Array[Node]:
	return _tree.get_nodes_in_group("_" + method)


func _enrol(node: Node) -> void:
	for method: StringName in _methods:
		if node.has_method(method):
			node.add_to_group("_" + method)
