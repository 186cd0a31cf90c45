package importer

import (
	"cmp"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/workflow/examples"
)

// Table reads a pasted table of a function's examples. The id is made of name.
// Without a signature, it infers one.
func Table(text, name string, signature *function.Signature) (*Task, error) {
	t := &Task{ID: idOf(name), Title: oneLine(name), Function: signature}
	if signature == nil {
		return t, fault.User(t.inferFunction(text, nil))
	}
	rows, err := examples.Examples(signature, text)
	if err == nil {
		err = t.addExamples(rows)
	}
	return t, fault.User(err)
}

func (t *Task) inferFunction(text string, hints []function.Type) error {
	inferred, err := examples.Infer(text, hints)
	if err != nil {
		return err
	}
	t.Function, t.Notes = inferred.Signature, append(t.Notes, inferred.Doubts...)
	if hints == nil {
		t.inferredFrom = cmp.Or(t.Statement, text)
	}
	return t.addExamples(inferred.Examples)
}

func (t *Task) addExamples(rows []examples.Example) error {
	if len(rows) > maxSamples {
		return fault.Userf("the table has %d rows, and %d can be imported at most", len(rows), maxSamples)
	}
	var samples []Sample
	for i, example := range rows {
		if example.Result == nil {
			return &examples.Error{Row: i + 1, Message: "it has no result; fill that in, or delete the row"}
		}
		samples = append(samples, Sample{string(function.Lines(example.Args...)), string(function.Lines(example.Result))})
	}
	t.Samples = samples
	return nil
}
