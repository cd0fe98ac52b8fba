package lamplighter

import (
	"testing"

	"github.com/tickshot/tickshot/gallery/internal/kit/gametest"
	"github.com/tickshot/tickshot/harness"
)

// BenchmarkFrame records and renders the title, which has the most light, at 1080p.
func BenchmarkFrame(b *testing.B) {
	_, views := Game().New(harness.Boot{})
	gametest.BenchmarkShot(b, harness.Phone(), views...)
}
