package diagnose

import (
	_ "embed" // for the probe
	"slices"
	"strconv"
	"strings"
)

//go:embed _probes/judge_probe.py
var pythonProbe string

var (
	pythonFrame  = pattern(`(?m)^  File "(?P<file>.*)", line (?P<line>\d+),? in (?P<function>.*)$`)
	pythonError  = pattern(`(?m)^  File ".*\n(?:[ \t].*\n|\n)*(\S.*)`)
	pythonDepth  = pattern(`(?m)^judge-depth (\d+)$`)
	pythonHiding = pattern(`(?m)^judge-hides (?P<function>\S+) (?P<file>.*)$`)
)

// Python returns the kit for CPython and PyPy.
func Python() *Kit {
	probe := func(mode string) *Probe {
		return &Probe{Options: []string{"{probe}", mode}, File: "judge_probe.py", Text: pythonProbe}
	}
	return &Kit{
		ReadCrash: readTraceback, Checker: probe("deep"), LimitsDepth: true,
		Sampler: probe("sample"), ReadSamples: readPythonSamples, LibraryFirst: probe("library-first"),
	}
}

// readTraceback reads the last one, which is of the error that was not caught.
func readTraceback(stderr string) *Crash {
	start := strings.LastIndex(stderr, "Traceback (most recent call last):")
	trace := stderr[max(0, start):] // The start of a long one may have been left out.
	errors := pythonError().FindAllStringSubmatch(trace, -1)
	if errors == nil {
		return nil
	}
	frames := framesIn(trace, pythonFrame())
	slices.Reverse(frames)
	crash := thrown(errors[len(errors)-1][1], frames, []wording{
		{`^IndexError.*`, Index, "${0}"},
		{`^ZeroDivisionError.*`, Division, "${0}"},
		{`^RecursionError.*`, Recursion, "${0}"},
		{`^MemoryError.*`, Memory, "${0}"},
		{`^EOFError.*`, Other, "it reads past the end of the input (${0})"},
		{`.*'NoneType'.*`, Null, "${0}"},
	})
	if depth := pythonDepth().FindStringSubmatch(trace); depth != nil {
		crash.Depth, _ = strconv.Atoi(depth[1]) // 0 stands for unknown.
	}
	return crash
}

func readPythonSamples(stderr string) (stacks [][]Frame) {
	for _, sample := range strings.Split(stderr, "Stack (most recent call first):\n")[1:] {
		stacks = append(stacks, framesIn(sample, pythonFrame()))
	}
	return stacks
}

// HidingFiles reads what a LibraryFirst probe wrote. Each Function is a module.
func HidingFiles(stderr string) []Frame { return framesIn(stderr, pythonHiding()) }
