package engine

import (
	"bytes"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/workflow/declare"
	"localjudge/judge/internal/workflow/suite"
)

// DeclareRequest asks for the declarations of the named problems, or of all.
type DeclareRequest struct {
	Problems []string
	// From is a file, or "-", with a declaration to check in place of a draft.
	From string
	Save bool
}

// Declare drafts and checks declarations. It tells each problem's part as soon as
// those before it are told. One that is broken costs only its own.
func (e *Engine) Declare(ctx context.Context, request DeclareRequest) (*result.Drafts, error) {
	w, err := e.findWorkspace(ctx, request.Problems...)
	if err != nil {
		return nil, err
	}
	drafts := &result.Drafts{Version: result.Version, Problems: []*result.Draft{}}
	problems, err := loadProblems(w, request.Problems, func(id string, err error) {
		drafts.Problems = append(drafts.Problems, e.undeclared(id, err))
	})
	if err != nil {
		return nil, err
	}
	options := declare.Options{Languages: w.Languages, Save: request.Save}
	if request.From != "" && len(problems) > 0 {
		options.Reply, err = e.readReply(ctx, request.From, len(problems))
		if err != nil {
			return nil, err
		}
	}
	tools, err := e.openTools(ctx, work{workspace: w, problems: problems, searching: true})
	if err != nil {
		return nil, err
	}
	drafts.Problems = append(drafts.Problems, e.declareAll(ctx, tools, problems, options)...)
	return drafts, ctx.Err()
}

func (e *Engine) readReply(ctx context.Context, path string, problems int) (string, error) {
	if problems > 1 {
		return "", fault.Userf("--from holds the declaration of one problem; name just that one")
	}
	reply, err := e.readInput(ctx, path, "the declaration", declare.MaxText, false)
	if err == nil && len(bytes.TrimSpace(reply)) == 0 {
		err = fault.Userf("%s is empty; put the declaration in it", inputName(path))
	}
	return string(reply), err
}

// declareAll works on a few problems at once, since one alone leaves jobs idle.
// More would only hold more generated inputs in memory.
func (e *Engine) declareAll(ctx context.Context, tools suite.Tools, problems []*problem.Problem, options declare.Options) []*result.Draft {
	const mostAtOnce = 4
	if len(problems) > 1 {
		tools.Events = func(event result.Event) {
			if _, isStatus := event.(result.Status); !isStatus {
				e.events(event)
			}
		}
	}
	drafts := make([]*result.Draft, len(problems))
	var telling sync.Mutex
	told := 0
	var group errgroup.Group
	group.SetLimit(min(mostAtOnce, tools.Grader.Runner.Jobs()))
	for i := 0; i < len(problems) && ctx.Err() == nil; i++ {
		p := problems[i]
		if i > 0 && p.OnDemand {
			tools.Precompile(ctx)
		}
		group.Go(func() error {
			e.events.Statusf("declaring %d of %d: %s", i+1, len(problems), p.ID)
			var draft *result.Draft
			s, err := suite.Open(tools, p)
			if err == nil {
				draft, err = declare.Declare(ctx, s, options)
			}
			if ctx.Err() != nil {
				return nil
			}
			if err != nil {
				draft = e.undeclared(p.ID, shownError{err, p})
			}
			telling.Lock()
			defer telling.Unlock()
			drafts[i] = draft
			for told < len(drafts) && drafts[told] != nil {
				e.events(drafts[told])
				told++
			}
			return nil
		})
	}
	_ = group.Wait() // Errors travel in the drafts.
	return drafts
}

func (e *Engine) undeclared(id string, err error) *result.Draft {
	e.events(result.Trouble{Err: err})
	reason := plain.Text(err.Error())
	return &result.Draft{Problem: id, Status: result.Unsure, Doubts: []string{reason}, Error: reason}
}

// DeclarePrompt returns a request for a problem's declaration, to give to a chat assistant.
func (e *Engine) DeclarePrompt(ctx context.Context, name string) (*result.Prompt, error) {
	_, p, err := e.findProblem(ctx, name)
	if err != nil {
		return nil, err
	}
	prompt, err := declare.Prompt(p)
	return &result.Prompt{Version: result.Version, Problem: p.ID, Prompt: prompt}, err
}
