// Package proofs_test proves that every shot of the gallery depends only on
// ticks. It is apart from the gallery's own test, which it would slow down.
package proofs_test

import (
	"path/filepath"
	"testing"

	"github.com/tickshot/tickshot/gallery"
	"github.com/tickshot/tickshot/harness/tourtest"
)

func TestProofs(t *testing.T) {
	if testing.Short() {
		t.Skip("the proofs play every run many times (leave out -short)")
	}
	for _, game := range gallery.Games() {
		tourtest.Prove(t, game, filepath.Join("..", game.Name, "playtests"))
	}
}
