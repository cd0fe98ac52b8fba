package outcome

import "testing"

func TestWhatFailsARun(t *testing.T) {
	for _, test := range []struct {
		name string
		run  Run
		want bool
	}{
		{"matching files", Run{Files: []File{{Status: Same}}, Documents: []Document{{Status: Same}}}, false},
		{"updated files", Run{Files: []File{{Status: New, Updated: true}}, Documents: []Document{{Status: Changed, Updated: true}}}, false},
		{"a waived check", Run{Checks: []Check{{Waiver: "fog"}}}, false},
		{"a row with no status", Run{Files: []File{{}}}, true},
		{"a missing picture", Run{Files: []File{{Status: Same}, {Status: Missing}}}, true},
		{"a changed document", Run{Documents: []Document{{Status: Changed}}}, true},
		{"a broken check", Run{Checks: []Check{{Rule: "contrast"}}}, true},
		{"a failure", Run{Failures: []Failure{{Message: "panic"}}}, true},
	} {
		if got := (Outcome{Runs: []Run{{}, test.run}}).Failed(); got != test.want {
			t.Errorf("%s: failed is %v", test.name, got)
		}
	}
}

func TestSummaryNamesAlphaWhenItChanged(t *testing.T) {
	d := Difference{Pixels: 2, MaxLevel: 255, Channels: [4]int{0, 0, 0, 255}, Box: Box{3, 4, 2, 1}}
	if got := d.Summary(); got != "2 pixels changed, up to 255 levels (R 0, G 0, B 0, A 255), in 2x1 at 3,4" {
		t.Error(got)
	}
}
