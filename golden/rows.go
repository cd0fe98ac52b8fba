package golden

import "github.com/tickshot/tickshot/internal/outcome"

// What a check finds is plain data, with the fields that report.json has.
type (
	// A Row is the finding for one picture: its Name, Status, [Difference],
	// Size, what was Forgiven, and the paths of its Candidate and Diff below
	// the output folder. Its methods are Failed and Summary.
	Row = outcome.File
	// A DocumentRow is the finding for one text: its Name, Status and Changes.
	DocumentRow = outcome.Document
	// A FieldChange is one value in a document: its Path, Before and After.
	FieldChange = outcome.FieldChange
	// A Difference measures how two pictures differ: Pixels is the number that
	// changed, MaxLevel the largest change, Channels the largest in each of red,
	// green, blue and alpha, and Box the x, y, width and height that enclose them.
	// It also has a Histogram of levels and the changed Regions.
	Difference = outcome.Difference
	// A Region is a cluster of changed pixels: its Box, Pixels and MaxLevel.
	Region = outcome.Region
	// A Box is x, y, width and height, in pixels.
	Box = outcome.Box
	// A Status is how a file compares with its golden.
	Status = outcome.Status
)

// The statuses of a row.
const (
	Same    Status = outcome.Same    // equal, or within the tolerance
	Changed Status = outcome.Changed // of one size, with different contents
	Resized Status = outcome.Resized // of different sizes
	New     Status = outcome.New     // there is no golden
	Error   Status = outcome.Error   // the row's Error says why
)
