package explain

import (
	"context"
	"io"
	"strings"

	"localjudge/judge/internal/model/lang/diagnose"
	"localjudge/judge/internal/model/lang/scan"
	"localjudge/judge/internal/model/mismatch"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/judging"
)

// wrongOutput explains a wrong answer by its shape. Where that leaves the cause
// open, a checked run may find the line.
func (q *inquiry) wrongOutput(ctx context.Context) *result.Explanation {
	shape := q.shape(ctx)
	if q.kit.SilentFaults && (shape == nil || shape.Kind == mismatch.Wrapped || shape.Kind == mismatch.Order) {
		if e := q.checkedCrash(ctx); e != nil {
			if shape != nil && shape.Kind == mismatch.Wrapped && e.Kind == string(diagnose.Overflow) {
				summary, _, _ := strings.Cut(shape.Message, ":")
				e.Message += ", and " + summary + "; use a wider type"
			}
			return e
		}
	}
	if shape == nil {
		return nil
	}
	e := &result.Explanation{Kind: string(shape.Kind), Message: shape.Message}
	if shape.Kind == mismatch.Digits {
		e.Message += "; " + judging.ToleranceAdvice(q.problem, q.Case)
	}
	if printers := q.findTokens(func(token scan.Token) bool { return prints(token, shape.Extra) }); len(printers) == 1 {
		return q.pointAtFirst(e, printers)
	}
	return e
}

// shape compares the whole output with the answer.
func (q *inquiry) shape(ctx context.Context) *mismatch.Shape {
	if q.Case.Answer == "" || q.problem.Interactor != nil || q.problem.Passes > 1 {
		return nil
	}
	file, err := judging.OpenCaseFile(q.Case.Answer, q.problem.RulesFor(q.Case).Checker)
	if err != nil {
		return nil
	}
	defer file.Close()
	answer, err := io.ReadAll(io.LimitReader(file, kept))
	if err != nil || int64(len(answer)) == kept {
		return nil
	}
	run := q.run(ctx, rerun{})
	if run == nil || run.Verdict != problem.WA || run.Output().Cut || run.Output().Text == "" {
		return nil
	}
	shape := mismatch.Find(string(answer), run.Output().Text)
	// A checker program may well allow another order, case or spacing, and object to something else.
	if shape != nil && len(q.problem.Checkers) > 0 && shape.Kind != mismatch.Wrapped && shape.Extra == "" {
		return nil
	}
	return shape
}

// prints reports whether token is a string whose words, up to any placeholder, start text.
func prints(token scan.Token, text string) bool {
	quote := strings.IndexAny(token.Text, "\"'`")
	if token.Kind != scan.Literal || quote < 0 {
		return false
	}
	words := strings.Trim(token.Text[quote:], "\"'`")
	if end := strings.IndexAny(words, `{%$\`); end >= 0 {
		words = words[:end]
	}
	words = strings.TrimSpace(words)
	return len(words) >= 2 && strings.HasPrefix(strings.TrimSpace(text), words)
}
