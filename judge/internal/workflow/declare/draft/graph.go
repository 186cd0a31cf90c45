package draft

import (
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// hasEdges reports whether the first two columns are among the same vertices, which an earlier number counts.
func (l *line) hasEdges() bool {
	if l.rows == nil || len(l.variables) < 2 {
		return false
	}
	u, v := l.variables[0].value, l.variables[1].value
	return len(u.uses) > 0 && slices.Equal(u.least, v.least) && slices.Equal(u.most, v.most)
}

// isTree reports whether the line has one edge fewer than there are vertices.
func (l *line) isTree() bool {
	ends := l.variables[0].value
	return l.hasEdges() && len(l.rows.most) == 1 && slices.Equal(l.rows.least, l.rows.most) && len(ends.most) == 1 && len(ends.least) == 1 &&
		l.rows.most[0] == layout.Plus(ends.most[0], -len(strings.TrimLeft(ends.least[0], "0")))
}

func (b *builder) addGraphRule(fact statement.Fact) bool {
	i := slices.IndexFunc(b.lines, (*line).hasEdges)
	if i < 0 || fact.Kind == statement.Tree && !b.lines[i].isTree() {
		return false
	}
	if fact.Kind != statement.Tree {
		b.lines[i].addRule(string(fact.Kind))
	}
	b.lines[i].because(fact.Sentence)
	return true
}
