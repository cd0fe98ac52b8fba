// Package watchbench counts the frames a second that reach the canvas while
// headless Chromium watches each game of the gallery, served and as WebAssembly, and each engine's 2D example.
package watchbench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tickshot/tickshot/internal/dev/bench/measure"
	"github.com/tickshot/tickshot/internal/dev/browser/chromium"
)

const (
	root    = "../../.."
	stretch = 4 * time.Second
	// The frames a second that are aimed at.
	flat, solid = 60, 30
)

// A scene is a stretch of play that begins at a shot.
type scene struct {
	game, tour, shot string
	aim              int
	// host is "" for the gallery's player, web for its web build, or an engine's folder of examples.
	host string
}

const web = "web"

var scenes = []scene{
	{"acornrooftops", "look", "leap", flat, ""},
	{"burrowrun", "proof", "foxes", flat, ""},
	{"lamplighter", "proof", "canal", flat, ""},
	{"pierpressure", "proof", "rain", flat, ""},
	{"thornwick", "look", "flock", solid, ""},
	{"fogsignal", "proof", "channel", solid, ""},
	{"nightcoast", "proof", "road", solid, ""},
	{"tideline", "proof", "forest", solid, ""},
	{"glowmoth", "long", "early", solid, "love"},
	{"starferry", "long", "early", solid, "ebitengine"},
	{"hollow", "long", "dusk", solid, "godot3"},
}

// allScenes has each of the gallery's again, in the web build.
func allScenes() []scene {
	all := slices.Clone(scenes)
	for _, s := range scenes {
		if s.host == "" {
			s.host = web
			all = append(all, s)
		}
	}
	return all
}

// Run is the benchmark.
func Run(options measure.Options) (table measure.Table, err error) {
	browser, err := chromium.Start()
	if err != nil {
		return table, err
	}
	space, err := os.MkdirTemp("", "watch-bench-")
	defer func() { err = errors.Join(err, browser.Close(), os.RemoveAll(space)) }()
	if err != nil {
		return table, err
	}
	table.About = []string{
		measure.Machine(),
		fmt.Sprintf("Medians of %d rounds, each %v of a tour at 1x and 1280x720, in headless Chromium with no GPU on the same CPUs.", options.Rounds, stretch),
		"A frame counts if the browser shows it with new pixels. Time in which the game's picture stood still is left out.",
	}
	for _, s := range allScenes() {
		if !options.Wants(s.name()) {
			continue
		}
		rounds, err := s.watch(browser, space, options.Rounds)
		if err != nil {
			return table, fmt.Errorf("%s: %w", s.game, err)
		}
		slices.SortFunc(rounds, func(a, b round) int { return cmp.Compare(a.frameTime(), b.frameTime()) })
		r := rounds[len(rounds)/2]
		table.Rows = append(table.Rows, measure.Row{
			Case: s.name(), Peer: fmt.Sprint(s.aim, " Hz"), Ours: r.frameTime(), Theirs: time.Second / time.Duration(s.aim),
			Note: r.note(),
		})
	}
	return table, nil
}

// A round is what the page counted in one stretch. Still is in seconds too.
type round struct{ Seconds, Still, Frames, Ticks, Bytes, Rows float64 }

func (r round) note() string {
	rates := fmt.Sprintf("%.1f frames and %.1f ticks a second; ", 1/r.frameTime().Seconds(), r.Ticks/r.Seconds)
	if r.Bytes == 0 {
		// The web build has no socket, and shrinks frames that are slow.
		return rates + fmt.Sprintf("%.0f rows", r.Rows)
	}
	return rates + fmt.Sprintf("still for %.0f%%; %.0f kB a frame", 100*r.Still/r.Seconds, r.Bytes/r.Frames/1000)
}

func (r round) frameTime() time.Duration {
	return time.Duration((r.Seconds - r.Still) / r.Frames * float64(time.Second))
}

// count runs before the page's own scripts, and trusts none of their meters.
// Two paints between two of the browser's frames count once.
const count = `{
	let painted = false, answered = false, runsDue = false, bytes = 0;
	const { putImageData } = CanvasRenderingContext2D.prototype;
	CanvasRenderingContext2D.prototype.putImageData = function (...args) {
		painted = true;
		putImageData.apply(this, args);
	};
	window.WebSocket = class extends WebSocket {
		constructor(...args) {
			super(...args);
			this.addEventListener("message", ({ data }) => {
				bytes += data.byteLength;
				if (runsDue) return void (runsDue = false);
				// Only an answer that has no rows says that the picture stands still.
				const status = new Uint8Array(data, 8, new Uint32Array(data, 0, 1)[0]);
				runsDue = JSON.parse(new TextDecoder().decode(status)).frame.rows > 0;
				answered ||= !runsDue;
			});
		}
	};
	const frame = () => new Promise(requestAnimationFrame), $ = id => document.getElementById(id);
	window.playRound = async (shot, length) => {
		const session = $("session").dataset, until = async holds => { while (!holds()) await frame(); };
		await until(() => session.tick);
		$("jump-to").value = shot;
		$("go").click();
		await until(() => session.state === "paused" && session.shot === shot);
		$("pause").click();
		await until(() => session.state === "playing");
		const start = await frame(), tick = session.tick;
		let last = start, shown = start, frames = 0, still = 0;
		for (painted = answered = false, bytes = 0; last - start < length; painted = answered = false) {
			last = await frame();
			if (painted) frames++;
			else if (answered) still += last - shown;
			if (painted || answered) shown = last;
		}
		if (session.state !== "playing" || !frames) throw new Error("the game is " + session.state + " after " + frames + " frames");
		return { seconds: (last - start) / 1000, still: still / 1000, frames, ticks: session.tick - tick, bytes, rows: $("screen").height };
	};
}`

func (s scene) name() string { return strings.TrimSpace(s.game + " " + s.host) }

func (s scene) watch(browser *chromium.Browser, space string, times int) ([]round, error) {
	address, stop, err := s.serve(space)
	if err != nil {
		return nil, err
	}
	defer stop()
	// Room for the whole frame, a pixel to a pixel, beside the page's panels.
	tab, err := browser.NewTab(chromium.Screen{Width: 1680, Height: 900})
	if err != nil {
		return nil, err
	}
	defer tab.Close()
	if err := cmp.Or(tab.IgnoreNetwork(), tab.Preload(count), tab.Open(address)); err != nil {
		return nil, err
	}
	rounds := make([]round, times)
	for i := range rounds {
		if err := tab.Eval(fmt.Sprintf("playRound(%q, %d)", s.shot, stretch.Milliseconds()), &rounds[i]); err != nil {
			return nil, err
		}
	}
	return rounds, tab.Err()
}
