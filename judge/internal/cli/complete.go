package cli

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/engine"
	"localjudge/judge/internal/model/result"
)

// addCompletion teaches the shell each command's arguments, by its usage line,
// and the values of flags, by their names.
func (a *app) addCompletion(root *cobra.Command) {
	values := map[string]cobra.CompletionFunc{
		"lang": a.completeLanguage, "template": a.completeLanguage, "case": a.completeCase,
		"isolation": oneOf(engine.IsolationLevels()...), "style": oneOf("auto", "function", "program"), "ci": oneOf("github"),
		"editor": oneOf("vscode"),
	}
	for _, cmd := range root.Commands() {
		switch _, arguments, _ := strings.Cut(cmd.Use, " "); {
		case strings.HasPrefix(arguments, "[problem…]"):
			cmd.ValidArgsFunction = a.completeProblem
		case strings.HasPrefix(arguments, "[problem] <solution>"):
			cmd.ValidArgsFunction = a.completeProblemOrSolution
		case strings.HasPrefix(arguments, "<problem>"), strings.HasPrefix(arguments, "[problem]"):
			cmd.ValidArgsFunction = a.completeProblemFirst
		case arguments == "" || arguments == "<id>":
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		for name, complete := range values {
			if cmd.Flags().Lookup(name) != nil {
				_ = cmd.RegisterFlagCompletionFunc(name, complete) // The flag exists.
			}
		}
	}
	_ = root.MarkPersistentFlagDirname("workspace")

	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  judge help run"
		case "completion":
			describeCompletion(cmd)
		}
	}
}

// describeCompletion gives cobra's own commands what they lack.
func describeCompletion(completion *cobra.Command) {
	examples := map[string]string{
		"bash":       "  judge completion bash > ~/.local/share/bash-completion/completions/judge",
		"fish":       "  judge completion fish > ~/.config/fish/completions/judge.fish",
		"powershell": "  judge completion powershell > judge.ps1",
		"zsh":        `  judge completion zsh > "${fpath[1]}/_judge"`,
	}
	var all []string
	for _, shell := range completion.Commands() {
		shell.Example = examples[shell.Name()]
		all = append(all, shell.Example)
		if shell.Name() == "bash" {
			shell.Long, shell.RunE = bashHelp, printBashScript
		}
	}
	// Left as it is, it would print its help where a script is expected, and exit 0.
	completion.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, zsh, fish or powershell") }
	completion.Short, completion.Example = "Print a script that completes commands and problem ids in a shell", strings.Join(all, "\n")
}

const bashHelp = `Print the script for bash. With the bash-completion package, save it as below.
Without, add this line to ~/.bashrc: eval "$(judge completion bash)"`

// plainBash stands in for the two parts of the bash-completion package that
// cobra's script calls, since macOS and most containers lack it.
const plainBash = `
__judge_init_completion() {
    COMPREPLY=()
    local line=${COMP_LINE:0:COMP_POINT}
    read -ra words <<<"$line"
    [[ $line == *' ' ]] && words+=('')
    cword=$((${#words[@]} - 1))
    cur=${words[cword]} prev=${words[cword - 1]}
}

__judge_folders() {
    if declare -F _filedir >/dev/null; then
        _filedir -d
    else
        compopt -o dirnames 2>/dev/null
    fi
}
`

func printBashScript(cmd *cobra.Command, _ []string) error {
	bare, _ := cmd.Flags().GetBool("no-descriptions") // The flag is cobra's.
	var script strings.Builder
	if err := cmd.Root().GenBashCompletionV2(&script, !bare); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), strings.ReplaceAll(script.String(), "_filedir -d", "__judge_folders")+plainBash)
	return err
}

func oneOf[T ~string](choices ...T) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, choices), cobra.ShellCompDirectiveNoFileComp
	}
}

// startingWith leaves out names that are not plain text, which a shell would
// print as they are.
func startingWith[T ~string](typed string, names []T) (matches []string) {
	for _, each := range names {
		if name := string(each); strings.HasPrefix(name, typed) && plain.Line(name) == name {
			matches = append(matches, name)
		}
	}
	return matches
}

// quietEngine tells nothing, since a shell would print it amid the command line.
func (a *app) quietEngine(cmd *cobra.Command) *engine.Engine {
	return a.openEngine(cmd.Context(), func(result.Event) {})
}

// completeProblem leaves it to the shell to offer paths where no id fits.
func (a *app) completeProblem(cmd *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	e := a.quietEngine(cmd)
	defer e.Close()
	ids := slices.DeleteFunc(e.ProblemIDs(cmd.Context()), func(id string) bool { return slices.Contains(given, id) })
	ids = startingWith(typed, ids)
	if len(ids) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeProblemFirst(cmd *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(given) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return a.completeProblem(cmd, given, typed)
}

// completeProblemOrSolution adds files to the ids, since a solution is often
// named after its problem and the shell offers none where an id fits.
func (a *app) completeProblemOrSolution(cmd *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	ids, directive := a.completeProblemFirst(cmd, given, typed)
	if len(ids) == 0 || typed == "" {
		return ids, directive
	}
	entries, _ := os.ReadDir(".") // The ids will do.
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !files.IsLitter(name) && !slices.Contains(ids, name) {
			names = append(names, name)
		}
	}
	return append(ids, startingWith(typed, names)...), directive
}

func (a *app) completeCase(cmd *cobra.Command, given []string, typed string) ([]string, cobra.ShellCompDirective) {
	e := a.quietEngine(cmd)
	defer e.Close()
	if len(given) == 1 { // It may be a solution, which tells its problem.
		if told, err := e.ProblemOf(cmd.Context(), "", engine.Solution{Path: given[0]}); err == nil {
			given = []string{told}
		}
	}
	var names []string
	if len(given) > 0 {
		names = e.CaseNames(cmd.Context(), given[0])
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeLanguage(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	e := a.quietEngine(cmd)
	defer e.Close()
	return startingWith(typed, e.LanguageIDs(cmd.Context())), cobra.ShellCompDirectiveNoFileComp
}
