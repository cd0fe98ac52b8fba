package reports

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tickshot/tickshot/internal/outcome"
)

//go:embed page
var pageSources embed.FS

var pageTemplate = sync.OnceValues(func() (*template.Template, error) {
	return template.New("report.html").
		Funcs(template.FuncMap{"count": outcome.Count[int], "placed": placed, "next": func(i int) int { return i + 1 }}).
		ParseFS(pageSources, "page/report.html", "page/report.css")
})

// A page is what report.html shows.
type page struct {
	// Comparison says what was compared, on a page that has no runs or goldens.
	// Tally then counts its rows.
	Comparison string
	Tally      outcome.Tally

	Runs []runRow
	// Causes group the failures of every run.
	Causes []cause
	// Troubled are the runs that have more wrong with them than pictures.
	Troubled []runRow
	// Shots are the failed pictures, largest change first.
	Shots []*shot
	// Forgiven are the pictures that passed only by a tolerance.
	Forgiven []forgivenRow
	// Accept has the command of each suite that new goldens would mend.
	Accept []string

	FailedRuns, Pictures, Updated int
	// Linked is the number of Shots whose pictures are not embedded.
	Linked int
	// Broken and Waived count the checks that need no golden.
	Broken, Waived int

	closeUpBytes int
}

type runRow struct {
	outcome.Run
	Status         string
	FailedPictures int
	Faults         []fault
}

type cause struct {
	outcome.Group
	// Shots are the group's pictures.
	Shots []*shot
}

type forgivenRow struct{ Name, Summary string }

type shot struct {
	outcome.File
	Finding   string
	Anchor    string
	Thumbnail template.URL
	Panels    []panel
}

func renderHTML(out string, suites []outcome.Outcome) ([]byte, error) {
	var p page
	var runs []outcome.Run
	for _, suite := range suites {
		runs = append(runs, suite.Runs...)
		for _, run := range suite.Runs {
			p.addRun(out, run)
		}
		if suite.Accept != "" && slices.ContainsFunc(suite.Runs, acceptable) && !slices.Contains(p.Accept, suite.Accept) {
			p.Accept = append(p.Accept, suite.Accept)
		}
	}
	p.addCauses(outcome.Groups(runs))
	return p.render()
}

func (p *page) addCauses(groups []outcome.Group) {
	byCause := map[string][]*shot{}
	for _, s := range p.Shots {
		if s.Verdict != nil {
			byCause[s.Verdict.Cause] = append(byCause[s.Verdict.Cause], s)
		}
	}
	for _, group := range groups {
		p.Causes = append(p.Causes, cause{group, byCause[group.Cause]})
	}
}

func (p *page) render() ([]byte, error) {
	slices.SortStableFunc(p.Shots, func(a, b *shot) int { return cmp.Compare(b.weight(), a.weight()) })
	p.nameAnchors()
	p.Linked = embedPictures(p.Shots)

	layout, err := pageTemplate()
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = layout.Execute(&html, p)
	return html.Bytes(), err
}

func (p *page) addRun(out string, run outcome.Run) {
	row := runRow{Run: run, Status: "passed", Faults: p.faultsOf(run)}
	updatedBefore := p.Updated
	for _, file := range run.Files {
		p.addFile(out, file)
		if file.Failed() {
			row.FailedPictures++
		}
	}
	for _, document := range run.Documents {
		if document.Updated {
			p.Updated++
		}
	}
	if run.Failed() {
		row.Status = "failed"
		p.FailedRuns++
	} else if p.Updated > updatedBefore {
		row.Status = "updated"
	}
	p.Pictures += len(run.Files)
	p.Runs = append(p.Runs, row)
	if len(run.Failures) > 0 || len(run.Checks) > 0 || len(run.Notes) > 0 || run.Verdict != nil || run.Replay != nil || slices.ContainsFunc(run.Documents, outcome.Document.Failed) {
		p.Troubled = append(p.Troubled, row)
	}
}

func (p *page) addFile(out string, file outcome.File) {
	switch {
	case file.Updated:
		p.Updated++
	case file.Failed():
		s := &shot{File: file, Finding: file.Summary(), Panels: panelsOf(out, file, "golden", "new")}
		if p.Comparison != "" {
			s.Finding, s.Panels = file.PlainSummary(), panelsOf(out, file, "before", "after")
		}
		s.Histogram = nil // the page does not show it, and it is most of a row's memory
		p.Shots = append(p.Shots, s)
	case file.Forgiven != nil:
		p.Forgiven = append(p.Forgiven, forgivenRow{file.Name, file.Summary()})
	}
}

// weight puts errors first, then changes from largest to smallest, then pictures
// with nothing to compare.
func (s *shot) weight() int64 {
	switch s.Status {
	case outcome.Error:
		return 1 << 62
	case outcome.Resized:
		return 1 << 61
	default:
		return int64(s.Pixels)
	}
}

// nameAnchors gives each shot a link that survives from one report to the next.
func (p *page) nameAnchors() {
	uses := map[string]int{}
	for _, s := range p.Shots {
		s.Anchor = strings.Join(strings.Fields(s.Name), "-")
		if uses[s.Anchor]++; uses[s.Anchor] > 1 {
			s.Anchor += "~" + strconv.Itoa(uses[s.Anchor])
		}
	}
}
