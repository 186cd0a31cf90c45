package diagnose

import "strings"

var (
	goError = pattern(`(?:panic|fatal error): .*`)
	goFrame = pattern(`(?m)^(?:main\.)?(?P<function>\S+)\(.*\)\n\t(?P<file>.*):(?P<line>\d+)`)
)

// Go returns the kit for Go.
func Go() *Kit { return &Kit{ReadCrash: readPanic} }

func readPanic(stderr string) *Crash {
	at := goError().FindStringIndex(stderr)
	if at == nil || !strings.Contains(stderr[at[1]:], "\ngoroutine ") {
		return nil
	}
	return thrown(stderr[at[0]:at[1]], framesIn(stderr[at[1]:], goFrame()), []wording{
		{`.*(index|bounds) out of range.*`, Index, "${0}"},
		{`.*nil pointer dereference`, Null, "${0}"},
		{`.*integer divide by zero`, Division, "${0}"},
		{`^fatal error: stack overflow`, Recursion, "${0}"},
		{`.*out of memory`, Memory, "${0}"},
	})
}
