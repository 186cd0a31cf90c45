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
	built  once.Map[struct{}, map[mutate.Edit]choice]
}

// choice is an edit's place in a combined program. The zero choice is in none.
type choice struct {
	combined    *build.Program
	site, index int
}

// buildMutant returns nil for an edit that does not compile.
func (h *hardener) buildMutant(ctx context.Context, m *mutant) (*build.Program, error) {
	choices, err := m.built.Do(struct{}{}, func() (map[mutate.Edit]choice, error) { return h.combine(ctx, m.batch) })
	if err != nil {
		return nil, err
	}
	m.choice = choices[m.edit]
	return h.buildTogether(ctx, m)
}

// joins reports whether one program can have both edits.
func (m *mutant) joins(other *mutant) bool {
	sharesSite := m.combined != nil && m.site == other.site
	return m.path == other.path && m.combined == other.combined && !sharesSite && !m.edit.Clashes(other.edit)
}

// buildTogether returns one program with all the edits, or nil if that does not compile.
func (h *hardener) buildTogether(ctx context.Context, mutants ...*mutant) (*build.Program, error) {
	var indices []int
	var edits []mutate.Edit
	for _, m := range mutants {
		indices = append(indices, m.index)
		edits = append(edits, m.edit)
	}
	first := mutants[0]
	if first.combined != nil {
		return first.combined.WithEnv(mutate.Choice(indices...)), nil
	}
	request := h.bench.Suite.Solution(first.path)
	request.Edited = mutate.ApplyAll(first.source, edits)
	return h.build(ctx, request)
}

// combine places those edits that one build can hold.
func (h *hardener) combine(ctx context.Context, b *batch) (map[mutate.Edit]choice, error) {
	const attempts = 3
	edits, request := b.edits, h.bench.Suite.Solution(b.path)
	for range attempts {
		var held [][]int
		request.Edited, held = mutate.Combine(b.syntax, b.source, edits)
		if len(slices.Concat(held...)) < 2 {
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
		choices := map[mutate.Edit]choice{}
		for site, indices := range held {
			for _, i := range indices {
				choices[edits[i]] = choice{program, site, i}
			}
		}
		return choices, nil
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
