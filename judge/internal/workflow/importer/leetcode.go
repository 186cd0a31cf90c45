package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/textfile"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/lang/driver"
	"localjudge/judge/internal/workflow/examples"
	"localjudge/judge/internal/workflow/leetcode"
	"localjudge/judge/internal/workspace/site"
)

// SkipReason says why err is that of a problem which cannot be judged here, or else is "".
func SkipReason(err error) string {
	reason, _ := errors.AsType[leetcode.Unsupported](err)
	return string(reason)
}

// pastedLeetCode reads a copied page or its examples, perhaps with starter code.
func pastedLeetCode(text, name string) (*Task, error) {
	code, page := leetcode.Code(text)
	number, title := leetcode.Title(page)
	t := &Task{Title: oneLine(cmp.Or(title, name)), ID: idOf(name), Statement: page}
	if number != "" {
		t.Source = site.Source{Site: site.LeetCode, ID: number}.String()
		t.ID = idOf(t.Source)
	}
	// Nothing names the code's language. The right one finds the most in it.
	var best []driver.Definition
	for _, language := range lang.Builtin().Popular() {
		if d := language.Syntax.Driver; d != nil {
			if found := d.Definitions([]byte(code)); detail(found) > detail(best) {
				best = found
			}
		}
	}
	err := t.readLeetCode(page, [][]driver.Definition{best})
	if reason := SkipReason(err); reason != "" {
		err = fmt.Errorf("this problem cannot be judged here: %s", reason)
	}
	return t, fault.User(err)
}

// detail counts the definitions, and their types that are understood.
func detail(definitions []driver.Definition) (count int) {
	for _, d := range definitions {
		count++
		for _, param := range append(slices.Clip(d.Params), driver.Parameter{Type: d.Result}) {
			if strings.HasSuffix(param.Type, "*") && !strings.Contains(param.Type, "Node") {
				return 0 // C was read as C++, which takes its sizes for arguments.
			}
			if t, _ := driver.TypeOf(param.Type); t.Kind != "" {
				count += 2
			}
		}
	}
	return count
}

// readLeetHub reads the README of a folder that LeetHub saved.
func (s *Solved) readLeetHub(t *Task, solutions []solution) error {
	path := s.file("README.md")
	if path == "" {
		return leetcode.Unsupported("it has no README.md, and so no examples")
	}
	readme, err := textfile.Read(path, MaxFile)
	if err != nil {
		return fault.User(err)
	}
	// A language with types tells a long from an int, and a char from a string.
	var typed, untyped [][]driver.Definition
	for _, solution := range solutions {
		switch syntax := solution.language.Syntax; {
		case syntax.Driver == nil:
		case syntax.Types == lang.Untyped:
			untyped = append(untyped, syntax.Driver.Definitions(solution.text))
		default:
			typed = append(typed, syntax.Driver.Definitions(solution.text))
		}
	}
	t.Statement = examples.Markdown(string(readme))
	if err := t.readLeetCode(t.Statement, append(typed, untyped...)); err != nil {
		return fault.Userf("%s: %w", path, err)
	}
	return nil
}

func (t *Task) readLeetCode(page string, sources [][]driver.Definition) error {
	p, err := leetcode.Read(page, sources)
	if err != nil {
		return err
	}
	t.Function, t.Notes = p.Function, append(t.Notes, p.Doubts...)
	switch {
	case p.Nested && !p.AnyOrder:
		t.checker = `{ nested = true }`
	case p.Nested:
		t.checker = `{ kind = "unordered", nested = true }`
	case p.AnyOrder:
		t.checker = `{ kind = "unordered" }`
	case returnsDoubles(p.Function): // The site allows that much, and rounds its examples so.
		t.checker = `{ tolerance = 1e-5 }`
	}
	return t.addExamples(p.Examples)
}

func returnsDoubles(f *function.Signature) bool {
	kind, _ := f.Result.Leaf()
	return kind == function.Double || slices.ContainsFunc(f.Methods, returnsDoubles)
}
