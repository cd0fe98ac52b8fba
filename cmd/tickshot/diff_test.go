package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/jpeg"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/internal/outcome"
)

func TestTwoFiles(t *testing.T) {
	s := newSandbox(t, files{"a.png": plain, "b.png": reencoded, "c.png": touched, "d.png": turned, "e.png": wobbly})
	s.run(0, "diff", "a.png", "b.png").prints("1 file: 1 same\n")
	s.run(1, "diff", "a.png", "c.png").prints("c.png: 1 pixel changed, up to 1 level (R 1, G 0, B 0), in 1x1 at 3,5\n1 file: 1 changed\n")
	s.run(1, "diff", "a.png", "c.png", "--json").says(`"files":[{"name":"c.png","status":"changed","pixels":1,"max_level":1,"box":[3,5,1,1]`, `"failed":true`)
	s.run(1, "diff", "a.png", "d.png", "--level", "255", "--pixels", "9999").says("size changed from 64x48 to 48x64")
	s.run(1, "diff", "-v", "a.png", "e.png").says("levels 2-3: 2, 64-90: 1", "region 1x1 at 60,40: 1 pixel, up to 90 levels")
}

func everyStatus() files {
	return files{
		"a/same.png": plain, "b/same.png": reencoded,
		"a/ui/changed.png": plain, "b/ui/changed.png": touched,
		"a/size.png": plain, "b/size.png": turned,
		"a/gone.png": plain, "b/added.png": plain,
	}
}

func TestTwoFolders(t *testing.T) {
	s := newSandbox(t, everyStatus())
	s.run(1, "diff", "a", "b").prints(`added.png: new (64x48)
gone.png: missing (it was 64x48)
size.png: size changed from 64x48 to 48x64
ui/changed.png: 1 pixel changed, up to 1 level (R 1, G 0, B 0), in 1x1 at 3,5
5 files: 1 changed, 1 resized, 1 new, 1 missing, 1 same
`)
	s.run(1, "diff", "a", "b", "--json").lists("added.png=new", "gone.png=missing", "same.png=same", "size.png=size", "ui/changed.png=changed")
	s.run(0, "diff", "a", "a").prints("4 files: 4 same\n")
}

func TestOrdinaryFolders(t *testing.T) {
	contents := files{"a/Thumbs.db": {1}, "b/.DS_Store": {2}, "b/notes.txt": {3}, "b/._x.png": {4}, "b/.git/x.png": {5},
		"a/cafe\u0301.png": plain, "b/caf\u00e9.png": touched}
	for _, name := range []string{"LOUD.PNG", "two words.png", "deep/er/still.png", "folder.png/in.png"} {
		contents["a/"+name], contents["b/"+name] = plain, touched
	}
	newSandbox(t, contents).run(1, "diff", "a/", "./b/", "--json").
		lists("LOUD.PNG=changed", "caf\u00e9.png=changed", "deep/er/still.png=changed", "folder.png/in.png=changed", "two words.png=changed")
}

func TestLinks(t *testing.T) {
	s := newSandbox(t, files{"a/x.png": plain, "a/sub/y.png": plain, "b/notes": nil, "elsewhere/y.png": touched})
	s.link("../a/x.png", "b/x.png")
	s.link("../elsewhere", "b/sub")
	s.link(".", "b/loop")
	s.link("nowhere", "b/broken.png")
	r := s.run(2, "diff", "a", "b", "--json")
	r.lists("broken.png=error", "sub/y.png=changed", "x.png=same")
	r.says("broken link to nowhere")
}

func TestPathsThatCannotBeCompared(t *testing.T) {
	s := newSandbox(t, files{"x.png": plain, "a/notes.txt": nil, "b/photo.jpg": nil, "c/x.png": plain, "d/x.png/y.png": plain})
	s.run(2, "diff", "x.png", "a").says("x.png is a file and a is a folder; give two files or two folders")
	s.run(2, "diff", "a", "x.png").says("a is a folder and x.png is a file")
	s.run(2, "diff", "a", "b").says("there is no PNG file in a or b")
	s.run(2, "diff", "a", "typo").says("typo does not exist")
	s.run(2, "diff", "c", "d").says("d/x.png: it is a folder, and c/x.png is a file")
	s.run(1, "diff", "c", "a", "--json").lists("x.png=missing")
}

func lfsPointer(object string) []byte {
	return []byte("version https://git-lfs.github.com/spec/v1\noid sha256:" + object + "\nsize 123\n")
}

func TestBadFilesAreNamedAndTheRestCompared(t *testing.T) {
	t.Parallel()
	var photo bytes.Buffer
	must(t, jpeg.Encode(&photo, picture(8, 8), nil))
	huge := bytes.Clone(plain)
	binary.BigEndian.PutUint32(huge[16:], 100_000)
	binary.BigEndian.PutUint32(huge[20:], 100_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	flipped := bytes.Clone(plain)
	flipped[len(flipped)-24] ^= 1
	for cause, bad := range map[string][]byte{
		"a JPEG":                         photo.Bytes(),
		"is empty":                       {},
		"git lfs pull":                   lfsPointer(strings.Repeat("0", 64)),
		"truncated":                      plain[:len(plain)/2],
		"line-end conversion":            bytes.ReplaceAll(plain, []byte("\r\n"), []byte("\n")),
		"100000x100000, above the limit": huge,
		"checksum":                       flipped,
	} {
		t.Run(cause, func(t *testing.T) {
			s := newSandbox(t, files{
				"a/after.png": plain, "b/after.png": bad, "b/alone.png": bad,
				"a/before.png": bad, "b/before.png": plain,
				"a/both.png": bad, "b/both.png": bad,
				"a/sound.png": plain, "b/sound.png": touched,
			})
			r := s.run(2, "diff", "a", "b", "--json")
			r.lists("after.png=error", "alone.png=error", "before.png=error", "both.png=error", "sound.png=changed")
			for _, row := range r.rows() {
				if row.Status == outcome.Error && !strings.Contains(row.Error, cause) {
					t.Errorf("%s: %q does not name the cause", row.Name, row.Error)
				}
			}
			s.run(2, "diff", "a", "b").says(": b/after.png: ", ": a/before.png: ", "both.png: both files: ", cause, "4 unreadable")
		})
	}
}

func TestToleranceReportsWhatItForgives(t *testing.T) {
	s := newSandbox(t, files{"a.png": plain, "b.png": wobbly})
	diff := func(status int, flags string) output {
		return s.run(status, strings.Fields("diff a.png b.png "+flags)...)
	}
	diff(1, "--level 2").says("3 pixels changed", "forgave 2 pixels")
	diff(1, "--pixels 2").says("1 changed")
	diff(0, "--pixels 3").says("b.png: 3 pixels changed", "1 same; the tolerance forgave 3 pixels in 1 file")
	diff(1, "--mask 0,0,2,2 --mask 60,40,1,1").says("2 masked")
	diff(0, "--mask 0,0,3,2 --mask 60,40,1,1").says("3 masked")
	diff(0, "--level 2 --pixels 1 --json --report out").says(`"forgiven":{"masked":0,"faint":2,"stray":1}`)
	if !bytes.Contains(s.read("out/report.html"), []byte("<code>b.png</code>: 3 pixels changed")) {
		t.Error("the page does not list what was forgiven")
	}
}

func TestRowsComeInOrderWhateverTheJobs(t *testing.T) {
	contents := files{}
	var want []string
	for i := range 600 {
		name, status, data := fmt.Sprintf("%03d.png", i), "same", plain
		if i%7 == 0 {
			status, data = "changed", touched
		}
		contents["a/"+name], contents["b/"+name] = plain, data
		want = append(want, name+"="+status)
	}
	s := newSandbox(t, contents)
	s.run(1, "diff", "a", "b", "--json", "-j", "1").lists(want...)
	s.run(1, "diff", "a", "b", "--json", "-j", "16").lists(want...)

	// Output that fails early must end the command, with most files still waiting.
	s.write(files{"out/007.png/in the way": nil})
	s.run(2, "diff", "a", "b", "--diffs", "out").says("cannot write out/007.png")
}

func TestReport(t *testing.T) {
	s := newSandbox(t, everyStatus())
	r := s.run(1, "diff", "a", "b", "--json", "--report", "out")
	if stored := string(s.read("out/report.json")); stored != r.stdout {
		t.Errorf("report.json is\n%swant what was printed:\n%s", stored, r.stdout)
	}
	row := r.rows()[4]
	if !bytes.Equal(s.read("out/"+row.Golden), plain) || !bytes.Equal(s.read("out/"+row.Candidate), touched) {
		t.Error("the report's pictures are not the ones compared")
	}
	page := output{t: t, stdout: string(s.read("out/report.html"))}
	page.says("5 files: 1 changed", "a against b", "ui/changed.png", "missing (it was 64x48)", `alt="before"`, "data:image/png")

	s.write(files{"b/ui/changed.png": plain})
	s.run(1, "diff", "a", "b", "--report", "out").says("see out/report.html")
	if _, err := os.Stat(s.path("out/" + row.Diff)); !os.IsNotExist(err) {
		t.Errorf("the diff image of a mended file is still there: %v", err)
	}
}

func TestDiffImages(t *testing.T) {
	s := newSandbox(t, everyStatus())
	s.run(1, "diff", "a", "b", "--diffs", "out").says("see out")
	img, err := png.Decode(bytes.NewReader(s.read("out/ui/changed.png")))
	must(t, err)
	spread := func(x, y int) uint32 {
		r, g, b, _ := img.At(x, y).RGBA()
		return max(r, g, b) - min(r, g, b)
	}
	if img.Bounds() != picture(64, 48).Bounds() || spread(3, 5) < 0x4000 || spread(40, 40) >= 0x4000 {
		t.Errorf("the diff is %v, with %v at the change and %v elsewhere", img.Bounds(), img.At(3, 5), img.At(40, 40))
	}
}

func TestOutputNeverOverwritesOrJoinsTheInput(t *testing.T) {
	s := newSandbox(t, files{"old/x.png": plain, "new/x.png": touched, "new/sub/x.png": plain, "mine/new/x.png": plain})
	for _, flags := range []string{"--report .", "--report new", "--diffs old", "--diffs .", "--diffs new/sub", "--report mine"} {
		s.run(2, strings.Fields("diff old new "+flags)...).says("choose a new or empty folder")
	}
	s.run(2, "diff", "old/x.png", "new/x.png", "--diffs", "new").says("could overwrite")
	s.run(2, "diff", "old", "new", "--report", "old/x.png").says("cannot write old/x.png")
	for range 2 {
		s.run(1, "diff", "old", "new", "--json", "--report", "new/out").lists("sub/x.png=new", "x.png=changed")
	}
	if !bytes.Equal(s.read("old/x.png"), plain) || !bytes.Equal(s.read("new/x.png"), touched) {
		t.Error("an input was overwritten")
	}
}
