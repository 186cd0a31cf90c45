package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/base/journal"
	"localjudge/judge/internal/base/textfile"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/compare"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/workflow/suite"
)

// AddRequest asks for new cases.
type AddRequest struct {
	Problem string
	// Inputs are files, with a case or a table of examples in each.
	Inputs []string
	// Typed says that they were written just now, so their names mean nothing.
	Typed bool
	// Name and the file Answer are optional, and for a single input.
	Name, Answer string
}

// ErrEmptyInput is the error of an input that was left blank.
var ErrEmptyInput = errors.New("the input is empty, so nothing was added; for an empty case, add an empty file")

// CheckAdd refuses a problem that Add would refuse, before anything is typed.
func (e *Engine) CheckAdd(ctx context.Context, problemName string) error {
	_, p, err := e.findProblem(ctx, problemName)
	if err != nil {
		return err
	}
	return suite.CheckWritable(p)
}

// Add validates inputs, gets their answers, and stores the cases, all or none.
func (e *Engine) Add(ctx context.Context, request AddRequest) (*result.Added, error) {
	w, p, err := e.findProblem(ctx, request.Problem)
	if err == nil {
		err = suite.CheckWritable(p)
	}
	if err != nil {
		return nil, err
	}
	drafts := make([]suite.Draft, len(request.Inputs))
	for i, path := range request.Inputs {
		if drafts[i], err = e.readDraft(ctx, p, path, request); err != nil {
			return nil, err
		}
	}
	s, err := e.openSuite(ctx, w, p)
	if err != nil {
		return nil, err
	}
	additions, err := s.Add(ctx, drafts)
	if errors.Is(err, journal.ErrUnfinished) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w\nnothing was added", err)
	}
	return &result.Added{Version: result.Version, Problem: p.ID, Cases: additions}, nil
}

func (e *Engine) readDraft(ctx context.Context, p *problem.Problem, path string, request AddRequest) (draft suite.Draft, err error) {
	draft = suite.Draft{Label: inputName(path), Name: request.Name, AnswerLabel: request.Answer, Pasted: true}
	if path != "-" && files.IsFile(path) && !request.Typed {
		draft.Stem = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	if draft.Input, err = e.readCaseFile(ctx, p, path); err != nil {
		return draft, err
	}
	if draft.Stem == "" && len(bytes.TrimSpace(draft.Input)) == 0 {
		return draft, fault.User(ErrEmptyInput)
	}
	if request.Answer != "" {
		draft.Answer, err = e.readCaseFile(ctx, p, request.Answer)
	}
	return draft, err
}

func (e *Engine) readCaseFile(ctx context.Context, p *problem.Problem, path string) ([]byte, error) {
	const maxDraft = 256 * units.MiB
	text, err := e.readInput(ctx, path, "the input", maxDraft, p.Checker.Kind == compare.Exact)
	if errors.Is(err, errTooLarge) {
		err = fmt.Errorf("%w; copy it into %s, and run `judge gen`", err, p.CasesDir())
	}
	if textfile.HoldsNonUTF8(bytes.NewReader(text)) {
		e.events.Warn(suite.EncodingNote(inputName(path)))
	}
	return text, err
}
