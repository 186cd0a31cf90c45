package engine

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/journal"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/toolchain"
	"localjudge/judge/internal/workflow/scaffold"
	"localjudge/judge/internal/workspace"
)

// NewProblem writes an example problem to edit. Its reference is in the named
// language, or else in one that is installed.
func (e *Engine) NewProblem(ctx context.Context, id, languageName string) (*result.NewProblem, error) {
	w, err := e.findWritableWorkspace(ctx)
	if err != nil {
		return nil, err
	}
	language, err := e.starterLanguage(ctx, w, languageName)
	if err != nil {
		return nil, err
	}
	example, err := scaffold.Example(id, language)
	if err != nil {
		return nil, err
	}
	folder, err := journal.Lock(ctx, cmp.Or(w.Root, "."))
	if err != nil {
		return nil, err
	}
	defer folder.Unlock()
	paths, err := example.Write(folder, w.Root)
	return &result.NewProblem{Version: result.Version, Problem: id, Written: paths}, err
}

// InitRequest asks for a folder to be made a workspace.
type InitRequest struct {
	Folder string
	// Language is the example's: by default, one that is installed.
	Language string
	// GitHub adds a workflow, which builds the judge from JudgeURL at JudgeRef.
	GitHub             bool
	JudgeURL, JudgeRef string
	// VSCode adds that editor's tasks.
	VSCode bool
}

// Init replaces nothing. The one file that it may add to is the editor's.
func (e *Engine) Init(ctx context.Context, request InitRequest) (*result.NewWorkspace, error) {
	root := filepath.Clean(request.Folder)
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, fault.Userf("%s is a file; name a folder", root)
	}
	origin := scaffold.Origin{URL: request.JudgeURL, Ref: request.JudgeRef}
	var further, edited []scaffold.File
	if request.GitHub {
		workflow, err := scaffold.GitHubWorkflow(origin)
		if err != nil {
			return nil, err
		}
		further = append(further, workflow)
	}
	if request.VSCode {
		switch tasks, isEdit, err := scaffold.VSCodeTasks(root); {
		case err != nil:
			return nil, err
		case isEdit:
			edited = append(edited, tasks)
		default:
			further = append(further, tasks)
		}
	}
	w, err := workspace.Find("", root)
	if err == nil {
		err = w.CheckWritable()
	}
	if err != nil {
		return nil, err
	}
	language, err := e.starterLanguage(ctx, w, request.Language)
	if err != nil {
		return nil, err
	}
	started, err := scaffold.Workspace(ctx, root, language, further, edited)
	if err != nil {
		return nil, err
	}
	if variables := origin.Variables(); request.GitHub && variables != "" {
		e.events.Warnf("the workflow must know where to get the judge: set %s among the repository's Actions variables, "+
			"or make the workflow with --judge-url and --judge-ref", variables)
	}
	return &result.NewWorkspace{
		Version: result.Version, Workspace: root, Submission: started.Submission,
		Written: append([]string{}, started.Written...), Kept: append([]string{}, started.Kept...),
	}, nil
}

// starterLanguage is the one named, or else one that works on this machine.
func (e *Engine) starterLanguage(ctx context.Context, w *workspace.Workspace, name string) (*lang.Language, error) {
	if name != "" {
		return w.Languages.ByName(name)
	}
	cache, err := e.store()
	if err != nil {
		return nil, err
	}
	if language := scaffold.InstalledLanguage(ctx, w.Languages, toolchain.NewFinder(cache)); language != nil || ctx.Err() != nil {
		return language, ctx.Err()
	}
	e.events.Warnf("no compiler or interpreter was found, so the example is in Python; `judge doctor` says what to install")
	return w.Languages.Popular()[0], nil
}
