package tourtest_test

import (
	"image/png"
	"strings"
	"testing"
)

func TestABrokenCheckIsReportedUntilItIsWaived(t *testing.T) {
	const fault = `subject "buried" shows 0 pixels; it needs 1 or more to be seen`
	p := emptyProject(t)
	p.write("playtests/t.tour", "shot a subjects buried")
	p.has(p.fails("", "-update"), "a.png: "+fault+" [subject]")
	p.has(p.fails(""), "a.png: "+fault)
	p.has(p.read("tickshot-out/report.json"), `"rule":"subject","file":"dot/t/phone/a.png","line":1,"name":"buried"`)
	p.has(p.read("tickshot-out/report.html"), "shows 0 pixels")

	p.write("playtests/t.tour", "shot a subjects buried\nwaive subject buried because \"it is treasure\"\nwaive contrast gone because fog")
	const unused = `playtests/t.tour:3: unused waiver: no shot breaks contrast for "gone"`
	if output := p.passes("", "-test.v=false"); strings.Count(output, "unused") != 1 || !strings.Contains(output, unused) {
		t.Errorf("want only %q in:\n%s", unused, output)
	}
	p.has(p.read("tickshot-out/report.html"), "Waived: it is treasure", "unused waiver")
	p.has(p.read("tickshot-out/report.json"), `"waiver":"it is treasure"`, "unused waiver")
}

func TestASuitesLimitsAndAWaiverThatOnlyOnePassNeeds(t *testing.T) {
	p := emptyProject(t)
	p.write("playtests/t.tour", "shot a")
	p.passes("", "-update")
	p.has(p.fails("limits"), `a.png: text "0 wood" is 18 points; it needs 20 or more`, "PASS: TestTours/dot/t/monitor")
	p.has(p.read("tickshot-out/report.html"), "1 check broken", `alt="Close-up of the fault" src="data:image/png;base64,iVBOR`)
	if strings.Contains(p.read("tickshot-out/report.json"), "close_up") {
		t.Error("report.json has a picture in it")
	}
	p.write("playtests/t.tour", "shot a\nwaive text-size \"0 wood\" because decoration")
	for _, run := range []string{"TestTours", "TestTours/dot/t/monitor"} {
		if output := p.passes("limits", "-test.run="+run); strings.Contains(output, "unused") {
			t.Errorf("the phone needs the waiver:\n%s", output)
		}
	}
	p.has(p.fails("bad limits"), "game dot: the limit Contrast is 45 (make it from 0 to 21, or harness.Off)")
}

func TestPassesMustHaveTheSameStateWithoutAnyGolden(t *testing.T) {
	p := projectWithoutGoldens(t)
	output := p.fails("meddle")
	p.has(output, "moved.png: the state hash is ", "on pass phone", "on pass monitor", "[same-state]")
	if output := p.fails(""); strings.Contains(output, "same-state") {
		t.Errorf("a game whose views leave it alone:\n%s", output)
	}
}

func TestAddedPassesHaveGoldensAndChecks(t *testing.T) {
	p := emptyProject(t)
	p.write("playtests/t.tour", "shot a")
	p.passes("more passes", "-update")
	for pass, want := range map[string][2]int{"tablet": {2360, 1640}, "portrait": {1170, 2532}, "4k": {3840, 2160}} {
		config, err := png.DecodeConfig(strings.NewReader(p.read(goldens + "t/" + pass + "/a.png")))
		if err != nil || [2]int{config.Width, config.Height} != want {
			t.Errorf("%s is %dx%d (%v)", pass, config.Width, config.Height, err)
		}
	}
	p.has(p.fails("a deep notch"), "from the top edge; the safe area needs 120 [safe-area]",
		"FAIL: TestTours/dot/t/portrait", "PASS: TestTours/dot/t/tablet", "PASS: TestTours/dot/t/4k")
}
