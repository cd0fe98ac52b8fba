package reports

import (
	"fmt"
	"slices"

	"github.com/tickshot/tickshot/internal/outcome"
)

// Summary closes a suite's text with what was skipped and the causes of its failures,
// as whole lines. It is empty if there is neither. It is for tickshot's own use.
func Summary(runs []Run) string {
	failed := slices.DeleteFunc(slices.Clone(runs), func(run outcome.Run) bool { return !run.Failed() })
	var text lines
	if text.add(0, skipped(runs)...); len(failed) == 0 {
		return text.String()
	}
	groups := outcome.Groups(failed)
	text.add(0, fmt.Sprintf("%s, with %s:", outcome.Headline(runs), outcome.Count(len(groups), "cause")))
	for _, group := range groups {
		text.add(1, group.Title())
		text.add(2, "in "+outcome.List(group.Runs, maxAlikeShown))
	}
	return text.String()
}

// skipped names each check or proof that any run left out, once.
func skipped(runs []Run) (skips []string) {
	for _, run := range runs {
		for _, skip := range run.Skipped {
			skips = append(skips, skip.String())
		}
	}
	slices.Sort(skips)
	return slices.Compact(skips)
}

// addVerdict adds a run's own verdict, with all that follows from it below.
func (l *lines) addVerdict(run outcome.Run) {
	for i, line := range run.Verdict.Lines {
		l.add(min(i, 1), line)
	}
	files := followers(run, run.Name)
	if len(files) > 0 {
		l.add(1, outcome.Count(len(files), "PNG")+" changed from there on:")
	}
	shown := min(len(files), maxAlikeShown)
	for _, file := range files[:shown] {
		l.add(2, heading(run, file.Name, file.Summary(), file.Updated))
	}
	if rest := files[shown:]; len(rest) > 0 {
		l.add(2, "also "+fileNames(run, rest))
	}
	for _, document := range run.Documents {
		if followsVerdict(run, document) {
			l.add(1, heading(run, document.Name, document.Summary(), document.Updated))
		}
	}
}

// followsVerdict reports whether a document changed only because its run played
// differently, so that its changes would bury the cause.
func followsVerdict(run outcome.Run, document outcome.Document) bool {
	return run.Verdict != nil && run.Verdict.Kind == outcome.Played && document.Status == outcome.Changed
}

// addFiles adds the pictures that the run's own verdict does not explain.
func (l *lines) addFiles(run outcome.Run) {
	var causes []string
	shown, rest := map[string]int{}, map[string][]outcome.File{}
	for _, file := range run.Files {
		v := file.Verdict
		if file.Status == outcome.Same && file.Forgiven == nil || v != nil && v.Follows != "" {
			continue
		}
		if v == nil {
			l.add(0, heading(run, file.Name, file.Summary(), file.Updated))
			continue
		}
		withouts := followers(run, file.Name)
		if shown[v.Cause]++; shown[v.Cause] > maxAlikeShown {
			if rest[v.Cause] == nil {
				causes = append(causes, v.Cause)
			}
			rest[v.Cause] = append(append(rest[v.Cause], file), withouts...)
			continue
		}
		l.add(0, heading(run, file.Name, file.Summary(), file.Updated))
		l.add(1, v.Lines...)
		if len(withouts) > 0 {
			l.add(1, "likewise "+fileNames(run, withouts))
		}
	}
	for _, cause := range causes {
		l.add(0, outcome.Count(len(rest[cause]), "more PNG")+": "+cause)
		l.add(1, fileNames(run, rest[cause]))
	}
}

// followers returns the pictures that the named run's or shot's verdict explains.
func followers(run outcome.Run, name string) (files []outcome.File) {
	for _, file := range run.Files {
		if file.Verdict != nil && file.Verdict.Follows == name {
			files = append(files, file)
		}
	}
	return files
}

func fileNames(run outcome.Run, files []outcome.File) string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = shortName(run, file.Name)
	}
	return outcome.List(names, maxNamesShown)
}
