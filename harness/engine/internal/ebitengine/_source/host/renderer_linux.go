package main

import (
	"github.com/ebitengine/purego"
	"github.com/hajimehoshi/ebiten/v2"
)

// rendererName asks the OpenGL driver, since Ebitengine names only the library.
func rendererName(library ebiten.GraphicsLibrary) string {
	const glRenderer = 0x1f01
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, "glGetString")
	if err != nil {
		return library.String()
	}
	var getString func(name uint32) string
	purego.RegisterFunc(&getString, address)
	if name := getString(glRenderer); name != "" {
		return name
	}
	return library.String()
}
