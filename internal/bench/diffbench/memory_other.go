//go:build !linux

package diffbench

import "os"

func forgetPeak() {}

// peakMegabytes returns 0, for unknown.
func peakMegabytes(*os.ProcessState) int { return 0 }
