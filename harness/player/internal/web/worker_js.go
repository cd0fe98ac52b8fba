package web

import (
	"encoding/binary"
	"math"
	"syscall/js"

	"github.com/tickshot/tickshot/harness"
)

// Serve answers the page for ever, if this program runs in its worker.
// Anywhere else, as under Node, it returns at once.
func Serve(games []harness.Game) {
	worker := js.Global().Get("tickshotHost")
	if worker.IsUndefined() {
		return
	}
	// A callback must not wait, and the page has at most an exchange and a check or two under way.
	calls := make(chan string, 64)
	worker.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		calls <- args[0].String()
		return nil
	}))
	h := &host{games: games}
	var samples []byte
	for call := range calls {
		text, pixels, sound := h.receive([]byte(call))
		samples = samples[:0]
		for _, sample := range sound {
			samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(sample))
		}
		worker.Call("answer", map[string]any{"json": string(text), "pixels": bytesToJS(pixels), "sound": bytesToJS(samples)})
	}
}

func bytesToJS(data []byte) js.Value {
	if len(data) == 0 {
		return js.Null()
	}
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
