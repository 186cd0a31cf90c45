package examples

import (
	stdhtml "html"
	"iter"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// token is a tag, or text between tags.
type token struct {
	tag    string // in lower case, with the slash of an end tag; "!" for a comment, "" for text
	source string
}

// tokens keeps the source of each, since in Markdown a tag may be part of a string.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		if !strings.Contains(text, "<") { // Most cells are too short to repay a tokenizer.
			yield(token{source: text})
			return
		}
		z := html.NewTokenizer(strings.NewReader(escapeComparisons(text)))
		for {
			kind := z.Next()
			z.NextIsNotRawText()
			t := token{source: string(z.Raw())}
			name, _ := z.TagName()
			switch kind {
			case html.StartTagToken, html.SelfClosingTagToken:
				t.tag = string(name)
			case html.EndTagToken:
				t.tag = "/" + string(name)
			case html.CommentToken, html.DoctypeToken:
				t.tag = "!"
			}
			if !yield(t) || kind == html.ErrorToken {
				return
			}
		}
	}
}

// escapeComparisons escapes each < that no > closes. Saved statements have bare
// ones, as in i<j, which HTML would take for a tag that runs into the next.
func escapeComparisons(text string) string {
	var escaped strings.Builder
	for {
		before, after, found := strings.Cut(text, "<")
		escaped.WriteString(before)
		if !found {
			return escaped.String()
		}
		if next := strings.IndexAny(after, "<>"); next >= 0 && after[next] == '>' {
			escaped.WriteString("<")
		} else {
			escaped.WriteString("&lt;")
		}
		text = after
	}
}

func htmlTables(text string) (tables []table) {
	var rows [][]string
	var row []string
	var cell strings.Builder
	var inCell bool
	endCell := func() {
		if inCell {
			row = append(row, plainText(cell.String(), htmlTag))
		}
		cell.Reset()
		inCell = false
	}
	endRow := func() {
		endCell()
		if strings.Join(row, "") != "" {
			rows = append(rows, row)
		}
		row = nil
	}
	for t := range tokens(text + "</table>") {
		if len(rows) > 0 && (table{rows: rows[1:]}).isFull() {
			return append(tables, table{rows[0], rows[1:]})
		}
		switch t.tag {
		case "td", "th":
			endCell()
			inCell = true
		case "/td", "/th":
			endCell()
		case "tr", "/tr", "/thead", "tbody", "/tbody":
			endRow()
		case "table", "/table":
			endRow()
			if len(rows) > 0 {
				tables = append(tables, table{rows[0], rows[1:]})
			}
			rows = nil
		default:
			if inCell {
				cell.WriteString(t.source)
			}
		}
	}
	return tables
}

// markdownTag returns the text that a tag stands for in a Markdown cell, where
// most tags are part of a string.
func markdownTag(t token) string {
	switch t.tag {
	case "code", "/code", "/sup":
		return ""
	case "sup":
		return "^"
	case "br":
		return "\n"
	}
	return t.source
}

func htmlTag(t token) string {
	switch strings.TrimPrefix(t.tag, "/") {
	case "a", "b", "span", "tt", "kbd":
		return ""
	case "q":
		return `"`
	case "p", "pre", "div", "em", "strong", "del":
		// Emphasis within a string has swallowed a * or a _. Strings refuse line breaks.
		return "\n"
	}
	return markdownTag(t)
}

// plainText replaces a cell's tags and entities, and drops its footnote marks.
func plainText(cell string, replace func(token) string) string {
	var text strings.Builder
	inFootnote := false
	for t := range tokens(cell) {
		switch {
		case inFootnote:
			inFootnote = t.tag != "/sup"
		case t.tag == "sup" && strings.Contains(t.source, "fnref"):
			inFootnote = true
		case t.tag != "":
			text.WriteString(replace(t))
		default:
			text.WriteString(unescape(t.source))
		}
	}
	return strings.TrimSpace(normalize(text.String()))
}

var entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?\w+;`) })

// unescape replaces only entities that end with a semicolon, as Markdown does, so
// "a&copy=1" stays. The standard library builds its table of them when first used,
// while any use of x/net's would have every start of the judge build that one.
func unescape(text string) string {
	return entity().ReplaceAllStringFunc(text, func(source string) string {
		if char := stdhtml.UnescapeString(source); char == ";" || !strings.HasSuffix(char, ";") {
			return char
		}
		return source // Only the start of the name is an entity.
	})
}
