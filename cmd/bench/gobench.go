//go:build linux

package main

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// goBenchmark is a speed that has a goal of its own, not a baseline, or that
// needs the judge's insides. It lives in a package's tests.
type goBenchmark struct {
	name, goal          string
	pkg, pattern, turns string
}

func goBenchmarks() []goBenchmark {
	return []goBenchmark{
		{"input", "10^6 integers generated, or validated, in under 0.3 s and 100 MiB", "/internal/model/input", "Generate|Read", "3x"},
		{"drivers", "at most 20% added to a bare start; 10^6 integers in under 0.3 s", "/internal/run/build", "Driver", "7x"},
		{"warm", "a warm runtime's memory stays bounded over 100,000 inputs", "/internal/run/build", "Warm", "100000x"},
		{"stress", "500 small inputs a second; a typical bug found and shrunk in under 5 s", "", "Stress", "1x"},
		{"harden", "a founding problem in under 2 minutes", "", "Harden", "1x"},
		{"grade", "cores 90% busy; 1,000 unchanged submissions in under 1 s; 10,000 in 200 MiB and linear time", "", "Grade", "1x"},
	}
}

func (b goBenchmark) run(ctx context.Context) error {
	fmt.Printf("\n%s: %s\n", b.name, b.goal)
	output, err := exec.CommandContext(ctx, "go", "test", "localjudge/judge"+b.pkg,
		"-run", "^$", "-bench", "^Benchmark("+b.pattern+")", "-benchtime", b.turns, "-timeout", "0").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	for line := range strings.Lines(string(output)) {
		if figures, ok := strings.CutPrefix(line, "Benchmark"); ok {
			fmt.Print("  ", figures)
		}
	}
	return nil
}
