# The editor's main loop while it imports. Its own --quit does not wait for the scan.
tool
extends SceneTree


func _initialize():
	OS.set_window_minimized(true)
	yield(self, "idle_frame")
	var plugin = EditorPlugin.new()
	var files = plugin.get_editor_interface().get_resource_filesystem()
	plugin.free()
	files.connect("sources_changed", self, "_imported")


# The editor leaves nothing unwritten by now, and is slow to close.
func _imported(_changes):
	printerr("tickshot: assets imported")
	OS.kill(OS.get_process_id())
