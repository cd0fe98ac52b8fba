package sim_test

import (
	"encoding"
	"encoding/hex"
	"encoding/json"
	"errors"
	"testing"

	"github.com/tickshot/tickshot/sim"
)

func TestFrozenSaves(t *testing.T) {
	wantSaves(t, sim.NewRand(7), `{"format":1,"state":"12ae30237b17df14"}`, "0114df177b2330ae12")
	wantSaves(t, sim.NewClock(sim.ClockOptions{Start: sim.Hour}), `{"format":1,"now":3600000000,"scale":1000000,"rate":60,"carry":0,"paused":false}`, "0100a493d60000000040420f00000000003c00000000000000000000000000000000")
}

// wantSaves requires that v is saved as the two samples, and is loaded from each.
func wantSaves[T comparable](t *testing.T, v T, asJSON, asHex string) {
	t.Helper()
	text, errText := json.Marshal(v)
	data, errData := any(v).(encoding.BinaryMarshaler).MarshalBinary()
	if string(text) != asJSON || hex.EncodeToString(data) != asHex {
		t.Fatalf("it is saved as %s and %x (%v)", text, data, errors.Join(errText, errData))
	}
	var fromText, fromData T
	err := errors.Join(json.Unmarshal(text, &fromText), any(&fromData).(encoding.BinaryUnmarshaler).UnmarshalBinary(data))
	if err != nil || fromText != v || fromData != v {
		t.Errorf("it loads as %v and %v, want %v (%v)", fromText, fromData, v, err)
	}
}
