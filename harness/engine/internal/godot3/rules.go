package godot3

import (
	"fmt"
	"regexp"

	"github.com/tickshot/tickshot/harness/engine/internal/godot"
)

// standIns is the folder of the scripts that take the place of Godot's classes.
const standIns = "res://" + godot.ScriptFolder + "/stand_ins/"

var (
	aPlayer = regexp.MustCompile(`(?m)^(class_name\b.*)?extends[ \t]+AudioStreamPlayer(2D|3D)?\b`)
	// ownPlaying matches a variable, a parameter, a key or a signal of that name.
	ownPlaying = regexp.MustCompile(`\b(var|signal|for)[ \t]+playing\b|\bfunc\b[^)]*\bplaying\b|[{,]\s*playing\s*=[^=]`)
)

// drawsUnseen matches code that makes, through the VisualServer, what may remember
// a frame. No node shows that to the adapter, so such a game gets every frame in full.
var drawsUnseen = regexp.MustCompile(
	`\b(viewport_(create|get_texture|set_clear_mode|get_render_info)|(camera|particles|reflection_probe|gi_probe|environment)_create|VisualServer\.get_render_info)\b`)

// places are the lines of a game at which it may hang. Its scripts name them by their index.
type places []string

// in returns a [godot.Rule.At] that puts a place's index into a replacement.
func (p *places) in(replacement string) func(string) string {
	return func(place string) string {
		*p = append(*p, place)
		return fmt.Sprintf(replacement, len(*p)-1)
	}
}

// rules change what a script on a singleton cannot: global functions, the classes
// that a game makes or extends, and its loops.
func rules(game godot.Scripts, p *places) []godot.Rule {
	const (
		mark    = singleton + ".threads.place = %d; "
		classes = `Thread|Mutex|Semaphore|Directory`
	)
	find := regexp.MustCompile
	all := []godot.Rule{
		{Word: "while", Find: find(`(?m)(^|[^\w.])while\b[ \t]*`), At: p.in("${1}while " + singleton + ".threads.loop(%d) and ")},
		{Word: "for", Find: find(`(?m)^([ \t]+)for\b`), At: p.in("${1}" + mark + "for")},
		// A statement that waits. The line before shows that it is no part of a longer one.
		{
			Find: find(`((?:[\w)\]}"]|[\w)\]]:)[ \t\r]*\n\s*)((?:var[ \t]+)?(?:\w+[ \t]*:?=[ \t]*)?[\w.]+\.(?:wait|wait_to_finish|lock)\()`),
			At:   p.in("${1}" + mark + "${2}"),
		},
		// Within a player's own script, the bare name would go straight to the engine.
		{
			Word: "playing", Find: find(`([^\w.])playing\b`), Replace: "${1}self.playing",
			If: func(code []byte) bool { return aPlayer.Match(code) && !ownPlaying.Match(code) },
		},
		{Find: find(`\bextends[ \t]+(` + classes + `|AudioStreamPlayer(?:2D|3D)?)\b`), Replace: `extends "` + standIns + `${1}.gd"`},
		godot.Call(`(`+classes+`)\.new`, `preload("`+standIns+`${2}.gd").new`),
	}
	return append(all, game.SeedRules(singleton+".next_seed()")...)
}
