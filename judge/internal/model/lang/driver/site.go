package driver

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"localjudge/judge/internal/model/function"
)

// lacks reports whether the solution needs one of LeetCode's types, and does not define it.
func (s *solution) lacks(name string) bool {
	needed := s.function.Has(function.Kind(name))
	for _, file := range slices.Concat(s.compiled, s.included) {
		if !strings.Contains(string(file.Text), name) {
			continue
		}
		tokens := s.rules.Tokens(file.Text)
		if definesType(tokens, name) {
			return false
		}
		needed = needed || contains(tokens, name)
	}
	return needed
}

func definesType(tokens []token, name string) bool {
	for i, t := range tokens {
		before, after := at(tokens, i-1), at(tokens, i+1)
		switch {
		case !t.Is(name):
		case before.Is("class", "record", "interface", "enum", "object", "type", "typealias", "using", "define"),
			before.Is("struct") && after.Is("{", ":", "final"),
			before.Is("}", ">") && after.Is(";"), // a typedef
			after.Is("struct") && at(tokens, i+2).Is("{"):
			return true
		}
	}
	return false
}

// supplied joins the definitions, by name, that the solution lacks.
func (s *solution) supplied(definitions map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		if s.lacks(name) {
			text += definitions[name]
		}
	}
	return text
}

var missingSiteName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:No module named|name) '(sortedcontainers|Sorted(?:List|KeyList|Dict|Set))'` +
		`|ReferenceError: (_|Heap|M(?:in|ax)Heap|Stack|(?:Doubly)?LinkedList|BinarySearchTree|AvlTree|Trie|Graph|EnhancedSet) is not defined` +
		`|Cannot find (?:module|package) '(lodash|@datastructures-js/[\w-]+)` +
		`|(UT_hash_handle|uthash\.h|github\.com/emirpasic/gods)` +
		`|undefined: (redblacktree|treemap|treeset|priorityqueue|binaryheap|arraystack|linkedlistqueue)\b`)
})

// SiteHints explains a failure that comes of a library which only LeetCode has.
func SiteHints(message string) []string {
	match := missingSiteName().FindStringSubmatch(message)
	if match == nil {
		return nil
	}
	return []string{strings.Join(match[1:], "") + " is from a library that LeetCode provides, and this machine does not; " +
		"install and import that, or do without it"}
}
