package declare

import (
	"cmp"
	"context"
	"io"
	"iter"
	"path/filepath"
	"slices"

	"localjudge/judge/internal/base/textfile"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/run/judging"
	"localjudge/judge/internal/workflow/declare/draft"
	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/leetcode"
)

// candidates yields at least one, from the surest layout first.
func (d *declarer) candidates(ctx context.Context) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		if d.Reply != "" {
			yield(candidate{text: declarationIn(d.Reply)})
			return
		}
		evidence := d.evidence()
		if d.listed != "" {
			text, doubts := leetcode.Constraints(d.listed, d.problem.Function, evidence.ExactAnswers)
			yield(candidate{text: text, doubts: doubts, traced: true})
			return
		}
		offer := func(parts []*layout.Part, err error, source string, traced bool) bool {
			if err != nil {
				return yield(candidate{doubts: []string{err.Error()}})
			}
			evidence.Parts, evidence.Source = parts, source
			// A validator tells which rules there are. Without one, only a case can show that a usual rule does not hold.
			evidence.Cautious = d.problem.Validator == ""
			if evidence.Cautious && !yield(d.draft(ctx, evidence, traced)) {
				return false
			}
			evidence.Cautious = false
			return yield(d.draft(ctx, evidence, traced))
		}
		if signature := d.problem.Function; signature != nil {
			parts, err := layout.OfFunction(signature, d.statement.Story)
			offer(parts, err, "from the signature", true)
			return
		}
		var matched, readsList bool
		for _, path := range append([]string{d.problem.Validator}, d.accepted()...) {
			reading := d.trace(path)
			if reading == nil {
				continue
			}
			source := "as " + filepath.Base(path) + " reads it"
			parts, err := reading.Describe(d.statement.Lines)
			matched = matched || err == nil
			readsList = readsList || layout.HasCountedList(reading.Parts())
			if !offer(parts, err, source, true) {
				return
			}
			// A validator has bounds of its own, should the statement be misread.
			if path == d.problem.Validator {
				alone := draft.Evidence{Parts: reading.Parts(), Source: source, Inputs: evidence.Inputs}
				if !yield(d.draft(ctx, alone, true)) {
					return
				}
			}
		}
		if matched && len(evidence.Inputs) == 0 {
			return
		}
		example := slices.MaxFunc(append(evidence.Inputs, ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
		parts, err := layout.FromStatement(d.statement.Lines, example)
		// In C++, reading past the end of the input is no crash, so no later check would tell.
		if err == nil && readsList && !layout.HasCountedList(parts) {
			err = layout.ErrMismatch
		}
		offer(parts, err, "as the statement lays it out", false)
	}
}

// accepted returns the paths of the reference, and of the other right solutions.
func (d *declarer) accepted() []string {
	paths := slices.Clone(d.problem.References)
	for _, solution := range d.problem.Solutions {
		if solution.Verdict == problem.AC {
			paths = append(paths, solution.Path)
		}
	}
	return paths
}

// trace returns nil for anything but a source whose way of reading can be followed.
func (d *declarer) trace(path string) *layout.Reading {
	language := d.Languages.ByExtension(path)
	if language == nil {
		return nil
	}
	source, err := textfile.Read(path, MaxText)
	if err != nil {
		return nil // Building it will say why.
	}
	return layout.Trace(language.Syntax, source)
}

// evidence holds no hidden case, since a draft shows what it took from cases.
func (d *declarer) evidence() draft.Evidence {
	const mostCases = 100
	p := d.problem
	evidence := draft.Evidence{Statement: d.statement, Function: p.Function != nil}
	if len(p.References) == 1 {
		language := d.Languages.ByExtension(p.References[0])
		evidence.ExactAnswers = language != nil && language.Syntax.ID == "python"
	}
	for _, c := range d.cases[:min(len(d.cases), mostCases)] {
		text := caseText(p, c.Input)
		if c.Hidden || text == "" {
			continue
		}
		if p.Function == nil {
			evidence.Inputs = append(evidence.Inputs, text)
		} else if arguments, err := p.Function.ParseArguments([]byte(text)); err == nil {
			evidence.Arguments = append(evidence.Arguments, arguments)
		}
	}
	return evidence
}

// caseText returns the start of a case's file, or "" if it cannot be read.
func caseText(p *problem.Problem, path string) string {
	file, err := judging.OpenCaseFile(path, p.Checker)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, MaxText))
	return string(text)
}

// draft doubts each sentence that it could not use, unless a validator stands in for them.
func (d *declarer) draft(ctx context.Context, evidence draft.Evidence, traced bool) candidate {
	made, err := draft.New(ctx, evidence)
	if err != nil {
		return candidate{doubts: []string{err.Error()}}
	}
	c := candidate{text: made.Text, draft: made, traced: traced}
	seen := map[string]bool{}
	for _, sentence := range slices.Concat(d.statement.Unread, made.Unused) {
		if d.problem.Validator != "" {
			c.unread++
		} else if !seen[sentence] {
			seen[sentence] = true
			c.doubts = append(c.doubts, "this was not understood: "+cited(sentence))
		}
	}
	c.doubts = append(c.doubts, made.Gaps...)
	return c
}
