package outcome

import (
	"encoding/json"
	"errors"
	"fmt"
)

// The output folder's usual name, and the folders within it.
const (
	DefaultOut = "tickshot-out"
	// SuitesFolder has the latest outcome of each suite of tours, and AssertsFolder
	// one for each golden.Assert.
	SuitesFolder  = "suites"
	AssertsFolder = "asserts"
	// A failed comparison leaves its golden, its candidate and their diff in these.
	OldFolder  = "old"
	NewFolder  = "new"
	DiffFolder = "diff"
)

type stored struct {
	Format int `json:"format"`
	Outcome
}

// Marshal returns the form in which an outcome is kept in the output folder.
func Marshal(o Outcome) ([]byte, error) { return json.Marshal(stored{Format, o}) }

// Unmarshal reads what [Marshal] wrote. Its errors name the file, and offer
// the remedy for one that is damaged.
func Unmarshal(file string, data []byte, remedy string) (Outcome, error) {
	var s stored
	err := json.Unmarshal(data, &s)
	if s.Format > Format {
		return Outcome{}, NewerFormat(file, s.Format, Format)
	}
	if err == nil && s.Format < 1 {
		err = errors.New("it has no format")
	}
	if err != nil {
		return Outcome{}, fmt.Errorf("%s is damaged: %w; %s", file, err, remedy)
	}
	return s.Outcome, nil
}

// NewerFormat is the error of any file that a later tickshot wrote, which must be
// neither read nor replaced. It matches [errors.ErrUnsupported].
func NewerFormat[N int | int64 | uint64](what string, found, known N) error {
	return newerFormat(fmt.Sprintf("%s has format %d, and this tickshot knows format %d (upgrade tickshot)", what, found, known))
}

type newerFormat string

func (n newerFormat) Error() string { return string(n) }
func (newerFormat) Unwrap() error   { return errors.ErrUnsupported }
