package examples

import (
	"fmt"
	"strings"

	"localjudge/judge/internal/model/function"
)

// One reads a single call: its arguments as JSON, or one row of a table, with
// or without its result and the table's header.
func One(s *function.Signature, text string) (Example, error) {
	args, notArguments := s.ParseArguments([]byte(text))
	if notArguments == nil {
		return Example{Args: args}, nil
	}
	if IsTable(s, text) {
		rows, err := Examples(s, text)
		if err != nil {
			return Example{}, err
		} else if len(rows) > 1 {
			return Example{}, &Error{Message: fmt.Sprintf("the table has %d rows; keep one", len(rows))}
		}
		return rows[0], nil
	}
	row := strings.TrimSpace(normalize(text))
	if strings.Contains(row, "\n") {
		return Example{}, notArguments
	}
	var header []string
	for _, param := range s.Params {
		header = append(header, param.Name)
	}
	for _, header := range [][]string{append(header, "result"), header} {
		if rows, err := Examples(s, withHeader(header, row)); err == nil && len(rows) == 1 {
			return rows[0], nil
		}
	}
	return Example{}, notArguments
}

// withHeader makes a table of a row, in the row's own format.
func withHeader(header []string, row string) string {
	if strings.HasPrefix(row, "|") {
		return "|" + strings.Join(header, "|") + "|\n" + strings.Repeat("|-", len(header)) + "|\n" + row
	}
	return strings.Join(header, "\t") + "\n" + row
}
