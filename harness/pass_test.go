package harness_test

import (
	"math"
	"testing"

	"github.com/tickshot/tickshot/harness"
)

func TestSafeAreas(t *testing.T) {
	for name, c := range map[string]struct {
		pass harness.Pass
		want [4]float64
	}{
		"monitor":                         {harness.Monitor(), [4]float64{0, 0, 1280, 720}},
		"bars hide the notch":             {harness.Phone(), [4]float64{0, 0, 693.33, 369}},
		"either order":                    {harness.PhoneSized(844, 390), [4]float64{0, 0, 693.33, 369}},
		"a 16:9 screen has no bars":       {harness.PhoneSized(360, 640), [4]float64{47, 0, 546, 339}},
		"a tablet's bars hide the bottom": {harness.PhoneSized(768, 1024), [4]float64{47, 0, 930, 576}},
	} {
		area := c.pass.SafeArea()
		for i, got := range []float32{area.X, area.Y, area.W, area.H} {
			if math.Abs(float64(got)-c.want[i]) > 0.01 {
				t.Errorf("%s: got %v, want %v", name, area, c.want)
				break
			}
		}
	}
}
