package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"localjudge/judge/internal/engine"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
)

type tryCommand struct {
	*app
	request  engine.TryRequest
	watching bool
}

func (a *app) tryCommand() *cobra.Command {
	c := &tryCommand{app: a}
	cmd := &cobra.Command{
		Use:   "try [problem] <solution>",
		Short: "Run a solution on an input of yours",
		Long: `Run a solution on an input that you type, pipe in or name, under the problem's
limits. It shows the output, the debug prints, the time and the memory, and the
right answer if the problem has a reference. A solution needs no problem. A
function takes its arguments as JSON, or as a row of the examples.`,
		Example: `  echo 3 4 | judge try sum.py
  judge try ricochet-robot solution.py --input board.txt --watch
  judge try ricochet-robot solution.py --edit --save`,
		Args: cobra.MatchAll(solutionArgs(&c.request.Problem, &c.request.Solution), c.checkFlags),
		RunE: a.action(c.run),
	}
	a.flags.addRunning(cmd)
	a.flags.addFiles(cmd)
	addSolutionFlags(cmd, &c.request.Solution)
	a.addExplainFlag(cmd, &c.request.Explain)
	set := cmd.Flags()
	set.StringVarP(&c.request.Input, "input", "i", "", "take the input from a `file` (default: standard input)")
	set.BoolVarP(&c.request.Typed, "edit", "e", false, "write the input in $EDITOR")
	set.StringVar(&c.request.Answer, "answer", "", "take the right answer from a `file`")
	set.BoolVar(&c.request.Save, "save", false, "add the input as a case")
	set.StringVar(&c.request.Name, "name", "", "the saved case's `name` (default: the file's, or added-N)")
	set.BoolVarP(&c.watching, "watch", "w", false, "run again on every save of the solution or the input")
	return cmd
}

func (c *tryCommand) checkFlags(*cobra.Command, []string) error {
	switch request := &c.request; {
	case request.Typed && request.Input != "":
		return errors.New("--edit takes the place of --input; leave one or the other out")
	case request.Save && c.watching:
		return errors.New("--save is for one run; leave --watch out")
	case request.Name != "" && !request.Save:
		return errors.New("--name is for the case that --save adds")
	case request.Answer == "-" && !request.Typed && (request.Input == "" || request.Input == "-"):
		return errors.New("standard input cannot give both the input and the answer; put one of them in a file")
	case request.Input == "":
		request.Input = "-"
	}
	return nil
}

func (c *tryCommand) run(ctx context.Context, _ []string) (err error) {
	if !c.request.Typed {
		_, err = c.try(ctx)
		return err
	}
	if c.request.Input, err = newDraft(); err != nil {
		return err
	}
	ran := false
	if err = runEditor(c.request.Input); err == nil {
		ran, err = c.try(ctx)
	}
	if info, statErr := os.Stat(c.request.Input); ran || statErr != nil || info.Size() == 0 {
		os.Remove(c.request.Input)
	} else {
		c.console.Notef("what you typed is kept; use it with --input %s", c.request.Input)
	}
	return err
}

// try reports whether the input has been used as was asked.
func (c *tryCommand) try(ctx context.Context) (used bool, err error) {
	observe := func(event result.Event) {
		if event, ok := event.(result.Tried); ok && !c.flags.json {
			c.console.Status("")
			c.console.Try(event.Try)
		}
	}
	if c.watching {
		finish := func(round result.RoundEnded) error { return c.finish(round.Try) }
		return true, c.watch(ctx, func(ctx context.Context) error { return c.engine.WatchTry(ctx, c.request) }, observe, finish)
	}
	c.observe = observe
	tried, err := c.engine.Try(ctx, c.request)
	if err != nil {
		return false, err
	}
	return tried.Verdict != problem.CE && c.request.Save == (tried.Saved != nil), c.finish(tried)
}

func (c *tryCommand) finish(tried *result.Try) error {
	if tried.Verdict != "" && tried.Verdict.Failed() {
		c.raise(exitRejected)
	}
	return show(c.app, tried, c.console.AfterTry)
}
