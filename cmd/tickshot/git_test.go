package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func (s sandbox) git(args ...string) string {
	s.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		s.Skip("install git to run this test")
	}
	return s.finish(0, s.program("git", append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com"}, args...)...)).stdout
}

func (s sandbox) commit(initFlags ...string) {
	s.Helper()
	s.git(append([]string{"init"}, initFlags...)...)
	s.git("add", ".")
	s.git("commit", "-m", "Pictures")
}

func TestGit(t *testing.T) {
	s := newSandbox(t, files{
		".gitignore": []byte("ignored/\n"), "ignored/x.png": plain, "top.png": plain,
		"g/é [1].PNG": plain, "g/recoded.png": plain, "g/gone/x.png": plain, "g/same.png": plain,
	})
	s.commit()
	s.write(files{"g/é [1].PNG": touched, "g/recoded.png": reencoded, "g/untracked.png": plain})
	must(t, os.RemoveAll(s.path("g/gone")))

	all := []string{"g/gone/x.png=missing", "g/recoded.png=same", "g/same.png=same", "g/untracked.png=new", "g/é [1].PNG=changed", "top.png=same"}
	for range 2 {
		s.run(1, "diff", "--git", "HEAD", "--json", "--report", "out").lists(all...)
	}
	below := []string{"gone/x.png=missing", "recoded.png=same", "same.png=same", "untracked.png=new", "é [1].PNG=changed"}
	s.run(1, "diff", "--git", "HEAD", "g/", "--json").lists(below...)
	s.run(1, "diff", "--git", "HEAD", s.path("g"), "--json").lists(below...)
	inFolder := s.command("diff", "--git", "HEAD", "--json")
	inFolder.Dir = s.path("g")
	s.finish(1, inFolder).lists(below...)
	s.run(1, "diff", "--git", "HEAD", "g/é [1].PNG").says("1 pixel changed", "1 file:")
	s.run(1, "diff", "--git", "HEAD", "g/gone", "--json").lists("gone/x.png=missing")

	s.commit()
	s.run(0, "diff", "--git", "HEAD").prints("5 files: 5 same\n")
	s.run(1, "diff", "--git", "HEAD~1", "--json").lists(all...)
}

func TestGitIndexIsNotTrusted(t *testing.T) {
	s := newSandbox(t, files{"x.png": plain, "cut.png": plain[:60]})
	s.commit()
	s.git("update-index", "--assume-unchanged", "x.png")
	s.write(files{"x.png": touched})
	s.run(2, "diff", "--git", "HEAD", "--json").lists("cut.png=error", "x.png=changed")
}

func TestGitIsAskedOnceAndOnlyForWhatDiffers(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			s := newSandbox(t, files{"a.png": plain, "b.png": plain, "c.png": plain})
			s.commit("--object-format=" + format)
			for want := range 2 {
				trace := fmt.Sprint("trace", want)
				command := s.command("diff", "--git", "HEAD")
				command.Env = append(command.Env, "GIT_TRACE="+s.path(trace))
				s.finish(want, command)
				if got := strings.Count(string(s.read(trace)), "git cat-file"); got != want {
					t.Errorf("git cat-file ran %d times, want %d", got, want)
				}
				s.write(files{"a.png": touched, "b.png": wobbly})
			}
		})
	}
}

func TestGitLFS(t *testing.T) {
	id := func(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
	s := newSandbox(t, files{
		"same.png": lfsPointer(id(turned)), "fetched.png": lfsPointer(id(plain)),
		"unfetched.png": lfsPointer(id(wobbly)), "unpulled.png": lfsPointer(id(wobbly)),
	})
	s.commit()
	s.write(files{"same.png": turned, "fetched.png": touched, "unfetched.png": plain,
		".git/lfs/objects/" + id(plain)[:2] + "/" + id(plain)[2:4] + "/" + id(plain): plain})
	s.run(2, "diff", "--git", "HEAD", "--json").lists("fetched.png=changed", "same.png=same", "unfetched.png=error", "unpulled.png=error")
	s.run(2, "diff", "--git", "HEAD", "unfetched.png").says("HEAD:unfetched.png: the file is a Git LFS pointer", "git lfs fetch origin HEAD")
	s.run(2, "diff", "--git", "HEAD", "unpulled.png").says("Git LFS pointer", "git lfs pull")
}

func TestGitLinks(t *testing.T) {
	s := newSandbox(t, files{"x.png": plain, "g/z.png": plain})
	s.link("../x.png", "g/link.png")
	s.link("nowhere", "g/broken.png")
	s.commit()
	s.write(files{"x.png": touched, "g/nowhere": plain, "g/z.png": touched})
	s.run(2, "diff", "--git", "HEAD", "g", "--json").lists("broken.png=error", "link.png=changed", "z.png=changed")
}

func TestGitMistakes(t *testing.T) {
	s := newSandbox(t, files{"x.png": plain, "docs/notes.txt": nil})
	s.git("--version")
	s.run(2, "diff", "--git", "HEAD").says("not in a git work tree")
	s.commit()
	s.run(2, "diff", "--git", "mian").says(`git knows no commit "mian"`)
	s.run(2, "diff", "--git", "HEAD", "docs").says("there is no PNG file at docs")
	s.run(2, "diff", "--git", "HEAD", "typo/x").says("there is no PNG file at typo/x")
	withoutGit := s.command("diff", "--git", "HEAD")
	withoutGit.Env = append(withoutGit.Env, "PATH=")
	s.finish(2, withoutGit).says("needs git")
}
