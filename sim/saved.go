package sim

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
)

// saveFormat is the version of a saved Rand or Clock.
const saveFormat = 1

func checkFormat(what string, format int) error {
	switch {
	case format > saveFormat:
		return fmt.Errorf("the saved %s has format %d, and this version of tickshot reads up to %d: upgrade it", what, format, saveFormat)
	case format < 1:
		return fmt.Errorf("the saved %s is damaged: it has no format number", what)
	}
	return nil
}

// readJSON reports whether it filled into. By the convention of encoding/json,
// null is no error and changes nothing.
func readJSON(what string, data []byte, into any) (bool, error) {
	// The format comes first, since a newer one may give a key another type.
	var head *struct{ Format int }
	if err := json.Unmarshal(data, &head); err != nil {
		return false, fmt.Errorf("the saved %s is damaged: %w", what, err)
	}
	if head == nil {
		return false, nil
	}
	if err := checkFormat(what, head.Format); err != nil {
		return false, err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return false, fmt.Errorf("the saved %s is damaged: %w", what, err)
	}
	return true, nil
}

// readBinary reads a format byte, and then a value of a fixed size.
func readBinary(what string, data []byte, into any) error {
	if len(data) == 0 {
		return checkFormat(what, 0)
	}
	if err := checkFormat(what, int(data[0])); err != nil {
		return err
	}
	if want := 1 + binary.Size(into); len(data) != want {
		return fmt.Errorf("the saved %s is damaged: it has %d bytes, not %d", what, len(data), want)
	}
	_, err := binary.Decode(data[1:], binary.LittleEndian, into)
	return err
}
