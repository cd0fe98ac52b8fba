package tourtest_test

import (
	"strings"
	"testing"
)

const forgave = "1 pixel changed, up to 1 level (R 1, G 0, B 0), in 1x1 at 100,50; the tolerance forgave 1 pixel"

func TestASuitesToleranceIsReportedAndAShotMayRefuseIt(t *testing.T) {
	p := newProject(t)
	p.touches(func() {
		p.has(p.passes("tolerated", "-update"), "first.png: "+forgave)
		p.has(p.passes("tolerated", "-test.v=false"), "dot/walk/monitor/first.png: "+forgave)
	})
	p.has(p.read("tickshot-out/report.json"), `"forgiven":{"masked":0,"faint":1,"stray":0}`)
	p.has(p.read("tickshot-out/report.html"), forgave)

	p.write("playtests/walk.tour", strings.Replace(p.read("playtests/walk.tour"), "shot first", "shot first tolerance 0", 1))
	p.has(p.fails("tolerated"), "first.png: 1 pixel changed, up to 1 level (R 1, G 0, B 0), in 1x1 at 100,50\n", "moved.png: "+forgave)
}

func TestOneShotsTolerance(t *testing.T) {
	p := emptyProject(t)
	p.write("playtests/t.tour", "shot a subjects dot")
	p.passes("", "-update")
	p.write("playtests/t.tour", "shot a subjects dot tolerance mask 100 50 1 1 on monitor")
	p.has(p.passes("pixel"), "a.png: "+forgave+" (1 masked)", "a.without-dot.png: "+forgave)
	p.write("playtests/t.tour", "shot a subjects dot tolerance mask 100 50 1 1 on phone")
	p.fails("pixel")
}
