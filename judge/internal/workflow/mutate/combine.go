package mutate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/model/lang"
)

// choiceName is the variable of the environment that chooses edits.
const choiceName = "JUDGE_EDIT"

// editMark, with an edit's number, is the file that a compiler blames for its errors.
const editMark = "judge-edit-"

// Combine returns one source that holds many edits, since a compiler takes
// little longer for that than for one. held lists their indices, for each site. The
// program behaves as the original, or in the environment Choice(i) as edits[i].
// It is nil if no edit fits, or the language cannot do this.
func Combine(syntax lang.Syntax, source []byte, edits []Edit) (combined []byte, held [][]int) {
	p := parse(syntax, source)
	if p == nil || p.Choosing == "" {
		return nil, nil
	}
	done := p.prologueAt()
	fill := strings.NewReplacer("NAME", choiceName, "SIZE", strconv.Itoa(len(edits)))
	combined = slices.Concat(source[:done], []byte(fill.Replace(p.Choosing)))
	for _, s := range p.sites() {
		start, end := p.at(s.first).start, p.at(s.last).end
		var versions []version
		var here []int
		for i, e := range edits {
			if start <= e.start && e.end <= end {
				versions = append(versions, version{i, p.source[start:e.start] + e.text + p.source[e.end:end]})
				here = append(here, i)
			}
		}
		if len(versions) > 0 {
			combined = append(combined, source[done:start]...)
			combined = append(combined, s.role.choice(versions, p.source[start:end])...)
			done = end
			held = append(held, here)
		}
	}
	if len(held) == 0 {
		return nil, nil
	}
	return append(combined, source[done:]...), held
}

// version is the text of a site after an edit.
type version struct {
	edit int
	text string
}

// choice tests once whether any of the versions is chosen, so that a busy loop
// pays little for the edits that are not.
func (r role) choice(versions []version, original string) string {
	either := "(%s ? %s : %s)"
	if r == asStatement {
		either = "{ if (%s) %s else %s }"
	}
	wrap := [...]string{asStatement: "{%s}", asCondition: "!!(%s)", asValue: "(%s)", asEffect: "(void)(%s)"}[r]
	var tests []string
	edited := ""
	for _, v := range versions {
		test := fmt.Sprintf("judge_edit[%d]", v.edit)
		text := fmt.Sprintf(wrap, fmt.Sprintf("\n#line 1 \"%s%d\"\n%s\n", editMark, v.edit, v.text))
		if edited != "" {
			text = fmt.Sprintf(either, test, text, edited)
		}
		tests, edited = append(tests, test), text
	}
	return fmt.Sprintf(either, "__builtin_expect("+strings.Join(tests, " | ")+", 0)", edited, fmt.Sprintf(wrap, original)) + "\n#line 1 \"original\"\n"
}

// Choice is the entry of the environment that turns on edits of a combined source,
// one for a site at most.
func Choice(edits ...int) string {
	entry := choiceName + "="
	for _, edit := range edits {
		entry += strconv.Itoa(edit) + ","
	}
	return entry
}

// Blamed lists the edits of a combined source in which a compiler's message has errors.
func Blamed(message string) (edits []int) {
	for line := range strings.Lines(message) {
		rest, marked := strings.CutPrefix(line, editMark)
		number, rest, _ := strings.Cut(rest, ":")
		edit, err := strconv.Atoi(number)
		if marked && err == nil && !strings.Contains(rest, "warning:") && (strings.Contains(rest, "error:") || strings.Contains(rest, "required from")) {
			edits = append(edits, edit)
		}
	}
	return edits
}
