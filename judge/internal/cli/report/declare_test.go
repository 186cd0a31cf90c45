package report

import (
	"strings"
	"testing"
)

func TestReasonsFitTheTerminal(t *testing.T) {
	long := strings.Repeat("무게는 자연수이다. ", 5)
	for text, want := range map[string]string{
		"n in 1..9   # short\n": "    n in 1..9   # short\n",
		"n in 1..9   # short\n            # " + long + "\nw in 1..n\n": `    n in 1..9
        # short
        # 무게는 자연수이다. 무게는 자연수이다. 무게는 자연수이다. 무게는
        # 자연수이다. 무게는 자연수이다.
    w in 1..n
`,
	} {
		var out strings.Builder
		consoleOf80(&out).declaration(text)
		if out.String() != want {
			t.Errorf("got\n%swant\n%s", &out, want)
		}
	}
}
