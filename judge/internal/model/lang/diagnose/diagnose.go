// Package diagnose knows, for each language, how to read the trace of a crash,
// and how to build or start a program so that it tells more about itself. It only
// makes and reads text: it neither compiles nor runs anything.
package diagnose

import (
	"regexp"
	"strconv"
	"sync"
)

// Kit is what is known of one language. Only ReadCrash is always set.
type Kit struct {
	// ReadCrash returns nil unless stderr tells of a crash.
	ReadCrash func(stderr string) *Crash
	// Checker makes a crash tell its place and cause.
	Checker *Probe
	// SilentFaults says that Checker stops at faults which an ordinary run passes
	// over, so that it can explain a wrong answer too.
	SilentFaults bool
	// ByteColumns says that a Frame's Column counts bytes, and not characters.
	ByteColumns bool
	// LimitsDepth says that an ordinary run gives up a recursion long before the
	// stack is full, and one under Checker does not.
	LimitsDepth bool
	// Sampler writes the program's stack to standard error many times a second,
	// for ReadSamples. Each stack starts with its innermost frame.
	Sampler     *Probe
	ReadSamples func(stderr string) [][]Frame
	// LibraryFirst prefers a standard module to a file of the same name, and names
	// each such file for HidingFiles.
	LibraryFirst *Probe
}

// Probe is a change to a language's commands.
type Probe struct {
	// Flags end the command of a compiler whose name matches Compilers.
	Flags     []string
	Compilers func() *regexp.Regexp
	// Launcher comes before the command that runs the program, and Options before
	// its word {source} or -cp.
	Launcher, Options []string
	Env               []string
	// File is a further file, with the Text. In the words above, it is {probe}.
	File, Text string
	// Missing matches the compiler's message where a library is not installed, and
	// Install says how to get it.
	Missing func() *regexp.Regexp
	Install string
}

// Frame is one call of a trace. Column is 0 where the trace has none.
type Frame struct {
	Function, File string
	Line, Column   int
}

// Crash is the error that ended a program.
type Crash struct {
	Kind Kind
	// Message says what happened, on one line.
	Message string
	// Frames start with the innermost.
	Frames []Frame
	// Depth is how many calls deep a Recursion went, where that is known.
	Depth int
}

// Kind is a class of crashes.
type Kind string

// The kinds. Recursion is a full stack, and Other any error without a kind.
const (
	Index     Kind = "index"
	Null      Kind = "null"
	Overflow  Kind = "overflow"
	Division  Kind = "division"
	Recursion Kind = "recursion"
	Memory    Kind = "memory"
	Other     Kind = "error"
)

// wording puts the errors that match a pattern into plain words, in which ${1}
// stands for the pattern's first group, and ${0} for all of it.
type wording struct {
	pattern string
	kind    Kind
	words   string
}

// describe goes by the first wording that matches text, and returns nil if none does.
func describe(text string, wordings []wording) *Crash {
	for _, w := range wordings {
		expression := regexp.MustCompile(w.pattern)
		if match := expression.FindStringSubmatchIndex(text); match != nil {
			return &Crash{Kind: w.kind, Message: string(expression.ExpandString(nil, w.words, text, match))}
		}
	}
	return nil
}

// thrown is the crash of a runtime whose own line of error is plain enough, but
// for the wordings.
func thrown(line string, frames []Frame, wordings []wording) *Crash {
	crash := describe(line, append(wordings, wording{`.*`, Other, "${0}"}))
	crash.Frames = frames
	return crash
}

// framesIn finds the matches of a pattern that has some of the groups function,
// file, line and column.
func framesIn(text string, frame *regexp.Regexp) (frames []Frame) {
	for _, match := range frame.FindAllStringSubmatch(text, -1) {
		group := func(name string) string {
			if i := frame.SubexpIndex(name); i >= 0 {
				return match[i]
			}
			return ""
		}
		line, _ := strconv.Atoi(group("line")) // 0 stands for none.
		column, _ := strconv.Atoi(group("column"))
		frames = append(frames, Frame{Function: group("function"), File: group("file"), Line: line, Column: column})
	}
	return frames
}

// pattern compiles on first use, since every worker pays for package initialisation.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
