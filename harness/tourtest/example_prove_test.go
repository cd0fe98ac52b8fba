package tourtest_test

import (
	"testing"

	"github.com/tickshot/tickshot/harness/tourtest"
)

// The game is that of the package's example.
func ExampleProve() {
	// In func TestProofs(t *testing.T):
	tourtest.Prove(t, dotGame(), "testdata/playtests")
}

// t is the test that is running an example, since an example is given none.
var t *testing.T

func TestTheExample(test *testing.T) {
	t = test
	Example()
}

func TestTheExampleOfProve(test *testing.T) {
	t = test
	ExampleProve()
}
