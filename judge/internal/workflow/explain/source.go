package explain

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/base/textfile"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/lang/diagnose"
	"localjudge/judge/internal/model/lang/scan"
	"localjudge/judge/internal/model/result"
)

// place is a line of one of the user's files.
type place struct {
	file string
	line int
}

// source returns the text of one of the user's files, or "".
func (q *inquiry) source(file string) string {
	text, _ := textfile.Read(file, 32*units.MiB) // Without it, no line is shown.
	return string(q.program.Language.Syntax.Decode(text))
}

func (q *inquiry) lines(file string) []string {
	if _, known := q.sources[file]; !known {
		q.sources[file] = strings.Split(strings.TrimSuffix(q.source(file), "\n"), "\n")
	}
	return q.sources[file]
}

// placeOf returns false for a frame that is not the user's. That includes a line
// past the file's end, which is how Kotlin numbers what it has inlined.
func (q *inquiry) placeOf(frame diagnose.Frame) (place, bool) {
	file := q.program.OwnFile(frame.File)
	return place{file, frame.Line}, file != "" && frame.Line > 0 && frame.Line <= len(q.lines(file))
}

// ownFrames keeps the user's own, under the user's names for their files.
func (q *inquiry) ownFrames(frames []diagnose.Frame) (own []diagnose.Frame) {
	for _, frame := range frames {
		if at, ok := q.placeOf(frame); ok {
			frame.File = at.file
			own = append(own, frame)
		}
	}
	return own
}

// neighbours is how many lines are shown on each side.
const neighbours = 2

// point makes e point at one of ownFrames. percents are the lines' shares of the
// time, if it was sampled; each such line is shown too.
func (q *inquiry) point(e *result.Explanation, frame diagnose.Frame, percents map[int]int) *result.Explanation {
	lines := q.lines(frame.File)
	line := lines[frame.Line-1]
	e.File, e.Line, e.Column = plain.Line(frame.File), frame.Line, frame.Column
	if e.Column < 1 || e.Column > len(line) {
		e.Column = 1 + len(line) - len(strings.TrimLeft(line, " \t"))
	} else if q.kit.ByteColumns {
		e.Column = 1 + utf8.RuneCountInString(line[:e.Column-1])
	}
	numbers := slices.Collect(maps.Keys(percents))
	for number := max(1, e.Line-neighbours); number <= min(len(lines), e.Line+neighbours); number++ {
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	for _, number := range slices.Compact(numbers) {
		text := plain.Line(strings.ReplaceAll(lines[number-1], "\t", "    "))
		e.Source = append(e.Source, result.SourceLine{Number: number, Text: text, Percent: percents[number]})
	}
	return e
}

// commonest returns the frame whose line occurs most often, the earliest of
// equals, and how often. frames must not be empty.
func commonest(frames []diagnose.Frame) (diagnose.Frame, int) {
	counts := map[place]int{}
	for _, frame := range frames {
		counts[place{frame.File, frame.Line}]++
	}
	count := func(frame diagnose.Frame) int { return counts[place{frame.File, frame.Line}] }
	most := slices.MaxFunc(frames, func(a, b diagnose.Frame) int { return count(a) - count(b) })
	return most, count(most)
}

// findTokens returns the lines of the user's files that have a wanted token.
func (q *inquiry) findTokens(wanted func(scan.Token) bool) (frames []diagnose.Frame) {
	for _, file := range q.program.OwnFiles() {
		text := q.source(file)
		line, counted := 1, 0
		for token := range q.program.Language.Syntax.Scan.All(text) {
			if wanted(token) {
				line += strings.Count(text[counted:token.Start], "\n")
				counted = token.Start
				frames = append(frames, diagnose.Frame{File: file, Line: line})
			}
		}
	}
	return slices.Compact(frames)
}

// pointAtFirst leaves e as it is without a frame.
func (q *inquiry) pointAtFirst(e *result.Explanation, frames []diagnose.Frame) *result.Explanation {
	if len(frames) == 0 {
		return e
	}
	return q.point(e, frames[0], nil)
}
