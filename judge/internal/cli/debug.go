package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"localjudge/judge/internal/engine"
	"localjudge/judge/internal/model/problem"
)

type debugCommand struct {
	*app
	request engine.DebugRequest
}

func (a *app) debugCommand() *cobra.Command {
	c := &debugCommand{app: a}
	cmd := &cobra.Command{
		Use:   "debug [problem] <solution>",
		Short: "Write the failing input to a file, for a debugger",
		Long: `Judge a solution, and write the first failing input and its answer to a folder in
` + engine.DebugFolder + `. For a function, also write a small program that calls it with those
arguments, for an IDE's debugger to step through.`,
		Example: `  judge debug ricochet-robot solution.py
  judge debug ricochet-robot Solution.java --case sample-2
  judge debug ricochet-robot solution.cpp --input board.txt`,
		Args: cobra.MatchAll(solutionArgs(&c.request.Problem, &c.request.Solution), c.checkFlags),
		RunE: a.action(c.run),
	}
	a.flags.addRunning(cmd)
	addSolutionFlags(cmd, &c.request.Solution)
	cmd.Flags().StringArrayVar(&c.request.Cases, "case", nil, "take the first failure among the cases that match a `glob`, or the only one")
	cmd.Flags().StringVarP(&c.request.Input, "input", "i", "", "take the input from a `file`, or from standard input for -")
	return cmd
}

func (c *debugCommand) checkFlags(*cobra.Command, []string) error {
	if c.request.Input != "" && c.request.Cases != nil {
		return errors.New("--input takes the place of --case; leave one or the other out")
	}
	return nil
}

func (c *debugCommand) run(ctx context.Context, _ []string) (err error) {
	if c.request.Input == "" {
		if c.request.Problem, err = c.engine.ProblemOf(ctx, c.request.Problem, c.request.Solution); err != nil {
			return err
		}
	}
	written, err := c.engine.Debug(ctx, c.request)
	if err != nil {
		return err
	}
	switch written.Verdict {
	case problem.CE:
		c.raise(exitRejected)
	case problem.JE:
		c.raise(exitFailed)
	}
	return show(c.app, written, c.console.Debugging)
}
