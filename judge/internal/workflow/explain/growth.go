package explain

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"localjudge/judge/internal/model/input"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
)

const (
	// growthBudget is the CPU time after which no further size is tried.
	growthBudget = 6 * time.Second
	// longestRun ends the run at one size.
	longestRun = 2 * time.Second
	// longEnough ends the series, since twice the size might pass longestRun.
	longEnough = 450 * time.Millisecond
)

// scale is a number that the time may grow with.
type scale struct {
	// name is what a recipe calls it.
	name          string
	failing, most int64
}

// growth times the solution on generated inputs of growing size. The sizes of lists
// grow together; if that shows nothing, the other numbers do.
func (q *inquiry) growth(ctx context.Context) *result.Explanation {
	if !q.problem.CanGenerate() || q.problem.Interactor != nil {
		return nil
	}
	failing, valid, _ := q.Suite.Accepts(ctx, q.Case.Input) // An input that is not valid has no size.
	recipe := q.recipe()
	largest, err := q.problem.Declaration().Generate(input.Recipe{Size: input.Largest}, 1)
	if !valid || failing == nil || err != nil {
		return nil
	}
	var spent time.Duration
	sizes, parameters := scalesOf(q.problem.Declaration(), failing, largest)
	for _, scales := range [][]scale{sizes, parameters} {
		if len(scales) == 0 {
			continue
		}
		timings := timeSizes(scales[0].most, func(size int64, limit time.Duration) (time.Duration, outcome) {
			if spent > growthBudget || ctx.Err() != nil {
				return 0, givenUp
			}
			cpu, how := q.timeAt(ctx, recipe, scales, size, limit)
			spent += cpu
			return cpu, how
		})
		if e := describeGrowth(scales, timings, q.limits.Time); e != nil {
			return e
		}
	}
	return nil
}

// recipe has the shapes of the failing case's own, since a solution may be slow
// only on a path, or on a sorted list.
func (q *inquiry) recipe() map[string]string {
	for _, r := range q.problem.Recipes {
		if r.Name == q.Case.Name && r.Generator == nil {
			return r.Plan.Variables
		}
	}
	return nil
}

// scalesOf lists the top-level numbers that are not small in the failing input,
// the one with the widest range first.
func scalesOf(d *input.Declaration, failing, largest *input.Input) (sizes, parameters []scale) {
	const small = 8
	var lengths []scale
	for _, v := range d.Variables() {
		own, _ := failing.Value(v.Name)
		most, _ := largest.Value(v.Name)
		isParameter := slices.ContainsFunc(largest.Parameters(), func(p input.Parameter) bool { return p.Name == v.Name })
		length := "len(" + v.Name + ")"
		switch {
		case v.Type.Kind == input.Int && isParameter:
			parameters = append(parameters, scale{v.Name, own.Int(), most.Int()})
		case v.Type.Kind == input.Int:
			sizes = append(sizes, scale{v.Name, own.Int(), most.Int()})
		case d.Check(input.Recipe{Variables: map[string]string{length: "max"}}) == nil:
			lengths = append(lengths, scale{length, lengthOf(own), lengthOf(most)})
		}
	}
	usable := func(scales []scale) []scale {
		scales = slices.DeleteFunc(scales, func(s scale) bool { return s.failing < small || s.most < small })
		slices.SortStableFunc(scales, func(a, b scale) int { return cmp.Compare(b.most, a.most) })
		return scales
	}
	return usable(append(sizes, lengths...)), usable(parameters)
}

func lengthOf(v input.Value) int64 {
	if v.Kind() == input.List {
		return int64(len(v.Items()))
	}
	return int64(len([]rune(v.Text())))
}

// timeAt runs the solution with the first of the scales at size, and the others
// in proportion, as far as the declaration allows.
func (q *inquiry) timeAt(ctx context.Context, shapes map[string]string, scales []scale, size int64, limit time.Duration) (time.Duration, outcome) {
	d := q.problem.Declaration()
	recipe := input.Recipe{Size: input.Largest, Variables: map[string]string{}}
	pin := func(name, value string) bool {
		if _, taken := recipe.Variables[name]; taken {
			return false
		}
		recipe.Variables[name] = value
		if d.Check(recipe) != nil {
			delete(recipe.Variables, name)
			return false
		}
		return true
	}
	for i, s := range scales {
		value := max(1, int64(float64(size)/float64(scales[0].failing)*float64(s.failing)+0.5))
		if i == 0 {
			value = size
		}
		if !pin(s.name, strconv.FormatInt(value, 10)) && i == 0 {
			return 0, skipped
		}
	}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		pin(name, shapes[name])
	}
	path, err := q.write(recipe)
	if err != nil {
		return 0, skipped
	}
	defer os.Remove(path)
	switch run := q.run(ctx, rerun{input: path, time: limit}); {
	case run == nil:
		return 0, givenUp
	case run.Verdict == problem.AC:
		return run.CPU, ended
	case run.Verdict == problem.TLE:
		return limit, tooSlow
	default:
		return run.CPU, skipped
	}
}

// write generates an input in a temporary file.
func (q *inquiry) write(recipe input.Recipe) (path string, err error) {
	values, err := q.problem.Declaration().Generate(recipe, 1)
	if err != nil {
		return "", err
	}
	text, err := q.problem.InputText(values)
	if err != nil {
		return "", err
	}
	dir, err := q.Suite.Store.TempDir()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "input")
	return path, os.WriteFile(path, text, 0o600)
}
