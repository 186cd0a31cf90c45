package harden

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/run/build"
	"localjudge/judge/internal/workflow/stress"
)

// A group is one program with the edits of many surviving mutants. Nearly every
// input catches none of them, and one run of the group shows that. A mutant counts
// as caught only once it fails by itself.
type group struct {
	members []*suspect
	// program is nil if the edits do not compile together.
	program       *build.Program
	tried, failed int
	// passed are those of the latest samples on which it was right.
	passed map[*stress.Sample]bool
}

// A trial is how the mutants run on some inputs. Groups are never trusted with all of
// them: a harmless edit that turns a shortcut off hides every fault in that shortcut.
type trial int

const (
	oneByOne trial = iota // for chosen inputs, each of which may be the only one to reach a fault
	inGroups              // but for one input of every few
)

func (t trial) forGroups(samples []*stress.Sample) []*stress.Sample {
	if t == oneByOne || len(samples) == 0 {
		return nil
	}
	return samples[1:]
}

func (g *group) clears(s *stress.Sample) bool { return g != nil && g.passed[s] }

// isUseless reports whether its members must so often run alone that it saves little.
func (g *group) isUseless() bool {
	const grace, oneIn = 2, 8
	return g.program == nil || g.failed > grace+g.tried/oneIn
}

// formGroups puts each surviving mutant in the first group that its edit fits in.
func (h *hardener) formGroups(ctx context.Context) error {
	var sets [][]*suspect
	for _, s := range h.uncaught() {
		if s.mutant == nil {
			continue
		}
		clashes := func(other *suspect) bool { return !s.mutant.joins(other.mutant) }
		i := slices.IndexFunc(sets, func(set []*suspect) bool { return !slices.ContainsFunc(set, clashes) })
		if i < 0 {
			i = len(sets)
			sets = append(sets, nil)
		}
		sets[i] = append(sets[i], s)
	}
	return h.addGroups(ctx, sets)
}

// regroup builds a useless group again without the members that were caught. If
// none was, its edits disturb each other, and it is halved.
func (h *hardener) regroup(ctx context.Context) error {
	var sets [][]*suspect
	for _, g := range h.groups {
		if !g.isUseless() {
			continue
		}
		for _, s := range g.members {
			s.group = nil
		}
		left := uncaught(g.members)
		if len(left) < len(g.members) {
			sets = append(sets, left)
		} else {
			sets = append(sets, left[:len(left)/2], left[len(left)/2:])
		}
	}
	h.groups = slices.DeleteFunc(h.groups, (*group).isUseless)
	return h.addGroups(ctx, sets)
}

func (h *hardener) addGroups(ctx context.Context, sets [][]*suspect) error {
	var builds errgroup.Group
	builds.SetLimit(h.bench.Jobs())
	for _, members := range sets {
		if len(members) < 2 {
			continue
		}
		g := &group{members: members}
		h.groups = append(h.groups, g)
		var mutants []*mutant
		for _, s := range members {
			s.group = g
			mutants = append(mutants, s.mutant)
		}
		builds.Go(func() (err error) {
			g.program, err = h.buildTogether(ctx, mutants...)
			return unlessEnded(ctx, err)
		})
	}
	return builds.Wait()
}

// runGroups finds the samples that each group passes.
func (h *hardener) runGroups(ctx context.Context, samples []*stress.Sample) error {
	var runs errgroup.Group
	runs.SetLimit(h.bench.Jobs())
	for _, g := range h.groups {
		g.passed = map[*stress.Sample]bool{}
		runs.Go(func() error {
			for _, sample := range samples {
				if g.isUseless() {
					break
				}
				judged, err := h.judge(ctx, g.program, sample.Run.Case, h.mutantLimitsOn(g.members[0], sample))
				if err != nil {
					return unlessEnded(ctx, err)
				}
				g.tried++
				g.passed[sample] = judged.Verdict == problem.AC
				if !g.passed[sample] {
					g.failed++
				}
			}
			return nil
		})
	}
	return runs.Wait()
}

// runsPerInput is about how many programs run on an input that catches no suspect.
func (h *hardener) runsPerInput() int {
	alone := slices.DeleteFunc(h.uncaught(), func(s *suspect) bool { return s.group != nil })
	return len(h.groups) + len(alone)
}

// unlessEnded drops the error of work that its share of the budget cut short.
func unlessEnded(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
