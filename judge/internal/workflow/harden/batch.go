package harden

import (
	"context"
	"errors"
	"slices"

	"localjudge/judge/internal/base/once"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/run/build"
	"localjudge/judge/internal/run/judging"
	"localjudge/judge/internal/workflow/mutate"
)

// batchEdits is how many edits go into one program. More would slow its loops down.
const batchEdits = 128

// batch is some edits of one original, which are compiled together where the language allows.
type batch struct {
	original
	syntax lang.Syntax
	source []byte
	edits  []mutate.Edit
	built  once.Map[struct{}, map[mutate.Edit]*build.Program]
}

// buildMutant returns nil for an edit that does not compile.
func (h *hardener) buildMutant(ctx context.Context, m mutant) (*build.Program, error) {
	combined, err := m.built.Do(struct{}{}, func() (map[mutate.Edit]*build.Program, error) { return h.combine(ctx, m.batch) })
	if program := combined[m.edit]; program != nil || err != nil {
		return program, err
	}
	request := h.bench.Suite.Solution(m.path)
	request.Edited = m.edit.Apply(m.source)
	return h.build(ctx, request)
}

// combine returns the programs of those edits that one build can hold.
func (h *hardener) combine(ctx context.Context, b *batch) (map[mutate.Edit]*build.Program, error) {
	const attempts = 3
	edits, request := b.edits, h.bench.Suite.Solution(b.path)
	for range attempts {
		var held []int
		request.Edited, held = mutate.Combine(b.syntax, b.source, edits)
		if len(held) < 2 {
			break
		}
		program, err := h.bench.Suite.Grader.Builder.Build(ctx, request)
		if rejected, ok := errors.AsType[*build.CompileError](err); ok {
			edits = without(edits, mutate.Blamed(rejected.Message))
			continue
		} else if err != nil {
			return nil, err
		}
		if fit, err := h.standsFor(ctx, program, b.original); !fit {
			return nil, err
		}
		programs := map[mutate.Edit]*build.Program{}
		for _, i := range held {
			programs[edits[i]] = program.WithEnv(mutate.Choice(i))
		}
		return programs, nil
	}
	return nil, nil
}

// without leaves no edit if none is blamed: another attempt would fail alike.
func without(edits []mutate.Edit, blamed []int) (rest []mutate.Edit) {
	for i, edit := range edits {
		if len(blamed) > 0 && !slices.Contains(blamed, i) {
			rest = append(rest, edit)
		}
	}
	return rest
}

// standsFor reports whether a combined program, with no edit chosen, passes the
// cases as its original does, and so quickly that its choices cause no TLE.
func (h *hardener) standsFor(ctx context.Context, program *build.Program, o original) (bool, error) {
	limit := judging.LimitsFor(h.bench.Problem(), program.Language, h.noRetry).Time
	failure, err := h.runOnCases(ctx, &suspect{program: program}, h.cases, func(c problem.Case) judging.Options {
		options := h.noRetry
		options.Time = min(limit, max(limit/2, o.times[c.Name]*5/4))
		return options
	})
	return failure == nil && err == nil, err
}
