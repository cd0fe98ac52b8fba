package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
)

// MaxMessage is the most bytes in a message, without its line's end.
const MaxMessage = 4 << 20

// Violation is a message that breaks the protocol.
type Violation string

func (v Violation) Error() string { return string(v) }

// AuthError says that a first message did not come with the token, so that it
// may not be the adapter's at all.
type AuthError string

// ClosedUnused is the error of a connection that ended before its first byte.
const ClosedUnused AuthError = "it sent no hello: EOF"

func (e AuthError) Error() string { return string(e) }

// Write sends one message.
func Write(w io.Writer, message any) error {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e.Encode(message)
}

// Reader reads an adapter's messages in bounded memory. Its errors are a
// [*Failure], a [Violation], a [Refusal], or those of the connection.
type Reader struct {
	in   *bufio.Reader
	line []byte
	// unfinished describes the message that the connection failed in.
	unfinished string
	// mayRefuse is set by a hello with [CanFrames].
	mayRefuse bool
	// Busy, if not nil, is called when such an adapter says that it is still at work.
	Busy func()
}

// NewReader reads from a connection.
func NewReader(r io.Reader) *Reader {
	const buffered = 256 << 10 // or each row of a frame would be a system call
	return &Reader{in: bufio.NewReaderSize(r, buffered)}
}

// Hello reads the first message. Until the token is seen, any error is an
// [AuthError]. The hello is returned without its token.
func (r *Reader) Hello(token string) (Hello, error) {
	var first struct {
		Token    string          `json:"token"`
		Protocol json.RawMessage `json:"protocol"`
	}
	if err := r.next(); err != nil {
		return Hello{}, AuthError(cmp.Or(r.unfinished, fmt.Sprintf("it sent no hello: %v", err)))
	}
	if err := json.Unmarshal(r.line, &first); err != nil {
		return Hello{}, AuthError(r.malformed("hello", err))
	}
	if subtle.ConstantTimeCompare([]byte(first.Token), []byte(token)) != 1 {
		return Hello{}, AuthError(`its "token" is not the value of ` + EnvToken)
	}
	// A newer hello may have any shape, so its version is read first.
	var version int
	if json.Unmarshal(first.Protocol, &version) == nil && version > Version {
		return Hello{}, Violation(fmt.Sprintf("the adapter speaks protocol %d, and this tickshot only protocol %d (upgrade tickshot)", version, Version))
	}
	r.line = bytes.ReplaceAll(r.line, []byte(token), []byte("..."))
	var hello Hello
	if err := r.decode("hello", &hello); err != nil {
		return Hello{}, err
	}
	if hello.Protocol != Version {
		return Hello{}, r.malformed("hello", fmt.Errorf(`its "protocol" must be %d`, Version))
	}
	hello.Token, r.mayRefuse = "", hello.Gives(CanFrames)
	return hello, nil
}

var busy = regexp.MustCompile(`^\s*\{\s*"busy"\s*:\s*true\s*\}\s*$`)

// Reply reads the answer to a request.
func (r *Reader) Reply(do string, into Reply) error {
	for {
		if err := r.next(); err != nil {
			return err
		}
		if !r.mayRefuse || !busy.Match(r.line) {
			return r.decode("reply to "+do, into)
		}
		if r.Busy != nil {
			r.Busy()
		}
	}
}

// Frame reads a frame into a whole image of the size that was asked for, and
// leaves it upright and opaque.
func (r *Reader) Frame(into *image.NRGBA) error {
	var f Frame
	if err := r.Reply(DoFrame, &f); err != nil {
		return err
	}
	width, height := into.Rect.Dx(), into.Rect.Dy()
	switch {
	case f.Width != width || f.Height != height:
		return Violation(fmt.Sprintf("the frame is of the wrong size: %dx%d, where the pass is %dx%d (the adapter must draw at %s by %s)",
			f.Width, f.Height, width, height, EnvWidth, EnvHeight))
	case f.Bytes != 4*width*height:
		return Violation(fmt.Sprintf("the frame is of the wrong size: %d bytes, where %dx%d in RGBA is %d", f.Bytes, width, height, 4*width*height))
	}
	for rows := range height {
		y := rows
		if f.Flip {
			y = height - 1 - rows
		}
		row := into.Pix[y*into.Stride:][:4*width]
		if n, err := io.ReadFull(r.in, row); err != nil {
			r.unfinished = fmt.Sprintf("only %d of the frame's %d bytes came", rows*len(row)+n, f.Bytes)
			return err
		}
		for i := 3; i < len(row); i += 4 {
			row[i] = 0xff
		}
	}
	return nil
}

// next reads a line.
func (r *Reader) next() error {
	r.line = r.line[:0]
	for {
		part, err := r.in.ReadSlice('\n')
		r.line = append(r.line, bytes.TrimSuffix(part, []byte("\n"))...)
		if len(r.line) > MaxMessage {
			return Violation(fmt.Sprintf("the adapter's reply is oversized: longer than the limit of %d MiB (give less state, or end each message with a newline); it begins %s", MaxMessage>>20, r.excerpt()))
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && len(r.line) > 0 {
			r.unfinished = "no newline came after " + r.excerpt()
		}
		return err
	}
}

// Unfinished says how much of a message had come when the connection failed,
// and is empty if none had.
func (r *Reader) Unfinished() string { return r.unfinished }

func (r *Reader) decode(what string, into Reply) error {
	if !bytes.HasPrefix(bytes.TrimSpace(r.line), []byte("{")) {
		return r.malformed(what, errors.New("it is not a JSON object"))
	}
	var failure struct {
		Error *string `json:"error"`
		Trace string  `json:"trace"`
		// For other adapters these are unknown keys, which may be of any type.
		Replay any `json:"replay"`
		Full   any `json:"full"`
	}
	if err := json.Unmarshal(r.line, &failure); err != nil {
		return r.malformed(what, err)
	}
	if failure.Error != nil {
		return &Failure{Message: cmp.Or(*failure.Error, "the adapter gives no cause"), Trace: failure.Trace}
	}
	if r.mayRefuse && failure.Full == true {
		return NeedsFull
	} else if r.mayRefuse && failure.Replay == true {
		return NeedsReplay
	}
	if err := json.Unmarshal(r.line, into); err != nil {
		return r.malformed(what, err)
	}
	if err := into.check(); err != nil {
		return r.malformed(what, err)
	}
	return nil
}

func (r *Reader) malformed(what string, cause error) Violation {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](cause); ok {
		cause = fmt.Errorf("%q cannot be this %.40s", wrong.Field, wrong.Value)
	}
	return Violation(fmt.Sprintf("the adapter's %s is malformed: %v, in %s", what, cause, r.excerpt()))
}

func (r *Reader) excerpt() string {
	const shown = 100
	if len(r.line) <= shown {
		return fmt.Sprintf("%#q", r.line)
	}
	return fmt.Sprintf("%#q", slices.Concat(r.line[:shown], []byte("...")))
}
