package runner

import (
	"errors"
	"fmt"
	"strings"
)

// Failure says why a run did not reach its end, and where.
type Failure struct {
	Path string
	// Line and Source are the tour's line. Line is 0 before the first.
	Line   int
	Source string
	Tick   int64
	Cause  error
	// State describes the sim, where that helps.
	State string
	// Stack has the game's own calls, innermost first, for a panic or a hang.
	Stack []string
	// PlayedFor has the "after" lines that led to this tour, the nearest first.
	PlayedFor []string
}

func (f *Failure) String() string {
	var text strings.Builder
	text.WriteString(f.Message())
	for _, line := range f.Detail() {
		text.WriteString("\n    " + line)
	}
	return text.String()
}

// Message gives the place and the cause.
func (f *Failure) Message() string {
	switch {
	case f.Line > 0:
		return fmt.Sprintf("%s:%d: at tick %d: %v", f.Path, f.Line, f.Tick, f.Cause)
	case f.Tick > 0:
		return fmt.Sprintf("%s: at tick %d: %v", f.Path, f.Tick, f.Cause)
	}
	return fmt.Sprintf("%s: at boot: %v", f.Path, f.Cause)
}

// Detail returns the lines that go below the message.
func (f *Failure) Detail() (lines []string) {
	if f.Source != "" {
		lines = append(lines, "line: "+f.Source)
	}
	if f.State != "" {
		lines = append(lines, "state: "+f.State)
	}
	for _, call := range f.Stack {
		lines = append(lines, "in "+call)
	}
	for _, after := range f.PlayedFor {
		lines = append(lines, "played first for "+after)
	}
	return lines
}

// withState marks a cause that is easier to understand beside the state.
type withState struct{ error }

func (w withState) Unwrap() error { return w.error }

// failure places a cause in the tour. Any goroutine may call it.
func (s *session) failure(cause error) *Failure {
	f := &Failure{Path: s.Tour.Path, Tick: s.driver.Tick(), Cause: cause}
	if step := s.step.Load(); step != nil {
		f.Line, f.Source = step.Line, step.Source
	}
	return f
}

// explained is failure for the run's own goroutine, which may read the state.
func (s *session) explained(cause error) *Failure {
	f := s.failure(cause)
	if _, wanted := errors.AsType[withState](cause); wanted {
		f.State = s.driver.Describe()
	}
	return f
}
