package diagnose

import (
	"slices"
	"strings"
	"testing"
)

var crashes = []struct {
	kit     func() *Kit
	stderr  string
	kind    Kind
	message string
	frame   Frame
}{
	{C, "x=1\na.cpp:9:18: runtime error: index -1 out of bounds for type 'int [5]'\n    #0 0x1 in main /b/a.cpp:9\n",
		Index, "index before the start: -1, in an array int [5]", Frame{File: "a.cpp", Line: 9, Column: 18}},
	{C, "stl_stack.h:232: T& std::stack<T>::top() [with T = int]: Assertion '!this->empty()' failed.\nAddressSanitizer:DEADLYSIGNAL\n===\n" +
		"==1==ERROR: AddressSanitizer: ABRT on unknown address\n    #0 0x1 in f(std::vector<int, A<int> >&) /my cache/a.cpp:4\n\n    #0 0x2 in g b.cpp:1\n",
		Index, "top() of an empty container", Frame{Function: "f", File: "/my cache/a.cpp", Line: 4}},
	{Python, "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\nKeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\n" +
		"Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    f()\n  File \"a.py\", line 3, in f\n    1 / 0\n    ~~^~~\nZeroDivisionError: division by zero\n",
		Division, "ZeroDivisionError: division by zero", Frame{Function: "f", File: "a.py", Line: 3}},
	{JVM, "3 Exception in thread \"main\" java.lang.ExceptionInInitializerError\n\tat Main.main(Main.java:2)\n" +
		"Caused by: java.util.EmptyStackException\n\tat java.base/java.util.Stack.peek(Stack.java:101)\n\tat T.<clinit>(Stack.java:7)\n\t... 1 more\n",
		Other, "java.util.EmptyStackException", Frame{Function: "T.<clinit>", File: "Stack.java", Line: 7}},
	{JavaScript, "/b/a.js:2\nx.y\n  ^\n\nTypeError: Cannot read properties of null (reading 'y')\n    at f (/b (2)/a.js:2:3)\n\nNode.js v20\n",
		Null, "TypeError: Cannot read properties of null (reading 'y')", Frame{Function: "f", File: "/b (2)/a.js", Line: 2, Column: 3}},
	{Go, "panic: runtime error: integer divide by zero\n\ngoroutine 1 [running]:\nmain.(*T).f(...)\n\ta.go:4 +0x1d\n",
		Division, "panic: runtime error: integer divide by zero", Frame{Function: "(*T).f", File: "a.go", Line: 4}},
	{Rust, "thread 'main' panicked at a.rs:3:20:\nattempt to add with overflow\n", Overflow, "overflow: attempt to add with overflow", Frame{File: "a.rs", Line: 3, Column: 20}},
	{Rust, "thread 'main' panicked at 'no', a.rs:3:20\n", Other, "panic: no", Frame{File: "a.rs", Line: 3, Column: 20}},
}

func TestReadCrash(t *testing.T) {
	for _, c := range crashes {
		crash := c.kit().ReadCrash(c.stderr)
		if crash == nil {
			t.Errorf("no crash in %q", c.stderr)
			continue
		}
		first := crash.Frames[max(0, slices.IndexFunc(crash.Frames, func(f Frame) bool { return f.File != "" }))]
		if crash.Kind != c.kind || crash.Message != c.message || first != c.frame {
			t.Errorf("got %+v, want %s, %q at %+v", crash, c.kind, c.message, c.frame)
		}
	}
}

func TestDebugPrintsAreNoCrash(t *testing.T) {
	for _, c := range crashes {
		if crash := c.kit().ReadCrash("Error: 3\nRuntimeException\npanic: 2\na.cpp:1:2\n"); crash != nil {
			t.Errorf("got %+v", crash)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range crashes {
		f.Add(c.stderr)
	}
	f.Fuzz(func(t *testing.T, stderr string) {
		for _, kit := range []*Kit{C(), Python(), JVM(), JavaScript(), Go(), Rust()} {
			if crash := kit.ReadCrash(stderr); crash != nil && (crash.Kind == "" || strings.Contains(string(crash.Kind), " ")) {
				t.Errorf("got the kind %q", crash.Kind)
			}
			if kit.ReadSamples != nil && len(kit.ReadSamples(stderr)) > strings.Count(stderr, "\n")+len(stderr)/20 {
				t.Error("more samples than the text can hold")
			}
		}
	})
}
