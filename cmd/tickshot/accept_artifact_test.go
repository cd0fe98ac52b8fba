package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"testing"

	"github.com/tickshot/tickshot/internal/outcome"
)

func TestAcceptFromAnotherCheckoutsArtifact(t *testing.T) {
	ci := newProject(t)
	ci.check(1, "stride green")
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	must(t, writer.AddFS(os.DirFS(ci.path(projectOut))))
	must(t, writer.Close())
	downloads := sandbox{t, t.TempDir()}
	downloads.write(files{"out.zip": archive.Bytes()})
	must(t, os.CopyFS(downloads.path("folder/nested"), os.DirFS(ci.path(projectOut))))
	ci.check(0, "stride green", "-update")

	for cwd, from := range map[string]string{".": "out.zip", "games": "folder"} {
		p := newProject(t).in(cwd)
		p.run(0, "accept", "--from", downloads.path(from), "bee")
		p.fails("stride green", "ant", "cat")
		p.run(0, "accept", "--from", downloads.path(from)).says("7 goldens already accepted")
		if !maps.Equal(p.tree(), ci.tree()) {
			t.Errorf("the goldens from %s differ from an update's", from)
		}
		p.check(0, "blue", "-update")
		p.changes(func() { p.run(1, "accept", "--from", downloads.path(from)).says("stale") })
	}
}

// artifactOf makes an artifact that offers data as a new golden.
func artifactOf(t *testing.T, name string, data []byte, edit func(*outcome.Run)) string {
	run := outcome.Run{Name: "run", Goldens: outcome.GoldenFolder{FromOut: "..", FromModule: "games/testdata/golden"}, Files: []outcome.File{{
		Name: name, Status: outcome.New, Evidence: outcome.Evidence{Candidate: "new/file", CandidateDigest: outcome.Digest(name, data)},
	}}}
	if edit != nil {
		edit(&run)
	}
	record, err := json.Marshal(map[string]any{"format": 1, "runs": []outcome.Run{run}})
	must(t, err)
	s := sandbox{t, t.TempDir()}
	s.write(files{"out/suites/a.json": record, "out/new/file": data, "beside.png": data})
	return s.path("out")
}

func TestAnArtifactWritesNothingButGoldens(t *testing.T) {
	p := newProject(t)
	folder := func(name string) func(*outcome.Run) { return func(r *outcome.Run) { r.Goldens.FromModule = name } }
	for _, c := range []struct {
		name string
		data []byte
		edit func(*outcome.Run)
		says string
	}{
		{"../../up.png", plain, nil, "not the name of a golden"},
		{p.path("absolute.png"), plain, nil, "not the name of a golden"},
		{"ant/main.go", plain, nil, "not the name of a golden"},
		{"ant/package.json", []byte("{}"), nil, "not the name of a golden"},
		{".hidden/a.png", plain, nil, "starts with a dot"},
		{"a.png", []byte("text"), nil, "not a valid golden"},
		{"a.png", plain[:len(plain)-30], nil, "not a valid golden"},
		{"a/b/c/result.json", []byte(`{"format":1,"game":"x","tour":"b","pass":"c","hash":"1"}`), nil, "not this run's result line"},
		{"a/b/checkpoints.json", []byte(`{"format":1}`), nil, "no checkpoints"},
		{"a/b/checkpoints.json", []byte(`{"format":2}`), nil, "upgrade tickshot"},
		{"a.png", plain, folder("games"), "--goldens"},
		{"a.png", plain, folder("."), "--goldens"},
		{"a.png", plain, folder("../testdata/golden"), "--goldens"},
		{"a.png", plain, folder("games/playtests/testdata/golden"), "--goldens"},
		{"a.png", plain, folder(p.path(projectGoldens)), "--goldens"},
		{"a.png", plain, func(r *outcome.Run) { r.Files[0].Candidate = "../beside.png" }, "outside the output folder"},
		{"a.png", plain, func(r *outcome.Run) { r.Goldens.Roster = "../x-000000.suite.json" }, "not the name of a roster"},
		{"../../games_test.go", nil, func(r *outcome.Run) { r.Files[0].Status = outcome.Missing }, "not the name of a golden"},
	} {
		p.changes(func() { p.run(1, "accept", "--from", artifactOf(t, c.name, c.data, c.edit)).says(c.says) })
	}

	p.changes(func() {
		p.run(0, "accept", "--from", artifactOf(t, "a.png", append(bytes.Clone(plain), "stowaway"...), nil))
	}, "a.png")
	if bytes.Contains(p.read(projectGoldens+"a.png"), []byte("stowaway")) {
		t.Error("the golden has more than the picture")
	}
	p.changes(func() {
		p.run(0, "accept", "--goldens", "mine", "--from", artifactOf(t, "a.png", plain, folder("games")))
	}, "mine/a.png")
}

func TestAnArtifactGoesThroughNoLink(t *testing.T) {
	p := newProject(t)
	p.link(p.path("games/playtests"), projectGoldens+"link")
	p.changes(func() { p.run(1, "accept", "--from", artifactOf(t, "link/a.png", plain, nil)).says("is a link") })

	artifact := sandbox{t, artifactOf(t, "a.png", plain, nil)}
	must(t, os.Remove(artifact.path("new/file")))
	artifact.link("../../beside.png", "new/file")
	p.changes(func() { p.run(1, "accept", "--from", artifact.dir).says("not a plain file") })
}
