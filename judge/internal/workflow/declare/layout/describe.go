package layout

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"localjudge/judge/internal/workflow/declare/statement"
)

// ErrMismatch says that the statement's lines are not those that the program reads.
var ErrMismatch = errors.New("the lines that the statement describes are not those that the solution reads")

// Parts returns the layout as the program alone shows it.
func (r *Reading) Parts() []*Part { return clone(r.parts) }

func clone(parts []*Part) (copies []*Part) {
	for _, part := range parts {
		copied := &Part{Rows: part.Rows, Block: clone(part.Block)}
		for _, field := range part.Fields {
			copied.Fields = append(copied.Fields, new(*field))
		}
		copies = append(copies, copied)
	}
	return copies
}

// matcher pairs the parts that a program reads with the lines of a statement, in order.
type matcher struct {
	lines  []statement.Line
	next   int
	byLine bool
	// inBlock says that the parts are lines of a test, and none is a whole one.
	inBlock bool
	// fields are the single values so far.
	fields []*Field
	added  int
	err    error
}

// Describe returns the layout with the names, the descriptions and the line breaks
// that the statement gives it.
func (r *Reading) Describe(lines []statement.Line) ([]*Part, error) {
	m := matcher{lines: lines, byLine: r.byLine}
	parts := m.match(r.Parts())
	// Word by word, a program may well read two lines in one loop.
	isLeftOut := func(l statement.Line) bool {
		return len(l.Values) > 0 && l.Rows != "" || !r.byLine && l.Rows == "" && !l.InTest
	}
	if slices.ContainsFunc(lines[m.next:], isLeftOut) {
		m.err = ErrMismatch
	}
	guessSizes(parts)
	return parts, m.err
}

func (m *matcher) peek(ahead int) statement.Line {
	if m.next+ahead < len(m.lines) {
		return m.lines[m.next+ahead]
	}
	return statement.Line{Rows: Unstated}
}

// take gives part the next line. If there is none, the last tells of this part too.
func (m *matcher) take(part *Part) statement.Line {
	if m.next == len(m.lines) {
		if m.next == 0 || !m.byLine {
			if !m.byLine {
				m.err = ErrMismatch
			}
			return statement.Line{}
		}
		part.Line, part.Sentence = m.next-1, m.lines[m.next-1].Sentence
		return statement.Line{Words: m.lines[m.next-1].Words}
	}
	m.next++
	part.Line, part.Sentence = m.next-1, m.lines[m.next-1].Sentence
	return m.lines[m.next-1]
}

func (m *matcher) match(parts []*Part) (matched []*Part) {
	for _, part := range parts {
		// Read word by word, a test of several lines looks like a row.
		if first, second := m.peek(0), m.peek(1); !m.byLine && part.Rows != "" && len(part.Fields) > 1 && first.InTest && first.Rows == "" && second.InTest && second.Rows == "" {
			part = &Part{Rows: part.Rows, Block: []*Part{{Fields: part.Fields}}}
		}
		switch {
		case part.Block != nil:
			part.Line, part.Sentence = m.next, m.peek(0).Sentence
			if line := m.peek(0); line.Rows != "" && part.Block[0].Rows == "" && len(line.Values) == 0 && m.next+1 < len(m.lines) {
				m.next++
			}
			if part.Rows == Unstated && len(matched) == 1 && len(m.fields) == 1 {
				part.Rows = m.fields[0].ID
			}
			m.inBlock = true
			part.Block = m.match(part.Block)
			m.inBlock = false
			matched = append(matched, part)
		case part.Rows == "":
			matched = append(matched, m.matchLines(part.Fields)...)
		default:
			m.matchRows(part)
			matched = append(matched, part)
		}
	}
	return matched
}

// matchLines splits values that are read one after the other into lines.
func (m *matcher) matchLines(fields []*Field) (parts []*Part) {
	for len(fields) > 0 && m.err == nil {
		part := &Part{}
		line := m.take(part)
		size := len(fields)
		if rows, err := strconv.Atoi(line.Rows); err == nil && !m.byLine && rows > 0 && (rows == size || size%rows == 0 && m.next == len(m.lines)) {
			part.Rows, part.Fields = line.Rows, fields[:size/rows]
			m.name(part, line)
			return append(parts, part)
		}
		if !m.byLine && m.peek(0).Rows == "" && !m.peek(0).InTest || !m.byLine && line.InTest && m.peek(0).Rows == "" {
			items, _ := strconv.Atoi(line.Items) // Without a number, it is one value.
			size = min(size, cmp.Or(len(line.Values), items, 1))
		}
		if line.Rows != "" && !m.byLine && !line.InTest {
			m.err = ErrMismatch
		}
		part.Fields, fields = fields[:size], fields[size:]
		m.name(part, line)
		for _, field := range part.Fields {
			if field.Width == "" {
				m.fields = append(m.fields, field)
			}
		}
		parts = append(parts, part)
	}
	return parts
}

func (m *matcher) matchRows(part *Part) {
	line := m.take(part)
	stated := m.expression(line.Rows)
	first := part.Fields[0]
	if !m.byLine && line.Rows == "" && (!line.InTest || m.inBlock) {
		if len(part.Fields) > 1 || first.Width != "" {
			m.err = ErrMismatch
		}
		first.Width, part.Rows = part.Rows, ""
	}
	switch {
	case part.Rows == Unstated && len(m.fields) == 1 && statement.Count.In(m.fields[0].Words) && (stated == "" || stated == Unstated):
		part.Rows = m.fields[0].ID
	case stated == "" || stated == Unstated || part.Rows == "":
	case part.Rows == Unstated:
		part.Rows = stated
	case part.Rows != stated && !line.InTest:
		m.err = ErrMismatch
	}
	if part.Rows != "" && m.expression(line.Items) == part.Rows && line.Rows != line.Items {
		line.Items = ""
	}
	m.name(part, line)
}

// name gives the fields of a part what its line says of them.
func (m *matcher) name(part *Part, line statement.Line) {
	first, values := part.Fields[0], line.Values
	items := m.expression(line.Items)
	if len(part.Fields) == 1 && first.Width == Unstated {
		count, _ := strconv.Atoi(items) // Otherwise it is a list.
		if count == 0 && items == "" && len(values) == 0 && part.Rows != "" && !statement.Grid.In(line.Words) && !statement.List.In(line.Words) && len(statement.Phrases(line.Words)) <= 4 {
			count = len(statement.Phrases(line.Words))
		}
		switch {
		case len(values) > 1 || count > 1 && (count <= 3 || items == "") && part.Rows != "":
			part.Fields = m.columns(first, max(len(values), count))
		case first.Type != Integer && items == "" && statement.Sentence.In(line.Words) && !line.Spaced:
			first.Type, first.Width = Text, ""
		default:
			first.Width = cmp.Or(items, Unstated)
		}
	}
	if len(part.Fields) == 1 && first.Type == Character {
		first.Type = Text
		if first.Width != "" && !line.Spaced {
			first.Length, first.Width = first.Width, ""
		}
	}
	if len(part.Fields) == 1 && first.Type == Text && first.Width == "" && items != "1" && (statement.Character.In(line.Words) || !statement.String.In(line.Words)) && (items != part.Rows || line.Rows == line.Items) {
		first.Length = cmp.Or(first.Length, items)
	}
	phrases := statement.Phrases(line.Words)
	for i, field := range part.Fields {
		field.Words = line.Words
		switch extra := len(values) - len(part.Fields); {
		case extra >= 0 && (extra == 0 || len(part.Fields) > 1 || part.Rows != "" || field.Width != ""):
			field.Name = values[extra+i].Name
			if len(part.Fields) > 1 || field.Width == "" && part.Rows == "" {
				field.Words = values[extra+i].Words
			}
		case extra > 0:
			// The other names belong to the lines that follow.
			field.Name, field.Words = values[0].Name, values[0].Words
			m.next--
			m.lines = slices.Clone(m.lines)
			m.lines[m.next].Values = values[1:]
		case len(phrases) == len(part.Fields):
			field.Words = phrases[i]
			// In "국어, 영어, 수학 점수", the last phrase has the words for all.
			if last := phrases[len(phrases)-1]; statement.Head(last) != statement.Head(strings.Fields(last)[0]) && !statement.Amount.In(phrases[i]) && !statement.Vertex.In(phrases[i]) && !statement.Vertex.In(last) && (len(phrases) > 2 || len(values) > 0) {
				field.Words += " " + last
			}
			for _, value := range values {
				if slices.Contains(names().FindAllString(phrases[i], -1), value.Name) {
					field.Name = value.Name
				}
			}
		}
	}
	// "세로 N, M" describes both.
	for i, field := range part.Fields[1:] {
		if len(statement.Nouns(field.Words)) == 0 && !statement.Count.In(field.Words) && !statement.Size.In(field.Words) {
			field.Words = part.Fields[i].Words
		}
	}
}

// columns makes several values of a list.
func (m *matcher) columns(list *Field, n int) (fields []*Field) {
	for range n {
		m.added++
		fields = append(fields, &Field{ID: fmt.Sprintf("{c%d}", m.added), Type: list.Type})
	}
	return fields
}

var names = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z]\w*`) })

// expression writes one of the statement's with the IDs of fields, or returns Unstated.
func (m *matcher) expression(text string) string {
	ok := true
	text = names().ReplaceAllStringFunc(text, func(name string) string {
		for _, field := range slices.Backward(m.fields) {
			if strings.EqualFold(field.Name, name) {
				return field.ID
			}
		}
		ok = false
		return name
	})
	if !ok {
		return Unstated
	}
	return text
}

// guessSizes gives a list or a string that the program reads as a whole line the
// earlier number that counts nothing else, and is described as a size.
func guessSizes(parts []*Part) {
	var counts string
	Walk(parts, func(part *Part) {
		counts += part.Rows
		for _, field := range part.Fields {
			counts += field.Width + field.Length
		}
	})
	var earlier []*Field
	var grids []*Part
	Walk(parts, func(part *Part) {
		for _, field := range part.Fields {
			size := &field.Width
			if field.Width == "" && field.Type == Text && cmp.Or(field.Length, Unstated) == Unstated {
				field.Length = ""
				size = &field.Length
			}
			if len(part.Fields) == 1 && (*size == Unstated || size == &field.Length) {
				unused := slices.DeleteFunc(slices.Clone(earlier), func(f *Field) bool { return mentions(counts, f) })
				*size = cmp.Or(guessSize(part, grids, earlier, unused), *size)
				counts += *size
				if part.Rows != "" && *size != "" {
					grids = append(grids, part)
				}
			}
			if part.Rows == "" && field.Width == "" && field.Length == "" {
				earlier = append(earlier, field)
			}
		}
	})
}

func guessSize(part *Part, grids []*Part, earlier, unused []*Field) string {
	field := part.Fields[0]
	find := func(fields []*Field, suits func(*Field) bool) string {
		if i := slices.IndexFunc(fields, suits); i >= 0 {
			return fields[i].ID
		}
		return ""
	}
	isSize := func(f *Field) bool { return statement.Size.In(f.Words) }
	isPlain := func(f *Field) bool { return len(statement.Nouns(f.Words)) == 0 && f.Name != "" }
	if part.Rows == "" {
		if field.Width == "" {
			return find(unused, func(f *Field) bool {
				return f.Words != field.Words && strings.Contains(f.Words, "길이") || statement.Length.In(f.Words)
			})
		}
		isCount := func(f *Field) bool { return statement.Count.In(f.Words) || isSize(f) }
		fits := func(f *Field) bool { return isCount(f) && statement.Overlap(f.Words, field.Words) > 0 }
		isN := func(f *Field) bool { return strings.EqualFold(f.Name, "n") && (isCount(f) || isPlain(f)) }
		return cmp.Or(find(unused, fits), find(unused, isN), find(unused, isCount), find(earlier, fits), find(earlier, isN))
	}
	i := slices.IndexFunc(earlier, func(f *Field) bool { return f.ID == part.Rows })
	if field.Width != "" && statement.Point.In(field.Words) && !statement.Grid.In(field.Words) {
		return "2"
	}
	if i < 0 || field.Width == "" && statement.String.In(field.Words) && !statement.Grid.In(field.Words) || !isSize(earlier[i]) && (!isPlain(earlier[i]) || !statement.Grid.In(field.Words)) {
		return ""
	}
	if statement.Triangle.In(field.Words) {
		return RowNumber
	}
	beside := slices.DeleteFunc(slices.Clone(earlier[max(0, i-1):min(len(earlier), i+2)]), func(f *Field) bool { return !slices.Contains(unused, f) })
	// Of a bare "N L", L may be anything, and the grid square.
	isPartner := func(f *Field) bool {
		return isPlain(f) && isPlain(earlier[i]) && slices.Contains([]string{"NM", "MN", "RC", "HW", "WH"}, strings.ToUpper(earlier[i].Name+f.Name))
	}
	// A second grid with as many rows is as wide as the first.
	if j := slices.IndexFunc(grids, func(grid *Part) bool { return grid.Rows == part.Rows }); j >= 0 {
		return cmp.Or(grids[j].Fields[0].Width, grids[j].Fields[0].Length)
	}
	return cmp.Or(find(beside, isSize), find(beside, isPartner), part.Rows)
}
