package examples

import (
	"os"
	"testing"
)

// godotBare is a project of one node with a script, and one tour.
func godotBare(t *testing.T, script, tour string) project {
	need(t, "godot3")
	t.Parallel()
	p := emptyProject(t)
	p.write("tickshot.toml", "format = 1\nname = 'bare'\nengine = 'godot3'\n")
	p.write("project.godot", `config_version=4
[application]
run/main_scene="res://bare.tscn"
[rendering]
quality/driver/driver_name="GLES2"
`)
	p.write("bare.tscn", `[gd_scene load_steps=2 format=2]
[ext_resource path="res://bare.gd" type="Script" id=1]
[node name="bare" type="Node"]
script = ExtResource( 1 )
`)
	p.write("bare.gd", "extends Node\n"+script)
	p.write("playtests/tour.tour", tour)
	return p
}

// The workflow that init writes checks tickshot out there, with examples that have hooks.
func TestGodot3IgnoresTheWorkflowsClone(t *testing.T) {
	p := godotBare(t, "", "wait 1\n")
	p.run(0, "run", "--update")
	p.must(os.CopyFS(p.path(".tickshot/examples/godot3"), os.DirFS("godot3")))
	p.run(0, "run")
}

func TestGodot3TellsLargeSeedsApart(t *testing.T) {
	p := godotBare(t, "var roll := randi()\nfunc tickshot_state():\n\treturn roll\n", "seed 18446744073709551615\nwait 1\n")
	p.write("playtests/other.tour", "seed 18446744073709551614\nwait 1\n")
	if lines := p.godotLines(); lines[0].Hash == lines[1].Hash {
		t.Error("both seeds gave the same number")
	}
}

func TestGodot3KeepsTheStateOfEveryNode(t *testing.T) {
	godotBare(t, `class Coin extends Node:
	func tickshot_state():
		return get_index()
func _ready():
	for called in ["coin_2", "coin", "coin"]:
		var coin := Coin.new()
		coin.name = called
		add_child(coin)
`, "expect coin_2 == 0\nexpect coin == 1\nexpect coin_3 == 2\n").run(0, "run", "--update")
}
