package godot4

import (
	"regexp"
	"slices"

	"github.com/tickshot/tickshot/harness/engine/internal/godot"
)

// GDScript binds a call of the engine when it compiles a script, so nothing can
// intercept it later. These rules point such calls at the adapter's own scripts.

// start is what may come before a name that is no part of a longer one.
const start = `(?m)(^|[^\w.])`

// members replaces those of a singleton, whether they are called or passed on.
// The replacement may use $2 for the member's name.
func members(owner, names, replacement string) godot.Rule {
	return godot.Rule{Word: owner + ".", Find: regexp.MustCompile(start + owner + `\.(` + names + `)\b`), Replace: "${1}" + singleton + "." + replacement}
}

// made passes each new object of a class through a function that returns it.
func made(class, function string) godot.Rule {
	return godot.Rule{Word: class, Find: regexp.MustCompile(start + class + `\.new\(\)`), Replace: "${1}" + singleton + "." + function + "(" + class + ".new())"}
}

// object is an expression that gives the same value twice, and does nothing else.
const object = `(?:[$%]"[ ]*"|[$%]_+|get_\w+\([^()\n]*\)|\w+)(?:\.get_\w+\([^()\n]*\)|\.\w+|\[[\w" ]+\])*`

var always = []godot.Rule{
	members("Time", `get_ticks_[mu]sec|get_\w+_from_system`, "_Clock.$2"),
	members("OS", `delay_[mu]sec`, "_Scheduler.$2"),
	members("ResourceLoader", `load_threaded_request`, "_Workers.$2"),
	members("WorkerThreadPool", `\w+_task\w*|get_group_processed_element_count|get_caller_group_id`, "_Pool.$2"),

	members("OS", `get_locale|get_locale_language|get_processor_count|get_processor_name|get_unique_id|has_feature`, "_Machine.$2"),
	members("OS", `shell_open|shell_show_in_file_manager|alert`, "_Machine.$2"),
	members("OS", `get_static_memory_usage|get_static_memory_peak_usage`, "_Machine.no_count"),
	members("Engine", `get_frames_per_second`, "_Machine.$2"),
	members("Input", `get_last_mouse_velocity|get_last_mouse_screen_velocity`, "_Machine.get_last_mouse_velocity"),
	members("Input", `get_connected_joypads|is_joy_known|get_joy_name|get_joy_guid`, "_Devices.$2"),
	members("DisplayServer", `get_display_safe_area|screen_get_(?:scale|dpi|size|usable_rect)`, "_Devices.$2"),
	members("Performance", `get_monitor`, "_Machine.$2"),
	members("AudioServer", `get_time_since_last_mix|get_time_to_next_mix`, "_Machine.no_time"),
	members("RenderingServer", `viewport_get_measured_render_time_[cg]pu|get_frame_setup_time_cpu`, "_Machine.no_time"),
	members("RenderingServer", `get_rendering_info|viewport_get_render_info`, "_Machine.no_count"),

	members("RenderingServer", `directional_shadow_atlas_set_size`, "_Frames.$2"),
	members("RenderingServer", `viewport_get_texture|viewport_set_clear_mode`, "$2"),
	{
		// The object keeps its type, which the game may rely on.
		Word: ".get_texture()", Find: regexp.MustCompile(start + `(` + object + `)\.get_texture\(\)`),
		Replace: "${1}(${2} if " + singleton + ".note_texture_of(${2}) else ${2}).get_texture()",
	},

	made("AnimatedTexture", "_Textures.adopt_animated"),
	made("NoiseTexture2D", "_Textures.adopt_noise_2d"),
	made("NoiseTexture3D", "_Textures.adopt_noise_3d"),
	made("RandomNumberGenerator", "_Chance.seeded"),
	{Word: "RandomNumberGenerator", Find: regexp.MustCompile(`\bextends[ \t]+RandomNumberGenerator\b`), Replace: `extends "` + scriptFolder + `generator.gd"`},
	{
		Word: ".generate_random_bytes", Find: regexp.MustCompile(start + `(?:Crypto\.new\(\)|[\w.]+)\.generate_random_bytes\(`),
		Replace: "${1}" + singleton + "._Chance.random_bytes(",
	},
}

// anyRandomize takes the calls that [godot.Scripts.SeedRules] leaves, in a game that has a method of that name.
var anyRandomize = godot.Rule{
	Word: ".randomize", Find: regexp.MustCompile(`(?m)((?:^|[:;])[ \t]*)(` + object + `)\.randomize\(\)([ \t\r]*(?:;|$))`),
	Replace: "${1}" + singleton + "._Chance.reseed(${2})${3}",
}

// threaded are for a game that has threads of its own.
var threaded = []godot.Rule{
	{Find: regexp.MustCompile(start + `(Thread|Mutex|Semaphore)\.new\b`), Replace: "${1}" + singleton + "._Game${2}.new"},
	{Find: regexp.MustCompile(start + `(Thread|Mutex|Semaphore)($|[^\w.])`), Replace: "${1}" + singleton + "._Game${2}${3}"},
	{Word: "while", Find: regexp.MustCompile(`(?m)^([ \t]*)while\b`), Replace: "${1}while " + singleton + "._Scheduler.loop() and "},
}

var startsThread = regexp.MustCompile(`Thread\.new|extends Thread\b|WorkerThreadPool\.`)

func rules(game godot.Scripts) []godot.Rule {
	all := slices.Concat(game.SeedRules(singleton+"._Chance.next_seed()"), always)
	all = append(all, anyRandomize)
	if game.Mention("Thread") && game.Have(startsThread) {
		all = append(all, threaded...)
	}
	return all
}
