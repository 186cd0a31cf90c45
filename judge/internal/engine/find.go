package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/workspace"
	"localjudge/judge/internal/workspace/load"
	"localjudge/judge/internal/workspace/load/archive"
	"localjudge/judge/internal/workspace/submissions"
)

// findWorkspace prefers the workspace that Config names, and then that of a
// problem given by its path.
func (e *Engine) findWorkspace(ctx context.Context, problemNames ...string) (*workspace.Workspace, error) {
	var starts []string
	for _, name := range problemNames {
		if _, err := os.Stat(name); err == nil && workspace.IsPath(name) {
			starts = append(starts, name)
		}
	}
	w, err := workspace.Find(e.config.Workspace, append(starts, ".")...)
	if err != nil {
		return nil, err
	}
	w.Unpack = func(path string) (string, error) {
		cache, err := e.store()
		if err != nil {
			return "", err
		}
		return archive.Unpack(ctx, cache, path)
	}
	return w, nil
}

func (e *Engine) findWritableWorkspace(ctx context.Context) (*workspace.Workspace, error) {
	w, err := e.findWorkspace(ctx)
	if err != nil {
		return nil, err
	}
	return w, w.CheckWritable()
}

// findProblem loads one problem with its workspace.
func (e *Engine) findProblem(ctx context.Context, name string) (*workspace.Workspace, *problem.Problem, error) {
	w, err := e.findWorkspace(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	p, err := w.Problem(name)
	return w, p, err
}

// ProblemOf returns the name that the user gave, or else that of the problem
// which the solution's name, its folder or the current one tells.
func (e *Engine) ProblemOf(ctx context.Context, given string, solution Solution) (string, error) {
	if given != "" {
		return given, nil
	}
	paths := slices.DeleteFunc(append([]string{solution.Path}, solution.Command...), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
	w, err := e.findWorkspace(ctx, paths...)
	if err != nil {
		return "", err
	}
	search, placesErr := w.Search(append(paths, ".")[0])
	judge := e.config.Command
	if solution.Path != "" && (len(paths) == 0 || load.IsProblem(solution.Path)) {
		if _, err := w.Problem(solution.Path); err == nil {
			return "", fault.Userf("name a problem and a solution, as in `%s run %s solution.py`", judge, plain.ShellWord(solution.Path))
		}
		return "", fault.Userf("%s: no such file; name a solution, after its problem if the name does not tell that", solution.Path)
	}

	for _, path := range append(paths, ".") {
		ids, ruledOut := submissions.Match(search, path)
		if len(ids) > 1 {
			return "", fault.Userf("%s could be for %s; name the problem first", path, strings.Join(ids, " or "))
		} else if len(ids) == 1 {
			return ids[0], nil
		} else if name := enclosingProblem(search.Problems, path); name != "" {
			return name, nil
		} else if ruledOut != "" && !load.IsProblem(".") {
			return "", untoldError{fault.Userf("%s matches no problem: %s, or name the problem first", path, ruledOut)}
		}
	}
	// Other tools leave a problem's cases beside its solution.
	if _, err := w.Problem("."); err == nil && w.Root != "." {
		return ".", nil
	}
	name := solution.request().Name()
	switch {
	case placesErr != nil:
		return "", untoldError{placesErr}
	case name == "":
		return "", fault.Userf("name one problem; `%s list` shows them", judge)
	}
	return "", untoldError{fault.Userf("neither the name of %s nor the current folder tells its problem; name that first, by an id from `%s list`", name, judge)}
}

// untoldError says that nothing tells a solution's problem.
type untoldError struct{ error }

func (e untoldError) Unwrap() error { return e.error }

// enclosingProblem names the problem in whose folder, or whose reference's,
// path lies.
func enclosingProblem(problems []*problem.Problem, path string) string {
	owners := map[string]string{}
	for _, p := range problems {
		if p.ReferenceDir == "" && p.Package == nil { // It is a clone's, and tells itself.
			continue
		}
		owners[files.Real(p.Dir)] = p.ID
		if p.ReferenceDir != "" {
			owners[files.Real(p.ReferenceDir)] = p.ID
		}
	}
	for dir := files.Real(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if id := owners[dir]; id != "" {
			return id
		}
		if load.IsProblem(dir) {
			return dir
		}
	}
	return ""
}
