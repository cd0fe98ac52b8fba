package reports

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/tickshot/tickshot/internal/atomicfile"
	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/store/outdir"
)

// Rows gives add the rows of a comparison of two sets of pictures, as it finds them,
// so that they need not fit in memory. It is for tickshot's own use.
type Rows func(add func(File) error) error

// WriteJSON writes an object with a list of files to w, which should be buffered. After
// an error the text is not valid JSON, so it cannot be taken for a whole comparison.
func (rows Rows) WriteJSON(w io.Writer) error {
	// Nothing is written before the first row, in case there is an error instead.
	opening, comma, failed := fmt.Sprintf(`{"format":%d,"files":[`, outcome.Format), "", false
	err := rows(func(file File) error {
		data, err := json.Marshal(file)
		if err == nil {
			_, err = fmt.Fprintf(w, "%s%s%s", opening, comma, data)
		}
		opening, comma, failed = "", ",", failed || file.Failed()
		return err
	})
	if err == nil {
		_, err = fmt.Fprintf(w, "%s],\"failed\":%t}\n", opening, failed)
	}
	return err
}

// Save writes report.json and report.html in the folder out, keeping in memory only
// what the page shows. The title says what is compared.
func (rows Rows) Save(out, title string) error {
	if err := outdir.Open(out).Claim(outcome.JSONReport, outcome.HTMLReport, outcome.PixelsFolder); err != nil {
		return err
	}
	p := &page{Comparison: title, out: out}
	var rowsErr error // no fault of the file
	err := atomicfile.Stream(filepath.Join(out, outcome.JSONReport), func(w io.Writer) error {
		buffered := bufio.NewWriter(w)
		err := Rows(func(add func(File) error) error {
			rowsErr = rows(func(file File) error { p.addCompared(file); return add(file) })
			return rowsErr
		}).WriteJSON(buffered)
		return cmp.Or(err, buffered.Flush())
	})
	if err = cmp.Or(rowsErr, err); err != nil {
		return err
	}
	return p.save()
}
