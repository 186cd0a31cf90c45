package examples

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Markdown rewrites the HTML in a statement, so that a terminal can show it.
// Blocks of code that are Markdown already stay as they are.
func Markdown(text string) string {
	parts := strings.Split("\n"+normalize(text), "\n```")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = rewriteHTML(parts[i])
	}
	return squeezeBlankLines(strings.Join(parts, "\n```"))
}

var script = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<script\b.*?</script>|<style\b.*?</style>`)
})

// compoundExponent needs brackets once it is written on the line: 2^(n-1) is not 2^n-1.
var compoundExponent = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<sup>\s*(\w+(?: ?[-+*/×−] ?\w+)+)\s*</sup>`)
})

func rewriteHTML(text string) string {
	text = compoundExponent().ReplaceAllString(text, "^($1)")
	var out strings.Builder
	var verbatim, inTable, ruled bool
	columns := 0
	previous := ""
	for t := range tokens(script().ReplaceAllString(text, "")) {
		switch t.tag {
		case "":
			source := unescape(t.source)
			if previous == "pre" { // HTML ignores this line break.
				source = strings.TrimPrefix(source, "\n")
			}
			if inTable && !verbatim {
				source = strings.ReplaceAll(strings.TrimSpace(source), "|", `\|`)
			}
			out.WriteString(source)
		case "pre", "/pre":
			verbatim = t.tag == "pre"
			if !strings.HasSuffix(out.String(), "\n") {
				out.WriteString("\n")
			}
			out.WriteString("```\n")
		case "code", "/code":
			if !verbatim {
				out.WriteString("`")
			}
		case "table", "/table":
			inTable, ruled, columns = t.tag == "table", false, 0
			out.WriteString("\n")
		case "/div", "/li", "/title":
			if !inTable && !strings.HasSuffix(out.String(), "\n") || verbatim && previous == "div" {
				out.WriteString("\n")
			}
		case "td", "th":
			columns++
			out.WriteString("| ")
		case "/tr":
			out.WriteString("|\n")
			if !ruled {
				out.WriteString(strings.Repeat("|---", columns) + "|\n")
			}
			ruled = true
		default:
			out.WriteString(proseTag(t))
		}
		previous = t.tag
	}
	return out.String()
}

func proseTag(t token) string {
	switch t.tag {
	case "/p", "/ul", "/ol", "br", "hr", "/h1", "/h2", "/h3", "/h4", "/h5", "/h6":
		return "\n"
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "\n### "
	case "li":
		return "- "
	case "/td", "/th":
		return " "
	case "sup":
		return "^"
	case "sub":
		return "_"
	case "q", "/q":
		return `"`
	case "img":
		_, source, _ := strings.Cut(t.source, ` src="`)
		address, _, _ := strings.Cut(source, `"`)
		return "![picture](" + unescape(address) + ")"
	}
	// Statements also put words in angle brackets, as in <N개>.
	if strings.ContainsFunc(t.tag, func(r rune) bool { return r > unicode.MaxASCII }) {
		return t.source
	}
	return ""
}

func squeezeBlankLines(text string) string {
	var out strings.Builder
	verbatim, blank := false, false
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		if strings.HasPrefix(line, "```") {
			verbatim = !verbatim
		}
		if !verbatim {
			line = strings.TrimRightFunc(line, unicode.IsSpace)
		}
		if verbatim || line != "" || !blank {
			out.WriteString(line + "\n")
		}
		blank = line == ""
	}
	return out.String()
}
