package driver

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"localjudge/judge/internal/model/lang/scan"
)

type token = scan.Token

// at returns an empty token for an index out of range.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// startsWith reports whether tokens start with a phrase, such as "System . in".
func startsWith(tokens []token, phrase string) bool {
	i := 0
	for word := range strings.SplitSeq(phrase, " ") {
		if at(tokens, i).Text != word {
			return false
		}
		i++
	}
	return true
}

// index is the place of the first of any of the phrases, or -1.
func index(tokens []token, phrases ...string) int {
	for i := range tokens {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return startsWith(tokens[i:], phrase) }) {
			return i
		}
	}
	return -1
}

func contains(tokens []token, phrases ...string) bool { return index(tokens, phrases...) >= 0 }

// reads makes a Driver's readsInput from the phrases by which its language
// does. In any language, a file's name can stand for standard input too.
func reads(phrases ...string) func([]token) bool {
	return func(tokens []token) bool {
		return contains(tokens, phrases...) || slices.ContainsFunc(tokens, func(t token) bool {
			name := strings.Trim(strings.TrimLeftFunc(t.Text, unicode.IsLetter), "\"'`") // as in r"input.txt"
			return strings.HasSuffix(name, "dev/stdin") || strings.TrimPrefix(name, "./") == "input.txt"
		})
	}
}

// has makes a Driver's isProgram from the phrases that start a main function.
func has(phrases ...string) func([]token) bool {
	return func(tokens []token) bool { return contains(tokens, phrases...) }
}

// closer is the index of the bracket that closes the one at open, or len(tokens).
func closer(tokens []token, open int) int {
	i := open + 1
	for i < len(tokens) && tokens[i].Depth > tokens[open].Depth {
		i++
	}
	return i
}

// members yields the index of each word that lies outside all functions, with
// the classes around it, in a language with braces.
func members(tokens []token) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var classes []string
		pending := ""
		for i, t := range tokens {
			if t.Directive || t.Depth > len(classes) {
				continue
			}
			classes = classes[:t.Depth]
			switch {
			case t.Is("class", "struct", "interface", "enum", "record", "object") && !at(tokens, i-1).Is(".", ":"):
				pending = "Companion"
				if at(tokens, i+1).IsWord() {
					pending = tokens[i+1].Text
				}
			case t.Is("{") && pending != "":
				classes, pending = append(classes, pending), ""
			case t.Is(";", "=", "fun", "val", "var") || t.Is(">") && at(tokens, i-2).Is("class"): // the last for a template
				pending = ""
			case t.IsWord() && !yield(i, classes):
				return
			}
		}
	}
}

// findMember returns the classes around a function called name, joined with
// "$". Of several, one in Solution wins, and then the first.
func findMember(tokens []token, name string, defines func(before token) bool) (owner string, found bool) {
	for i, classes := range members(tokens) {
		if tokens[i].Is(name) && at(tokens, i+1).Is("(") && defines(at(tokens, i-1)) {
			if path := strings.Join(classes, "$"); !found || path == "Solution" {
				owner, found = path, true
			}
		}
	}
	return owner, found
}

// endsType reports whether a type of Java or C++ can end with t.
func endsType(t token) bool { return t.IsWord() || t.Is("]", ">", "&", "*") }

// splice returns text with the bytes from start to end replaced.
func splice(text []byte, start, end int, with string) []byte {
	return slices.Concat(text[:start], []byte(with), text[end:])
}

// findClass returns a class's name after those around it, joined with "$".
func findClass(tokens []token, name string) (path string, found bool) {
	for i, classes := range members(tokens) {
		if tokens[i].Is(name) && at(tokens, i-1).Is("class", "struct") && !at(tokens, i+1).Is(";") {
			return strings.Join(append(slices.Clip(classes), name), "$"), true
		}
	}
	return "", false
}
