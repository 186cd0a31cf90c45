package layout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/workflow/declare/statement"
)

var errNoLayout = errors.New("neither the statement nor the reference shows what the lines of the input hold")

// FromStatement is the layout that the statement's lines describe. A valid input,
// which may be empty, shows what they leave open.
func FromStatement(lines []statement.Line, example string) ([]*Part, error) {
	rows := slices.Collect(strings.Lines(example))
	values := map[string]int{}
	var top, test []*Part
	fields := 0
	for _, line := range lines {
		var words []string
		if len(rows) > 0 {
			words = strings.Fields(rows[0])
		}
		part := &Part{Fields: fieldsOf(line, words)}
		if len(part.Fields) == 0 {
			return nil, errNoLayout
		}
		for i, field := range part.Fields {
			fields++
			field.ID = fmt.Sprintf("{%d}", fields)
			if line.Rows == "" && i < len(line.Values) && i < len(words) {
				values[line.Values[i].Name], _ = strconv.Atoi(words[i]) // A word counts nothing.
			}
		}
		count := 1
		if line.Rows != "" || line.InTest && len(top) == 0 {
			part.Rows = Unstated
			count = evaluate(line.Rows, values)
		}
		rows = rows[max(0, min(count, len(rows))):]
		if line.InTest && len(top) > 0 {
			test = append(test, part)
		} else {
			top = append(top, part)
		}
	}
	if len(test) == 1 {
		test[0].Rows = top[0].Fields[0].ID
		top = append(top, test[0])
	} else if len(test) > 1 {
		top = append(top, &Part{Rows: top[0].Fields[0].ID, Block: test})
	}
	if len(top) == 0 {
		return nil, errNoLayout
	}
	return (&Reading{top, true}).Describe(lines)
}

// fieldsOf returns those of a line, which in the example has these words.
func fieldsOf(line statement.Line, words []string) (fields []*Field) {
	switch {
	case len(line.Values) > 1:
		for range line.Values {
			fields = append(fields, &Field{})
		}
	case len(words) > 1, len(words) == 0 && line.Items != "" && line.Rows != Unstated && line.Rows != line.Items:
		fields = []*Field{{Width: Unstated}}
	case len(words) == 1 && (line.Rows != "" || line.Items == "" || statement.String.In(line.Words)):
		fields = []*Field{{Type: Text}}
	case len(line.Values) == 1 && line.Items == "" && !statement.List.In(line.Values[0].Words):
		fields = []*Field{{}}
	case len(words) == 0 && line.Rows == "" && (line.Spaced || statement.InOrder.In(line.Words) || statement.List.In(line.Words)):
		fields = []*Field{{Width: Unstated}}
	case len(words) == 0 && line.Rows == "" && statement.Count.In(line.Words):
		fields = []*Field{{}}
	}
	return fields
}

// evaluate works out a count such as "N" or "N-1". Any other passes over all the rest.
func evaluate(count string, values map[string]int) int {
	if n, err := strconv.Atoi(count); err == nil {
		return n
	}
	name, less := strings.CutSuffix(count, "-1")
	n, ok := values[name]
	switch {
	case !ok:
		return 1 << 30
	case less:
		return n - 1
	}
	return n
}
