// Package reports turns what a check found into each kind of report: text for a
// terminal, an HTML page, Markdown, GitHub's annotations, JUnit XML and JSON.
//
// [Load] reads an output folder, and [Report.Write] writes it in a [Format].
//
// Of a Report, rely on Dir, Suites and its methods, and of a suite on the fields
// that report.json has. All else is exported for tickshot's own command and
// harness, and may change in any version.
package reports

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/store/outdir"
)

// A Format is a kind of report.
type Format string

// The formats.
const (
	Terminal    Format = "terminal"    // each run that has something to say, and the causes
	HTML        Format = "html"        // report.html; a large one links to files that it adds to Dir
	Markdown    Format = "markdown"    // a job's summary, or a comment
	Annotations Format = "annotations" // GitHub's workflow commands
	JUnit       Format = "junit"       // a test case for each run
	JSON        Format = "json"        // report.json
)

// A Report is all that a check found.
type Report struct {
	// Dir is the output folder, which has the pictures of what failed.
	Dir    string
	Suites []Outcome

	// The rest is for tickshot's own command, and describes a CI job. All is optional.

	// Name tells the job from the others of a workflow.
	Name string
	// Problem is a failure that no run explains, such as a build that broke.
	Problem string
	// Base is the commit that a pull request is compared with, and Goldens are
	// those that the pull request changes. They fail nothing.
	Base    string
	Goldens []GoldenChange
	// Notes are worth a look, and fail nothing.
	Notes []string
	// Accept lists the commands that accept the changes from the job's artifact.
	Accept []string
	// Download is the folder that the first of those commands fills, if it does. A page that is sent on its own offers them.
	Download string
	// Artifact gives the page a thumbnail of each passing picture, since it will be read away from the goldens.
	Artifact bool
	// ReportURL, ArtifactURL and BaseURL lead to the page, the output folder
	// and the base-against-head page.
	ReportURL, ArtifactURL, BaseURL string
	// Locate turns a tour's path, as a suite recorded it, into its path in the
	// repository, or "" if it has none. By default paths stay as they are.
	Locate func(suite Outcome, source string) string
	// MaxBytes limits the Markdown, and should be 16,384 or more. The default is 1 MiB.
	MaxBytes int
}

// A GoldenChange is a golden that a pull request adds, changes or removes. It is for tickshot's own use.
type GoldenChange struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Load reads the latest outcome of every suite in an output folder, and the
// report of tickshot diff. If there is neither, its error matches [os.ErrNotExist].
func Load(dir string) (Report, error) {
	records, err := outcome.ReadRecords(os.DirFS(dir), dir, outcome.RecordFolders...)
	r := Report{Dir: dir, Suites: suitesOf(records)}
	if err != nil || len(records) > 0 && !outdir.HasComparison(dir) {
		return r, err
	}
	compared, err := readJSON(dir)
	r.Suites = append(r.Suites, compared...)
	return r, err
}

// Failed reports whether any run failed, or there is a Problem.
func (r Report) Failed() bool {
	return r.Problem != "" || slices.ContainsFunc(r.Suites, Outcome.Failed)
}

// Runs returns the runs of every suite.
func (r Report) Runs() (runs []Run) {
	for _, suite := range r.Suites {
		runs = append(runs, suite.Runs...)
	}
	return runs
}

// remarks returns the suites' notes, and names the checks and proofs that were left out.
func (r Report) remarks() (remarks []string) {
	for _, suite := range r.Suites {
		remarks = append(remarks, suite.Notes...)
	}
	return append(remarks, skipped(r.Runs())...)
}

// Write writes the report in a format.
func (r Report) Write(w io.Writer, format Format) (err error) {
	r.Name = cmp.Or(r.Name, "tickshot")
	if r.Locate == nil {
		r.Locate = func(_ Outcome, source string) string { return source }
	}
	switch format {
	case Terminal:
		_, err = io.WriteString(w, terminal(r))
	case HTML:
		err = newPage(r).write(w)
	case Markdown:
		_, err = io.WriteString(w, markdown(r, cmp.Or(r.MaxBytes, 1<<20)))
	case Annotations:
		_, err = io.WriteString(w, annotations(r))
	case JUnit:
		err = writeJUnit(w, r)
	case JSON:
		err = writeJSON(w, r.Suites)
	default:
		err = fmt.Errorf("%q is not a format of report", format)
	}
	return err
}

// suitesOf returns the records' suites in order of name. Each picture of
// golden.Assert has a record of its own, and a package's make one suite.
func suitesOf(records []outcome.Record) (suites []Outcome) {
	for _, r := range outcome.Latest(records) {
		i, found := slices.BinarySearchFunc(suites, r.Suite, func(o Outcome, name string) int { return strings.Compare(o.Suite, name) })
		if !found {
			suites = slices.Insert(suites, i, r.Outcome)
			suites[i].Runs = nil
		}
		suites[i].Runs = append(suites[i].Runs, r.Runs...)
	}
	for _, suite := range suites {
		slices.SortStableFunc(suite.Runs, byName)
	}
	return suites
}

func byName(a, b Run) int { return strings.Compare(a.Name, b.Name) }
