package cli

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"localjudge/judge/internal/engine"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/result"
)

type importCommand struct {
	*app
	listening, once bool
	port            *int
	tests           string
	id, title       string
	function        *function.Signature
}

func (a *app) importCommand() *cobra.Command {
	c := &importCommand{app: a}
	cmd := &cobra.Command{
		Use:   "import [path…]",
		Short: "Make problems from a browser, a pasted page or a repository",
		Long: `Make problems, with their samples, from

  the Competitive Companion browser extension    --listen
  a copied page, or its labelled samples         a file, or standard input
  a table of examples, as on Programmers         a file, or standard input
  cph's .prob files                              a file, or a folder
  a LeetCode page, or its examples               a file, or standard input
  a BaekjoonHub or LeetHub repository            its folder

No file is ever replaced. Outside a workspace, the current folder becomes one.`,
		Example: `  judge import --listen
  judge import page.txt
  judge import --id two-sum
  judge import table.txt --function 'solution(n: int) -> long'
  judge import .cph
  judge import ../my-baekjoonhub --tests ../testcase-ac`,
		Args: c.checkArgs,
		RunE: a.action(c.run),
	}
	set := cmd.Flags()
	set.BoolVar(&c.listening, "listen", false, "take what Competitive Companion sends, until Ctrl-C")
	set.BoolVar(&c.once, "once", false, "stop listening after one problem or contest")
	set.Func("port", "listen on this `number` (default: a free one that the extension tries)", parseInto(&c.port, parsePort))
	set.StringVar(&c.tests, "tests", "", "give Baekjoon problems the tests in this clone of testcase.ac, a `folder`")
	set.StringVar(&c.id, "id", "", "the problem's `id` (default: made of its title or its file's name)")
	set.StringVar(&c.title, "title", "", "the problem's `title`")
	set.Func("function", "the `signature` of a table's function (default: inferred)", parseInto(&c.function, function.ParseSignature))
	a.flags.addLimits(cmd)
	return cmd
}

func (c *importCommand) checkArgs(_ *cobra.Command, args []string) error {
	switch {
	case c.listening && (len(args) > 0 || c.function != nil):
		return errors.New("--listen takes problems from the browser, and neither a path nor --function")
	case c.listening && c.tests != "":
		return errors.New("--tests does not go with --listen; run `judge import --tests` afterwards")
	case !c.listening && (c.once || c.port != nil):
		return errors.New("--once and --port go with --listen")
	case len(args) > 1 && c.id+c.title != "":
		return engine.ErrOneProblem
	case c.id != "":
		c.id = norm.NFC.String(c.id)
		return engine.CheckID(c.id)
	}
	return nil
}

func parsePort(text string) (*int, error) {
	port, err := strconv.Atoi(text)
	if err != nil || port < 0 || port > 65535 {
		return nil, errors.New("use a number from 1 to 65535, or 0 for any free port")
	}
	return &port, nil
}

func (c *importCommand) run(ctx context.Context, paths []string) (err error) {
	c.observe = func(event result.Event) {
		if imported, ok := event.(*result.Import); ok && !c.flags.json {
			c.console.Import(imported)
		}
	}
	var imports *result.Imports
	if c.listening {
		imports, err = c.engine.Listen(ctx, engine.ListenRequest{ID: c.id, Title: c.title, Port: c.port, Once: c.once})
	} else {
		imports, err = c.engine.Import(ctx, engine.ImportRequest{Paths: paths, Tests: c.tests, ID: c.id, Title: c.title, Function: c.function})
	}
	if err != nil {
		return err
	}
	return show(c.app, imports, func(imports *result.Imports) { c.console.ImportsDone(imports, ownName()) })
}
