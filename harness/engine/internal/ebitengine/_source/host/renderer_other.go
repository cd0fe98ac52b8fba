//go:build !linux

package main

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

func rendererName(library ebiten.GraphicsLibrary) string {
	return library.String() + " on " + runtime.GOOS + "/" + runtime.GOARCH
}
