package chromium

import (
	"fmt"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// KeyDown puts a key down until KeyUp. Code is a KeyboardEvent's, such as KeyA,
// Space or ArrowLeft.
func (t *Tab) KeyDown(code string) error { return t.key(code, true) }

// KeyUp lets a key up.
func (t *Tab) KeyUp(code string) error { return t.key(code, false) }

func (t *Tab) key(code string, down bool) error {
	for _, r := range slices.Sorted(maps.Keys(kb.Keys)) {
		if key := kb.Keys[r]; key.Code == code && !key.Shift {
			events := kb.Encode(r)
			event := *events[len(events)-1]
			if down {
				event = *events[0]
				event.Text = events[1].Text
			}
			return t.do(call(input.DispatchKeyEvent, event))
		}
	}
	return fmt.Errorf("no key has the code %q", code)
}
