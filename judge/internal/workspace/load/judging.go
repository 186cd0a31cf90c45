package load

import (
	"localjudge/judge/internal/base/tomlfile"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/compare"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/problem"
)

const maxPasses = 1000

// readJudging reads [checker] and [interactor], after the function and groups.
func readJudging(top *tomlfile.Table, p *problem.Problem) {
	checker, interactor := top.Table("checker"), top.Table("interactor")
	p.Checker = compare.Spec{Kind: compare.Lines, Tolerance: 1e-6}
	if top.Value("interactor") != nil {
		p.Interactor = readArbiter(interactor, p)
	}
	kind, _ := checker.Value("kind").(string)
	if protocol := problem.Protocol(kind); protocol == problem.Testlib || protocol == problem.Kattis || checker.Value("program") != nil {
		p.Checkers = []problem.Arbiter{*readArbiter(checker, p)}
		checker.Bool("trim", &p.TrimsOutput)
	} else {
		readComparison(checker, p)
	}

	readFiles(top, p)
	switch {
	case p.Interactor == nil:
		if p.Passes > 1 && p.Checkers[0].Protocol != problem.Kattis {
			checker.Failf("passes", `only kind = "kattis", or an interactor, can ask for another pass`)
		}
	case p.Function != nil:
		top.Failf("function", "a function cannot talk to an interactor; remove one of the two")
	case top.Value("checker") == nil:
	case p.Interactor.Protocol == problem.Kattis || len(p.Checkers) == 0:
		top.Failf("checker", "the interactor gives the verdict, and only a checker program can follow one of kind \"testlib\"; remove this table")
	}
	if p.Passes > 1 && p.Function != nil {
		top.Failf("function", "a function is called once for a case; remove it, or `passes`")
	}
}

func readFiles(top *tomlfile.Table, p *problem.Problem) {
	tomlfile.Parsed(top, "input_file", &p.InputFile, problem.CheckFileName)
	tomlfile.Parsed(top, "output_file", &p.OutputFile, problem.CheckFileName)
	key := "input_file"
	if p.OutputFile != "" {
		key = "output_file"
	}
	if err := p.CheckFiles(); err != nil {
		top.Failf(key, "%v", err)
	}
}

func readComparison(table *tomlfile.Table, p *problem.Problem) {
	spec := &p.Checker
	if p.Function != nil {
		if kind, _ := p.Function.Result.Leaf(); kind == function.Double {
			spec.Kind = compare.Float
		}
	}
	// The last two are for the hint at a misspelling.
	named := tomlfile.Choice(table, "kind", &spec.Kind,
		compare.Lines, compare.Tokens, compare.Exact, compare.Float, compare.Unordered, compare.Baekjoon,
		compare.Kind(problem.Testlib), compare.Kind(problem.Kattis))
	if spec.Kind == compare.Unordered && p.Function.IsClass() {
		table.Failf("kind", "the calls of a class are compared in order; remove this")
	}
	if table.Bool("nested", &spec.Nested) && (!p.HasJSONCases() || p.Function.IsClass()) {
		table.Failf("nested", "this is for a `function` that is no class, and has no `input`")
	}
	if table.Float("tolerance", &spec.Tolerance, 0, 1) && spec.Kind != compare.Float {
		if named {
			table.Failf("tolerance", `only kind = "float" has a tolerance`)
		}
		spec.Kind = compare.Float
	}
}

func readArbiter(table *tomlfile.Table, p *problem.Problem) *problem.Arbiter {
	var a problem.Arbiter
	if table.Value("kind") == nil {
		table.Failf("kind", `say how the program answers: kind = "testlib" accepts by exit code 0, and "kattis" by 42`)
	}
	tomlfile.Choice(table, "kind", &a.Protocol, problem.Testlib, problem.Kattis)
	if table.String("program", &a.Path) {
		a.Path = programPath(table, "program", p.Dir, a.Path)
	} else if table.Value("program") == nil {
		table.Failf("program", `name a source file or an executable in the problem's folder, as in program = "check.py"`)
	}
	own := p.ArbiterLimits
	tomlfile.Parsed(table, "time_limit", &own.Time, units.ParseTimeLimit)
	p.ArbiterLimits.Time = max(p.ArbiterLimits.Time, own.Time)
	table.Int("passes", &p.Passes, 1, maxPasses)

	var outOf float64
	switch given := table.Float("out_of", &outOf, 1e-9, maxPoints); {
	case given && p.Scoring == nil:
		table.Failf("out_of", "the problem has no points to give; add `points = 100` at the top, or [groups]")
	case given:
		p.Scoring.OutOf = outOf
	case p.Scoring != nil && p.Scoring.OutOf == 0 && a.Protocol == problem.Testlib:
		p.Scoring.OutOf = 1
	}
	return &a
}
