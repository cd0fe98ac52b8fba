package kernel

import "github.com/tickshot/tickshot/internal/display"

// Without assembly, simd.AVX2 is never set and none of these is reached.

const absent = "kernel: this build has no AVX2 assembly"

func fillAVX2(*uint32, uint32, int)                                 { panic(absent) }
func copyAVX2(_, _ *uint32, _, _, _ int)                            { panic(absent) }
func overAVX2(_, _ *uint32, _, _, _ int)                            { panic(absent) }
func overMaskAVX2(_, _ *uint32, _ int, _ *uint8, _, _, _ int)       { panic(absent) }
func tintAVX2(_, _ *uint32, _ uint32, _ int)                        { panic(absent) }
func resolveAVX2(*uint8, *int32, int, int, bool)                    { panic(absent) }
func rampAVX2(_ *float32, _, _, _ float32, _ int)                   { panic(absent) }
func radiusAVX2(*Streams, int)                                      { panic(absent) }
func addressAVX2(*Streams, *Sampler, int)                           { panic(absent) }
func nearestAVX2(*Streams, *uint32, int)                            { panic(absent) }
func bilinearAVX2(*Streams, *uint32, int, uint32, int)              { panic(absent) }
func projectAVX2(*Points, *display.Positions, int, *Projection)     { panic(absent) }
func visibilityAVX2(*Tile, *Triangle, *uint32, int)                 { panic(absent) }
func collectAVX2(_ *uint32, _ *Tile, _ uint32, _, _, _, _ int) int  { panic(absent) }
func coverAVX2(_ *uint32, _ *Tile, _ *Triangle, _, _, _, _ int) int { panic(absent) }
func sunlightAVX2(*Streams, *Daylight, int)                         { panic(absent) }
func locateAVX2(*Streams, *Eye, int)                                { panic(absent) }
func lamplightAVX2(*Streams, *Lamp, int)                            { panic(absent) }
func finishAVX2(*Streams, *display.Material, int)                   { panic(absent) }
func scatterAVX2(*Tile, *Streams, int)                              { panic(absent) }
func blendAVX2(*Tile, *Streams, int)                                { panic(absent) }
func hazeAVX2(*uint32, *float32, *Fog, bool, int)                   { panic(absent) }

func interpolateAVX2(*Streams, int, int, *Tile, *Triangle, *Surface, *display.Draw, *display.Face, *display.Vertex) {
	panic(absent)
}
