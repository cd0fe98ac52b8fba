package pngfile

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/tickshot/tickshot/internal/outcome"
	"github.com/tickshot/tickshot/internal/store/internal/pixels"
)

const (
	// stampChunk is ancillary, private and unsafe to copy, so an editor that
	// changes the pixels has to drop it.
	stampChunk   = "tkSH"
	stampVersion = 1
	// claimSize covers the version, the rows in a band and the pixel digest.
	claimSize = 1 + 4 + digestSize

	digestSize = 16
)

type digest = [digestSize]byte

// A stamp is what a file's digest chunk claims.
type stamp struct {
	bandRows int
	pixels   digest
}

// Holds reports whether the file's digest proves that it has exactly p's
// pixels. If not, only decoding can tell.
func (f *File) Holds(p pixels.Picture) bool {
	return f.stamp != nil && f.Width == p.Width && f.Height == p.Height && f.stamp.pixels == digestOf(p)
}

// Stamped reports whether the file is as tickshot wrote it.
func (f *File) Stamped() bool { return f.stamp != nil }

// CheckVersion refuses, as a golden, a file whose digest chunk is of a later
// version. Its error matches [errors.ErrUnsupported].
func (f *File) CheckVersion() error {
	if f.version <= stampVersion {
		return nil
	}
	return outcome.NewerFormat("the golden", int(f.version), stampVersion)
}

func digestOf(p pixels.Picture) digest {
	var hasher xxh3.Hasher
	startDigest(&hasher, p.Width, p.Height, p.PixelSize())
	if p.Stride == len(p.Row(0)) {
		write(&hasher, p.Pix[:p.Stride*p.Height])
	} else {
		for y := range p.Height {
			write(&hasher, p.Row(y))
		}
	}
	return hasher.Sum128().Bytes()
}

func startDigest(hasher *xxh3.Hasher, width, height, pixelSize int) {
	var size [9]byte
	binary.BigEndian.PutUint32(size[0:], uint32(width))
	binary.BigEndian.PutUint32(size[4:], uint32(height))
	size[8] = byte(2 * pixelSize)
	write(hasher, size[:])
}

// decodesTo reports whether a file that streams has the pixels of a digest.
func (f *File) decodesTo(want digest) bool {
	r := f.rows()
	defer r.release()
	var hasher xxh3.Hasher
	for y := range f.Height {
		row, ok := r.read(y, nil)
		if !ok {
			return false
		}
		if row.PixelSize == pixels.RGB8 {
			r.rgba = withSlack(r.rgba, f.Width*pixels.RGBA8)
			pixels.AddAlpha(r.rgba, row.Pix)
			row = pixels.Row{Pix: r.rgba, PixelSize: pixels.RGBA8}
		}
		if y == 0 {
			startDigest(&hasher, f.Width, f.Height, row.PixelSize)
		}
		write(&hasher, row.Pix)
	}
	return hasher.Sum128().Bytes() == want
}

func write(hasher *xxh3.Hasher, data []byte) {
	_, _ = hasher.Write(data) // never fails
}

// A sealer ties a stamp to every chunk that decides the pixels, so that a stamp
// left behind by an edit is ignored.
type sealer struct{ hasher xxh3.Hasher }

func (s *sealer) add(chunk []byte) { write(&s.hasher, chunk) }

func (s *sealer) finish(claim []byte) digest {
	write(&s.hasher, claim)
	return s.hasher.Sum128().Bytes()
}

func (s stamp) encode(seal *sealer) []byte {
	claim := binary.BigEndian.AppendUint32([]byte{stampVersion}, uint32(s.bandRows))
	claim = append(claim, s.pixels[:]...)
	sealed := seal.finish(claim)
	return append(claim, sealed[:]...)
}

// readStamp returns nil for a chunk that is absent, of another version or no
// longer true. None of those is an error: the pixels are still there to decide.
func readStamp(body []byte, seal *sealer) *stamp {
	if len(body) != claimSize+digestSize || body[0] != stampVersion || seal.finish(body[:claimSize]) != digest(body[claimSize:]) {
		return nil
	}
	return &stamp{bandRows: int(min(binary.BigEndian.Uint32(body[1:]), pixels.MaxPixels)), pixels: digest(body[5:])}
}
