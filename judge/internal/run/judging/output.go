package judging

import (
	"io"
	"strings"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/compare"
	"localjudge/judge/internal/model/mismatch"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
)

// tallied is how much of an output is kept to count the lines that differ.
const tallied = int(units.MiB)

// keptOutput is the start of an output.
type keptOutput struct {
	text []byte
	room int
	cut  bool
}

func (k *keptOutput) Write(data []byte) (int, error) {
	fits := min(len(data), k.room-len(k.text))
	k.text = append(k.text, data[:fits]...)
	k.cut = k.cut || fits < len(data)
	return len(data), nil
}

// shown is at most size bytes of the output, of which an interaction has none.
func (k *keptOutput) shown(size int, apart bool) *result.Output {
	if k == nil {
		return &result.Output{}
	}
	return &result.Output{Text: string(k.text[:min(len(k.text), size)]), Cut: k.cut || len(k.text) > size, Apart: apart}
}

// keeping makes consume keep the output too, if the options need it.
func (cr *caseRunner) keeping(consume func(io.Reader) error) (*keptOutput, func(io.Reader) error) {
	room := cr.options.Keep
	if cr.options.Tally && !cr.hasFailed.Load() {
		room = max(room, tallied)
	}
	if room == 0 {
		return nil, consume
	}
	kept, ok := cr.spareOutputs.Get().(*keptOutput)
	if !ok {
		kept = &keptOutput{text: make([]byte, 0, min(room, tallied))}
	}
	*kept = keptOutput{text: kept.text[:0], room: room}
	return kept, func(output io.Reader) error {
		output = io.TeeReader(output, kept)
		if err := consume(output); err != nil {
			return err
		}
		if !kept.cut {
			_, _ = io.CopyN(io.Discard, output, int64(room)+1) // A comparison stops at the first difference.
		}
		return nil
	}
}

// tally adds to the evidence of a wrong answer what only the whole texts show.
func (cr *caseRunner) tally(c problem.Case, output *keptOutput, found *evidence) {
	file, err := cr.open(c, c.Answer)
	if err != nil {
		return // The verdict stands without.
	}
	defer file.Close()
	answer := &keptOutput{room: output.room}
	_, _ = io.CopyN(answer, file, int64(answer.room)+1)
	expected, actual, checker := string(answer.text), string(output.text), cr.problem.RulesFor(c).Checker
	found.Partly = answer.cut || output.cut
	if found.Partly {
		expected, actual = commonLines(expected, actual)
	}
	if found.Actual != nil && found.Actual.Line > 0 && checker.Kind != compare.Unordered {
		found.MoreLines = mismatch.LinesDiffering(checker, expected, actual, int(found.Actual.Line))
	}
	if found.Partly || checker.Kind == compare.Float {
		return
	}
	if shape := mismatch.FindDigits(expected, actual); shape != nil {
		found.ToleranceHint = shape.Message + "; " + ToleranceAdvice(cr.problem, c)
	}
}

// commonLines cuts two texts to as many whole lines as both have.
func commonLines(a, b string) (string, string) {
	count := min(strings.Count(a, "\n"), strings.Count(b, "\n"))
	first := func(text string) string { return strings.Join(strings.SplitAfterN(text, "\n", count+1)[:count], "") }
	return first(a), first(b)
}

// ToleranceAdvice is what to do about an output whose decimals are nearly right.
func ToleranceAdvice(p *problem.Problem, c problem.Case) string {
	if len(p.Checkers) > 0 || p.RulesFor(c).Checker.Kind == compare.Float {
		return "that is outside the tolerance, so print more digits, or compute with more"
	}
	return `print as many digits as the statement asks for, or if it allows a tolerance, set kind = "float" under [checker] in problem.toml`
}
