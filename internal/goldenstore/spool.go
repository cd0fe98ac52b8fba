package goldenstore

import (
	"cmp"
	"os"

	"github.com/tickshot/tickshot/internal/atomicfile"
)

// spoolMemory is how much a spool holds before it turns to the disk.
const spoolMemory = 4 << 20

// A spool keeps a batch's new goldens until they are wanted, away from the
// golden folder: the first few in memory, and the rest in one file.
type spool struct {
	dir     string
	held    int
	file    *os.File
	written int64
}

// A spooled is a spool's receipt: the data, or its place in the file.
type spooled struct {
	data   []byte
	offset int64
	size   int
}

func (s *spool) put(data []byte) (spooled, error) {
	if s.held < spoolMemory {
		s.held += cap(data)
		return spooled{data: data}, nil
	}
	err := s.open()
	if err == nil {
		_, err = s.file.WriteAt(data, s.written)
	}
	if err != nil {
		return spooled{}, atomicfile.Explain("in "+s.dir, err)
	}
	receipt := spooled{offset: s.written, size: len(data)}
	s.written += int64(len(data))
	return receipt, nil
}

func (s *spool) open() (err error) {
	if s.file != nil {
		return nil
	}
	s.dir = cmp.Or(s.dir, os.TempDir())
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	if s.file, err = os.CreateTemp(s.dir, ".spool-*"); err == nil {
		// With no name, not even a kill leaves it behind. Windows refuses.
		_ = os.Remove(s.file.Name())
	}
	return err
}

func (s *spool) get(receipt spooled) ([]byte, error) {
	if receipt.size == 0 {
		return receipt.data, nil
	}
	data := make([]byte, receipt.size)
	_, err := s.file.ReadAt(data, receipt.offset)
	return data, err
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close() // its contents are no longer wanted
		_ = os.Remove(s.file.Name())
		s.file = nil
	}
}
