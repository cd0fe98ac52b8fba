package renderer

import (
	"testing"

	"github.com/tickshot/tickshot/internal/dev/testfiles"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/store"
)

func TestAFrozenRecordWithNoDriverAllowsAny(t *testing.T) {
	const frozen = `{"format": 1, "engine": "LÖVE 11.4", "renderer": "llvmpipe"}`
	got, err := Read(&store.Store{Dir: testfiles.Folder(t, map[string]string{"moth/renderer.json": frozen})}, "moth")
	now := outcome.Renderer{Engine: "LÖVE 11.4", Device: "llvmpipe", Driver: "Mesa 22.3.6"}
	if err != nil || !got.Allows(now) {
		t.Errorf("%v does not allow %v (%v)", got, now, err)
	}
	if now.Device = "Apple M1"; got.Allows(now) {
		t.Errorf("%v allows %v", got, now)
	}
}
