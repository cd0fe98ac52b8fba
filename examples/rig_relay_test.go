package examples

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
)

// With these variables, the test binary stands in for an engine: it starts the
// real one, and spoils the first frame that it sends.
const (
	relayProgram = "EXAMPLES_RELAY_PROGRAM"
	relayFault   = "EXAMPLES_RELAY_FAULT"
	relayLog     = "the relay is spoiling this reply"
)

// relayFaults has what the message must say of each.
var relayFaults = map[string]string{
	"wrong frame size": "640x720",
	"malformed reply":  "malformed",
	"oversized reply":  "4 MiB",
}

func relayed(program, name, want string) fault {
	self, _ := os.Executable() // without it, the run fails for another cause
	return fault{
		settings: fmt.Sprintf("program = %q", self),
		env:      []string{relayProgram + "=" + program, relayFault + "=" + name},
		want:     []string{want, relayLog},
	}
}

func relay(program string) (status int) {
	engine := exec.Command(program, os.Args[1:]...)
	engine.Stdout, engine.Stderr = os.Stdout, os.Stderr
	// Without a port this is no boot, but the engine's version or an import.
	if port := os.Getenv("TICKSHOT_PORT"); port != "" {
		door, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			fmt.Println(err)
			return 1
		}
		engine.Env = append(os.Environ(), fmt.Sprint("TICKSHOT_PORT=", door.Addr().(*net.TCPAddr).Port))
		go func() { fmt.Println("the relay has ended:", forward(door, port)) }()
	}
	if err := engine.Run(); engine.ProcessState == nil {
		fmt.Println(err)
		return 1
	}
	return engine.ProcessState.ExitCode()
}

var frameHeader = regexp.MustCompile(`"bytes"\s*:\s*\d`)

func forward(door net.Listener, port string) error {
	engine, err := door.Accept()
	if err != nil {
		return err
	}
	harness, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(engine, harness) // either way, the harness has gone
		_ = engine.Close()
	}()
	for replies := bufio.NewReader(engine); ; {
		line, err := replies.ReadBytes('\n')
		if err != nil {
			return err
		}
		if frameHeader.Match(line) {
			fmt.Println(relayLog)
			_, err = harness.Write(spoilt(os.Getenv(relayFault)))
			return err
		}
		if _, err := harness.Write(line); err != nil {
			return err
		}
	}
}

func spoilt(fault string) []byte {
	switch fault {
	case "wrong frame size":
		const size = 640 * 720 * 4
		return append(fmt.Appendf(nil, `{"width":640,"height":720,"bytes":%d}`+"\n", size), make([]byte, size)...)
	case "malformed reply":
		return []byte(`{"width":1280,"hei` + "\n")
	}
	return append(bytes.Repeat([]byte(" "), 5<<20), "{}\n"...)
}
