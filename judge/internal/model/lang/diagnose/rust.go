package diagnose

import (
	"slices"
	"strings"
)

var (
	rustCompiler = pattern(`^rustc$`)
	// Before Rust 1.73 the message came first, in quotes.
	rustPanic = pattern(`panicked at (?:'(.*)', )?(?P<file>.*?):(?P<line>\d+):(?P<column>\d+)(?::\n(.*))?`)
	rustFrame = pattern(`(?m)^ +\d+: (?P<function>.*)\n +at (?P<file>.*?):(?P<line>\d+)(?::(?P<column>\d+))?$`)
)

// Rust returns the kit for Rust.
func Rust() *Kit {
	return &Kit{ReadCrash: readRustPanic, SilentFaults: true, Checker: &Probe{
		Flags: strings.Fields("-C strip=none -C debuginfo=1 -C overflow-checks=on"), Compilers: rustCompiler, Env: []string{"RUST_BACKTRACE=1"},
	}}
}

func readRustPanic(stderr string) *Crash {
	if strings.Contains(stderr, " has overflowed its stack") {
		return &Crash{Kind: Recursion, Message: "the stack is full"}
	}
	match := rustPanic().FindStringSubmatch(stderr)
	if match == nil {
		return nil
	}
	frames := slices.Concat(framesIn(match[0], rustPanic()), framesIn(stderr, rustFrame()))
	return thrown("panic: "+match[1]+match[len(match)-1], frames, []wording{
		{`.*(index out of bounds|out of range for).*`, Index, "${0}"},
		{`.*(divide by|divisor of) zero`, Division, "${0}"},
		{`^panic: (attempt to .* with overflow)`, Overflow, "overflow: ${1}"},
	})
}
