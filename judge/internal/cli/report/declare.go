package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/model/result"
)

// Draft writes one problem's part of `declare`.
func (c *Console) Draft(draft *result.Draft) {
	id := c.bold(plain.Line(draft.Problem))
	switch {
	case draft.Error != "":
		return
	case draft.Status == result.Declared:
		c.println(id, "  declared already")
		return
	case draft.Status == result.Unsure:
		c.println(id, "  ", c.out.paint("unsure", color.FgYellow, color.Bold))
	default:
		c.println(id, "  ", c.out.paint("drafted", color.FgGreen, color.Bold))
	}
	c.declaration(plain.Text(draft.Declaration))
	c.list("  doubt: ", draft.Doubts)
	c.list("  ok: ", draft.Checks)
	if draft.Saved != "" {
		c.println("  saved in ", plain.Line(draft.Saved))
	}
	c.println()
}

// declaration puts the reasons under their lines, where a terminal is too narrow to have them beside.
// What it writes is still a declaration, so it can be copied and mended.
func (c *Console) declaration(text string) {
	const indent, comment = "    ", "        # "
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	stacked := c.out.live && slices.ContainsFunc(lines, func(line string) bool { return plain.Width(indent+line) > c.out.width })
	for _, line := range lines {
		code, reason, found := strings.Cut(line, "  # ")
		switch {
		case !found:
			c.println(indent, line)
		case !stacked:
			c.println(indent, code, c.faint("  # "+reason))
		default:
			if strings.TrimSpace(code) != "" {
				c.println(indent, strings.TrimRight(code, " "))
			}
			for _, part := range plain.WrapWords(reason, c.out.width-len(comment)) {
				c.println(c.faint(comment + part))
			}
		}
	}
}

// Drafts sums `declare` up, and says what to do next.
func (c *Console) Drafts(drafts *result.Drafts) {
	counts := map[result.DraftStatus]int{}
	saved := false
	mendable := false
	for _, draft := range drafts.Problems {
		counts[draft.Status]++
		mendable = mendable || draft.Status == result.Unsure && draft.Error == ""
		saved = saved || draft.Saved != ""
	}
	if len(drafts.Problems) > 1 {
		c.println(strconv.Itoa(counts[result.Drafted]), " drafted, ", strconv.Itoa(counts[result.Unsure]), " unsure, ", strconv.Itoa(counts[result.Declared]), " declared already")
	}
	if saved {
		c.println("`judge gen` now writes the cases.")
	} else if counts[result.Drafted] > 0 {
		c.println("Nothing was written; add --save to keep what is drafted.")
	}
	if mendable {
		c.println("What is unsure is not saved. Mend it in a file and check that with --from,\nor ask a chat assistant with --prompt.")
	}
}

// Prompt writes the request for a chat assistant.
func (c *Console) Prompt(prompt *result.Prompt) { c.println(strings.TrimSuffix(prompt.Prompt, "\n")) }
