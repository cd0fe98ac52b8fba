package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

type colour string

const (
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
	dim    colour = "2"
)

// A style says whether text is coloured.
type style bool

func styleOf(file *os.File) style { return style(os.Getenv("NO_COLOR") == "" && isTerminal(file)) }

func (s style) paint(c colour, text string) string {
	if !s {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// printable quotes text, such as a file's name, that would garble a terminal.
func printable(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

// A console is buffered standard output, above a progress bar on standard error
// if that is a terminal.
type console struct {
	out *bufio.Writer
	style
	hasBar, barShown bool
	drawn            time.Time
}

const (
	barWidth    = 24
	barInterval = 80 * time.Millisecond
)

// newConsole returns a console, which may show a bar only if all output is whole lines.
func newConsole(wholeLines bool) *console {
	return &console{
		out:    bufio.NewWriterSize(os.Stdout, 32<<10),
		style:  styleOf(os.Stdout),
		hasBar: isTerminal(os.Stderr) && (wholeLines || !isTerminal(os.Stdout)),
	}
}

// line prints at once, so that a long comparison can be watched.
func (c *console) line(text string) error {
	_, _ = c.out.WriteString(text + "\n") // Flush returns the error again
	return c.flush()
}

func (c *console) flush() error {
	if c.barShown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		c.barShown = false
	}
	if err := c.out.Flush(); err != nil {
		return fmt.Errorf("cannot print the results: %w", err)
	}
	return nil
}

func (c *console) progress(done, total int) {
	if !c.hasBar || done == total || c.barShown && time.Since(c.drawn) < barInterval {
		return
	}
	filled := barWidth * done / total
	fmt.Fprintf(os.Stderr, "\r%s%s %d/%d", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), done, total)
	c.barShown, c.drawn = true, time.Now()
}
