package pngfile

import (
	"bytes"
	"compress/zlib"
	"image/png"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/tickshot/tickshot/internal/store/internal/pixels"
)

// A form is a colour type and a depth.
type form struct{ colour, depth byte }

var streamedForms = []form{
	{colourGrey, 8}, {colourGreyAlpha, 8}, {colourIndexed, 8}, {colourRGB, 8}, {colourRGBA, 8}, {colourRGB, 16}, {colourRGBA, 16},
}

func (f form) lineSize(width int) int { return 1 + width*channels[f.colour]*int(f.depth)/8 }

// file wraps image data as another program would, in two IDAT chunks.
func (f form) file(width, height int, deflated []byte) []byte {
	header := layout{}.header(width, height)
	header[8], header[9] = f.depth, f.colour
	data := appendChunk([]byte(signature), "IHDR", header)
	if f.colour == colourIndexed {
		data = appendChunk(data, "PLTE", []byte("a palette with fewer colours than indices."))
		data = appendChunk(data, "tRNS", []byte{0xff, 0, 0x80})
	}
	data = appendChunk(data, "IDAT", deflated[:len(deflated)/2])
	data = appendChunk(data, "IDAT", deflated[len(deflated)/2:])
	return appendChunk(data, "IEND", nil)
}

// storeInZlib does not compress, which would take most of a fuzzer's time.
func storeInZlib(lines []byte) []byte {
	var deflated bytes.Buffer
	w, _ := zlib.NewWriterLevel(&deflated, zlib.NoCompression) // none of these can fail
	_, _ = w.Write(lines)
	_ = w.Close()
	return deflated.Bytes()
}

// randomLines has every filter, over runs of zeros of every length.
func randomLines(random *rand.Rand, lineSize, height int) []byte {
	lines := make([]byte, lineSize*height)
	for i, gap := 0, 1<<random.IntN(9); i < len(lines); i += 1 + random.IntN(gap) {
		lines[i] = byte(random.Uint32())
	}
	for y := range height {
		lines[y*lineSize] = byte(random.IntN(5))
	}
	return lines
}

// streamsAsOracle reports whether the row path reads data, and fails if it then
// disagrees with image/png.
func streamsAsOracle(t *testing.T, data []byte) bool {
	t.Helper()
	file, err := Parse(data)
	if err != nil {
		return false
	}
	got, ok := file.decodeRows()
	if ok && !reflect.DeepEqual(got, oracle(t, data)) {
		t.Fatalf("image/png reads other pixels under the header %v", file.header)
	}
	return ok
}

func TestRowsMatchImagePNG(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, f := range streamedForms {
		for width := 1; width < 150; width++ {
			if !streamsAsOracle(t, f.file(width, 12, storeInZlib(randomLines(random, f.lineSize(width), 12)))) {
				t.Fatalf("%v, %d wide, was left to image/png", f, width)
			}
		}
	}
}

func TestPaethLanesFollowTheSpecification(t *testing.T) {
	distance := func(a, b int) int { return max(a-b, b-a) }
	for i := range 1 << 24 {
		left, above, corner := i&0xff, i>>8&0xff, i>>16
		guess, want := left+above-corner, left
		if distance(guess, above) < distance(guess, want) {
			want = above
		}
		if distance(guess, corner) < distance(guess, want) {
			want = corner
		}
		const lanes = 0x0001_0001_0001_0001
		low, high := ordered(uint64(left)*lanes, uint64(above)*lanes)
		if got := paethLanes(low, high, uint64(corner)*lanes); got != uint64(want)*lanes {
			t.Fatalf("left %d, above %d, corner %d: got %x, want %x", left, above, corner, got, want)
		}
	}
}

func TestDamagedImageDataIsRefused(t *testing.T) {
	f := form{colourRGB, 8}
	lines := randomLines(rand.New(rand.NewPCG(4, 4)), f.lineSize(9), 5)
	good := storeInZlib(lines)
	edit := func(data []byte, at int, by byte) []byte { data = bytes.Clone(data); data[at] += by; return data }
	for name, deflated := range map[string][]byte{
		"zlib header":    edit(good, 1, 1),
		"checksum":       edit(good, len(good)-1, 1),
		"no checksum":    good[:len(good)-4],
		"unknown filter": storeInZlib(edit(lines, 0, 5)),
		"a byte short":   storeInZlib(lines[:len(lines)-1]),
		"a byte over":    storeInZlib(append(bytes.Clone(lines), 0)),
	} {
		bad := parse(t, f.file(9, 5, deflated))
		if _, err := bad.Decode(); err == nil || Stream(pixels.NewComparison(9, 5), parse(t, f.file(9, 5, good)), bad) {
			t.Errorf("%s: the file was read", name)
		}
	}
	if _, err := Parse(f.file(16000, 16000, good)); err == nil || !strings.Contains(err.Error(), "not enough pixel data for 16000x16000") {
		t.Errorf("a header that claims far more than there is: got %v", err)
	}
}

func TestSharedBandsAreNotDecoded(t *testing.T) {
	before, after := mixed(20, 300, layout{}), mixed(20, 300, layout{})
	after.Row(299)[0]++
	a, b := parse(t, Encode(before)), parse(t, Encode(after))
	// Erasing a band once it has been checked shows whether it is read.
	clear(a.idats[0])
	clear(b.idats[0])
	c := pixels.NewComparison(20, 300)
	if !Stream(c, a, b) || !reflect.DeepEqual(c.Difference(), pixels.Compare(before, after)) {
		t.Error("the shared band was read, or the changed one was not")
	}
}

// FuzzRows takes its input as filtered rows, and then as the image data itself.
func FuzzRows(f *testing.F) {
	random := rand.New(rand.NewPCG(5, 5))
	for i, form := range streamedForms {
		f.Add(randomLines(random, form.lineSize(20), 6), uint8(i), uint8(19))
	}
	var small bytes.Buffer
	if err := png.Encode(&small, mixed(8, 4, layout{}).Image()); err != nil {
		f.Fatal(err)
	}
	f.Add(parse(f, small.Bytes()).idats[0], uint8(3), uint8(7))
	f.Fuzz(func(t *testing.T, input []byte, which, lastColumn uint8) {
		form, width := streamedForms[int(which)%len(streamedForms)], int(lastColumn)+1
		streamsAsOracle(t, form.file(width, 4, input))

		size := form.lineSize(width)
		lines := bytes.Clone(input[:len(input)/size*size])
		for i := 0; i < len(lines); i += size {
			lines[i] %= 5
		}
		if len(lines) > 0 && !streamsAsOracle(t, form.file(width, len(lines)/size, storeInZlib(lines))) {
			t.Error("a valid file was left to image/png")
		}
	})
}

func TestOneDigestProvesAFileFromAnotherEncoderTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, form := range streamedForms {
		lines := randomLines(random, form.lineSize(40), 30)
		theirs := form.file(40, 30, storeInZlib(lines))
		ours := parse(t, Encode(oracle(t, theirs)))
		if !SameDigest(ours, parse(t, theirs)) || !SameDigest(parse(t, theirs), ours) {
			t.Errorf("%v: the same pixels were not proved so", form)
		}
		// The last row is unfiltered and then changed, so that only it differs.
		last := lines[len(lines)-form.lineSize(40):]
		clear(last)
		ours = parse(t, Encode(oracle(t, form.file(40, 30, storeInZlib(lines)))))
		if last[len(last)-1] = 2; SameDigest(ours, parse(t, form.file(40, 30, storeInZlib(lines)))) {
			t.Errorf("%v: a change in the last pixel was proved the same", form)
		}
	}
}
