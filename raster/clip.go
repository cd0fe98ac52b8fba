package raster

import (
	"errors"
	"fmt"
	"image"

	"github.com/tickshot/tickshot/internal/display"
)

// maxClips bounds the pictures that a tile has to remember.
const maxClips = 64

var errClipInScene = errors.New("a clip inside Scene: set it before the scene")

// Clip keeps what is drawn from now on inside a box, until the next Pop.
func (c *Canvas) Clip(b Box) {
	switch {
	case c.scene != nil:
		c.fail(errClipInScene)
	case b.empty():
		c.state.clip = image.Rectangle{}
	case c.state.toPixels.Upright():
		c.state.clip = c.state.clip.Intersect(c.pixelsOf(b.corners()))
	default:
		c.path.Reset()
		c.path.Box(b)
		c.ClipPath(&c.path)
	}
}

// ClipPath keeps what is drawn from now on inside a path, with an
// anti-aliased edge, until the next Pop.
func (c *Canvas) ClipPath(p *Path) {
	if c.scene != nil {
		c.fail(errClipInScene)
		return
	}
	if len(c.clips) == maxClips {
		c.fail(fmt.Errorf("more than %d path clips at once: put Push and Pop round each", maxClips))
		return
	}
	end := c.outlineOf(p, nil)
	end.Shape, end.Bounds = display.EndClip, end.Bounds.Intersect(c.state.clip)
	c.state.clip = end.Bounds
	before := len(c.list.Ops)
	c.add(display.Op{Shape: display.BeginClip, Bounds: end.Bounds})
	if len(c.list.Ops) > before {
		c.clips = append(c.clips, end)
		c.state.clips = len(c.clips)
	}
}

// closeClips ends path clips until only so many are open.
func (c *Canvas) closeClips(open int) {
	for len(c.clips) > open {
		last := len(c.clips) - 1
		c.list.Ops = append(c.list.Ops, c.clips[last])
		c.clips = c.clips[:last]
	}
}
