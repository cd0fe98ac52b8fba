package main

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"runtime"
	"testing"
)

func TestFilesBeyondTheLimitsAreRefusedUnread(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file of 2 GiB would take its whole size on this disk")
	}
	s := newSandbox(t, files{"a.png": plain, "b.png": plain})
	must(t, os.Truncate(s.path("b.png"), 2<<30))
	s.run(2, "diff", "a.png", "b.png").says("over the limit")

	p, artifact := newProject(t), sandbox{t, artifactOf(t, "a.png", plain, nil)}
	must(t, os.Truncate(artifact.path("new/file"), 256<<20+1))
	p.run(1, "accept", "--from", artifact.dir).says("larger than 256 MiB")

	wide := bytes.Clone(plain)
	binary.BigEndian.PutUint32(wide[16:], 8193)
	binary.BigEndian.PutUint32(wide[20:], 8192)
	binary.BigEndian.PutUint32(wide[29:], crc32.ChecksumIEEE(wide[12:29]))
	p.run(1, "accept", "--from", artifactOf(t, "a.png", wide, nil)).says("more than the 67108864 pixels")
}
