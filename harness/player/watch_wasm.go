package player

import "github.com/tickshot/tickshot/harness/internal/runner"

// watch has no server here, which keeps net/http out of what a browser downloads.
func (c command) watch(*request, runner.Plan) int {
	c.say("--pace game cannot serve a page from WebAssembly (build for this machine, or use tickshot web)")
	return cannotRun
}
