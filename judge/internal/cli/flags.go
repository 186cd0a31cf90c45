package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"localjudge/judge/internal/base/spell"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/engine"
	"localjudge/judge/internal/model/problem"
)

// flags are those that several commands share. Zero means not given.
type flags struct {
	workspace   string
	json        bool
	jobs        int
	isolation   string
	noCache     bool
	timeLimit   time.Duration
	memoryLimit int64

	inputFile, outputFile string
}

func (f *flags) addIsolation(cmd *cobra.Command) {
	cmd.Flags().Func("isolation", "insist on a `level`: namespaces, landlock or process (default: the strongest that works)",
		parseInto(&f.isolation, parseLevel))
}

// addRunning adds the flags of every command that runs solutions.
func (f *flags) addRunning(cmd *cobra.Command) {
	f.addIsolation(cmd)
	set := cmd.Flags()
	set.FuncP("jobs", "j", "run this `number` of cases at once (default: by the number of cores)", parseInto(&f.jobs, parseJobs))
	set.BoolVar(&f.noCache, "no-cache", false, "reuse no earlier build or result")
	f.addLimits(cmd)
}

// addFiles adds the flags of the commands that judge the user's own solutions.
func (f *flags) addFiles(cmd *cobra.Command) {
	set := cmd.Flags()
	set.Func("input-file", "also give the input as a file of this `name`, such as cow.in", parseInto(&f.inputFile, problem.CheckFileName))
	set.Func("output-file", "judge the file of this `name`, and not what is printed", parseInto(&f.outputFile, problem.CheckFileName))
}

func (f *flags) addLimits(cmd *cobra.Command) {
	set := cmd.Flags()
	set.Func("time-limit", "replace the CPU time limit with a `duration`, such as 500ms", parseInto(&f.timeLimit, units.ParseTimeLimit))
	set.Func("memory-limit", "replace the memory limit with a `size`, such as 512MiB", parseInto(&f.memoryLimit, units.ParseSizeLimit))
}

// searchFlags are those of the commands that look for inputs.
type searchFlags struct {
	seed   *uint64
	budget time.Duration
	save   bool

	usualBudget time.Duration
}

func (f *searchFlags) request(problemName string) engine.Search {
	request := engine.Search{Problem: problemName, Budget: f.budget, Save: f.save}
	if f.seed != nil {
		request.Seed = *f.seed
	}
	return request
}

// again are the flags that repeat a search and save what it finds.
func (f *searchFlags) again() (flags []string) {
	if f.budget != f.usualBudget {
		flags = append(flags, "--budget", units.ExactDuration(f.budget))
	}
	if f.seed != nil {
		flags = append(flags, "--seed", strconv.FormatUint(*f.seed, 10))
	}
	return append(flags, "--save")
}

func (f *searchFlags) add(cmd *cobra.Command, budget time.Duration, defaultSeed, saves string) {
	f.budget, f.usualBudget = budget, budget
	set := cmd.Flags()
	set.Func("seed", "start the search from this `number` (default: "+defaultSeed+")", parseInto(&f.seed, parseSeed))
	set.Func("budget", fmt.Sprintf("search for this `duration` (default: %gs)", budget.Seconds()), parseInto(&f.budget, units.ParseBudget))
	set.BoolVar(&f.save, "save", false, saves)
}

func parseInto[T any](target *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

func parseJobs(text string) (int, error) {
	jobs, err := strconv.Atoi(text)
	if err != nil || jobs < 1 || jobs > engine.MaxJobs {
		return 0, fmt.Errorf("use a whole number from 1 to %d", engine.MaxJobs)
	}
	return jobs, nil
}

func parseSeed(text string) (*uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 63) // TOML's integers are signed.
	if err != nil {
		return nil, errors.New("use a whole number, 0 or more")
	}
	return &seed, nil
}

func parseLevel(text string) (string, error) {
	if levels := engine.IsolationLevels(); !slices.Contains(levels, text) {
		return "", errors.New(spell.Hint(text, levels))
	}
	return text, nil
}

func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if nearest := spell.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
	return err
}
