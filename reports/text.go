package reports

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
)

// The most that the terminal shows; the report has everything.
const (
	maxChangesShown = 12
	maxChangeWidth  = 240
	// maxAlikeShown is the number of a run's pictures of one cause that are
	// described. The rest are only named.
	maxAlikeShown = 3
	maxNamesShown = 6
)

// Text describes what failed, was forgiven, waived or updated in a run, as whole lines. It is
// empty for a run in which everything matched. It is for tickshot's own use.
func Text(run Run) string {
	var text lines
	for _, failure := range run.Failures {
		text.add(0, failure.Placed())
		text.add(1, failure.Detail)
	}
	if run.Verdict != nil {
		text.addVerdict(run)
	}
	text.addFiles(run)
	for _, document := range run.Documents {
		if document.Status == outcome.Same || followsVerdict(run, document) {
			continue
		}
		summary, changes := describeDocument(run, document)
		text.add(0, heading(run, document.Name, summary, document.Updated))
		for i, change := range changes {
			if i == maxChangesShown {
				text.add(1, fmt.Sprintf("and %d more", len(changes)-i))
				break
			}
			text.add(1, change.String())
		}
	}
	for _, alike := range groupChecks(run.Checks) {
		text.add(0, checkLine(run, alike[0])+otherPlaces(run, alike))
		if !alike[0].Failed() {
			text.add(1, "waived: "+alike[0].Waiver)
		}
	}
	text.add(0, run.Notes...)
	return text.String()
}

func terminal(r Report) string {
	var text lines
	for _, run := range r.Runs() {
		if run.Failed() {
			text.add(0, "FAIL "+run.Name)
		} else if Text(run) != "" {
			text.add(0, "ok   "+run.Name)
		}
		text.add(1, Text(run))
	}
	passed := ""
	if !r.Failed() {
		passed = outcome.Headline(r.Runs())
	}
	text.add(0, Summary(r.Runs()), r.Problem, passed)
	return text.String()
}

// Advice ends a failed run's text: how to replay it, where the report is and, if
// new goldens would fix the run, the command that accepts them. It is for tickshot's own use.
func Advice(run Run, out, accept string) string {
	advice := "see " + filepath.Join(out, outcome.HTMLReport)
	if accept != "" && acceptable(run) {
		advice += "; accept with " + accept
		if run.Goldens.FromModule != "" {
			command := slices.DeleteFunc([]string{"tickshot", "accept", run.Game}, func(word string) bool { return word == "" })
			advice += "\nor, without a rerun: " + outcome.ShellWords(command...) + ", or tickshot review"
		}
	}
	switch {
	case run.Replay == nil:
		return advice
	case run.Replay.Command != "":
		return "replay with " + run.Replay.Command + "\n" + advice
	}
	return "replay with your player's --replay " + outcome.ShellWords(filepath.Join(out, run.Replay.File)) + "\n" + advice
}

func acceptable(run outcome.Run) bool {
	return len(run.Failures) == 0 && run.Differs() && !run.Goldens.Foreign
}

func heading(run outcome.Run, name, summary string, updated bool) string {
	if updated {
		return "updated " + shortName(run, name) + ": " + summary
	}
	return shortName(run, name) + ": " + summary
}

func shortName(run outcome.Run, name string) string { return strings.TrimPrefix(name, run.Name+"/") }

func checkLine(run outcome.Run, check outcome.Check) string {
	line := check.Message + " [" + check.Rule + "]"
	if check.File == "" {
		return line
	}
	return shortName(run, check.File) + ": " + line
}

func shorten(value string) string {
	if runes := []rune(value); len(runes) > maxChangeWidth {
		return string(runes[:maxChangeWidth]) + "…"
	}
	return value
}

type lines struct{ strings.Builder }

func (l *lines) add(depth int, texts ...string) {
	for _, text := range texts {
		for line := range strings.Lines(text) {
			l.WriteString(strings.Repeat("    ", depth) + strings.TrimSuffix(line, "\n") + "\n")
		}
	}
}
