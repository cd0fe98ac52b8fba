package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"testing"
)

// A reviewer is a browser that has the address of a running tickshot review.
type reviewer struct {
	project
	client        *http.Client
	origin, token string
}

func startReview(p project) reviewer {
	command := p.start("review", "--no-open")
	stdout, err := command.StdoutPipe()
	must(p.T, err)
	must(p.T, command.Start())
	p.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(p.T, err)
	address, err := url.Parse(strings.TrimSpace(line))
	must(p.T, err)
	if address.Hostname() != "127.0.0.1" {
		p.Fatalf("the address is %s", address)
	}
	jar, err := cookiejar.New(nil)
	must(p.T, err)
	return reviewer{p, &http.Client{Jar: jar}, "http://" + address.Host, address.Query().Get("token")}
}

// ask sends a GET, or a POST if there is a body. Headers are names and values in turn.
func (r reviewer) ask(status int, path, body string, headers ...string) string {
	r.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, r.origin+path, strings.NewReader(body))
	must(r.T, err)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := r.client.Do(request)
	must(r.T, err)
	data, err := io.ReadAll(response.Body)
	must(r.T, err)
	must(r.T, response.Body.Close())
	if response.StatusCode != status {
		r.Errorf("%s %s %q gave %d, want %d: %.200s", method, path, headers, response.StatusCode, status, data)
	}
	return string(data)
}

func (r reviewer) decide(path, name, wantError string, wantDone ...string) {
	r.Helper()
	var reply struct {
		Done  []string
		Error string
	}
	must(r.T, json.Unmarshal([]byte(r.ask(200, path, `{"names":["`+name+`"]}`, "X-Tickshot-Token", r.token, "Origin", r.origin)), &reply))
	slices.Sort(reply.Done)
	if !slices.Equal(reply.Done, wantDone) || !strings.Contains(reply.Error, wantError) || wantError == "" && reply.Error != "" {
		r.Errorf("%s %s gave %+v, want %q and the error %q", path, name, reply, wantDone, wantError)
	}
}

func TestReviewAcceptsAndRejects(t *testing.T) {
	p := newProject(t)
	p.check(1, "stride")
	r := startReview(p)
	if page := r.ask(200, "/?token="+r.token, ""); !strings.Contains(page, `<meta name="tickshot-review" content="`+r.token+`"></head>`) {
		t.Error("the page has no token")
	}
	for path, file := range map[string]string{
		"/new/ant/walk/phone/end.png":      projectOut + "/new/ant/walk/phone/end.png",
		"/golden/ant/walk/phone/start.png": projectGoldens + "ant/walk/phone/start.png",
	} {
		if r.ask(200, path, "") != string(p.read(file)) {
			t.Errorf("%s is not %s", path, file)
		}
	}
	p.changes(func() {
		r.decide("/reject", "ant/walk/phone/end.png", "", antWalk...)
		p.run(0, "accept", "ant").says("rejected in review")
		r.decide("/accept", "ant/nothing.png", "no golden called")
	})
	p.changes(func() { r.decide("/accept", "ant/walk/phone/end.png", "", antWalk...) }, antWalk...)
	r.decide("/reject", "ant/walk/phone/end.png", "has been accepted")

	p.write(files{projectGoldens + "cat/walk/phone/end.png": plain})
	p.changes(func() { r.decide("/accept", "cat/walk/phone/end.png", "stale") })

	p.check(1, "blue")
	p.changes(func() { r.decide("/accept", "bee/walk/phone/end.png", "reload") })
	r.ask(200, "/", "")
	r.decide("/accept", "bee/walk/phone/end.png", "", "bee/walk/phone/end.png")
}

func TestReviewAnswersOnlyItsOwnPage(t *testing.T) {
	p := newProject(t)
	p.check(1, "green")
	r := startReview(p)
	const body = `{"names":["ant/walk/phone/end.png"]}`
	port := r.origin[strings.LastIndex(r.origin, ":")+1:]
	p.changes(func() {
		for _, path := range []string{"/", "/?token=wrong", "/report.json", "/golden/ant/walk/phone/end.png"} {
			r.ask(403, path, "")
		}
		r.ask(403, "/?token="+r.token, "", "Host", "other.test:"+port)
		r.ask(200, "/?token="+r.token, "")
		r.ask(403, "/accept", body) // the cookie alone
		r.ask(403, "/accept?token="+r.token, body)
		r.ask(403, "/accept", body, "X-Tickshot-Token", r.token, "Host", "other.test:"+port)
		for _, origin := range []string{"http://other.test", "null", "http://127.0.0.1"} {
			r.ask(403, "/accept", body, "X-Tickshot-Token", r.token, "Origin", origin)
		}
		for _, body := range []string{"{", `{"names":[]}`} {
			r.ask(400, "/accept", body, "X-Tickshot-Token", r.token)
		}
		for _, path := range []string{"/accept", "/new/", "/..%2fgames_test.go", "/golden/..%2f..%2fgames_test.go"} {
			r.ask(404, path, "")
		}
	})
	p.run(2, "review", "--no-open", "--port", port).says("choose another --port")
	bareProject(t).run(2, "review", "--no-open").says("run the check first")
}
