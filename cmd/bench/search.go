//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"
)

// searching runs stress or harden, and shares the budget out among all that it has tried.
func (l *lab) searching(judge string, budget time.Duration, args ...string) contender {
	const resultFile = "result.json"
	command := append([]string{judge}, args...)
	command = append(command, "--budget", budget.String(), "--seed", "1", "--isolation", l.isolation, "--json")
	return func(ctx context.Context) (sample, error) {
		if _, err := l.shell(`"$@" > `+resultFile, command...)(ctx); err != nil {
			return sample{}, err
		}
		var result struct{ Tried int }
		text, err := os.ReadFile(l.path(resultFile))
		if err := errors.Join(err, json.Unmarshal(text, &result)); err != nil {
			return sample{}, err
		}
		if result.Tried == 0 {
			return sample{}, fmt.Errorf("%q tried nothing", command)
		}
		return sample{wall: budget / time.Duration(result.Tried)}, nil
	}
}

// stressing holds a+b against itself. fresh is the row that starts it for each of
// many cases, and so its baseline runs half as many inputs through two programs.
func stressing(source string, fresh preparer) preparer {
	return func(ctx context.Context, l *lab) (ours, baseline contender, err error) {
		_, loop, err := fresh(ctx, l)
		baseline = func(ctx context.Context) (sample, error) {
			s, err := loop(ctx)
			return sample{wall: s.wall / (interpretedCases / 2)}, err
		}
		const declared = "declared"
		err = errors.Join(err, os.MkdirAll(l.path(declared), 0o700), l.write(`input = "a b in 1..1e9"`, declared, "problem.toml"))
		return l.searching(l.judge, 10*time.Second, "stress", "./"+declared, source, "--against", source), baseline, err
	}
}

const routesInput = `input = """
n in 2..2000, m in 1..5000
roads: m lines of a in 1..n, b in 1..n, cost in 1..1e9
"""
`

// hardening changes the reference before every run, so that no cached edit helps either side.
func hardening(ctx context.Context, l *lab) (ours, baseline contender, err error) {
	source, err := os.ReadFile(l.path("Routes.java"))
	if err != nil {
		return nil, nil, err
	}
	edits := 0
	editReference := func() error {
		edits++
		return l.write(fmt.Sprintf("%s\nclass Edit%d {}\n", source, edits), problem, "reference", "solution.java")
	}
	err = errors.Join(l.newProblem(routesInput+"[generate]\nsmall = 10\nrandom = 8\nlargest = 2\n"),
		os.Mkdir(l.path(problem, "reference"), 0o700), editReference())
	if err == nil {
		_, err = l.command(l.judge, "gen", "./"+problem)(ctx)
	}
	// The cases stay as if written by hand, which no edit makes stale.
	err = errors.Join(err, os.Remove(l.path(problem, "generated.toml")), l.write(routesInput, problem, "problem.toml"))
	harden := func(judge string) contender {
		return after(editReference, l.searching(judge, 25*time.Second, "harden", "./"+problem))
	}
	return harden(l.judge), harden(l.before), err
}
