package judging

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/run/sandbox"
)

// spec describes the solution's run on a case, with what it finds in its folder.
func (cr *caseRunner) spec(c problem.Case, limits sandbox.Limits) (sandbox.Spec, error) {
	p, rules := cr.problem, cr.problem.RulesFor(c)
	spec := cr.program.Spec(limits, rules.SolutionArgs...)
	spec.Limits.Memory += cr.options.Headroom
	if p.InputFile == "" && p.OutputFile == "" && rules.Files == "" {
		return spec, nil
	}
	links := map[string]string{}
	maps.Copy(links, spec.Links)
	spec.Links = links
	if p.InputFile != "" {
		links[p.InputFile] = "/dev/stdin"
	}
	if p.OutputFile != "" {
		links[p.OutputFile] = "/dev/fd/3" // See job.Job.SeparateOutput.
	}
	if rules.Files == "" {
		return spec, nil
	}
	return withFiles(spec, rules.Files)
}

// withFiles links all that dir holds into the program's folder.
func withFiles(spec sandbox.Spec, dir string) (sandbox.Spec, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return spec, err
	}
	view := *spec.View
	view.Readable, spec.View = append(slices.Clip(view.Readable), dir), &view
	return spec, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		path := filepath.Join(dir, name)
		if name == entry.Name() {
			spec.Links[name] = path
		}
		if entry.Type() == fs.ModeSymlink { // The loader has vetted where it leads.
			view.Readable = append(view.Readable, path)
		}
		return nil
	})
}
