package leetcode

import (
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/workflow/examples"
)

const severalAnswers = Unsupported("it has several right answers, and so needs a checker")

var (
	anyAnswer = pattern(`(?i)\b(?:return|output|print|find|construct)(?: the index to)? any\b` +
		`|\bany (?:valid |correct )?(?:answer|solution|of them)(?: that [^.]{0,80})? (?:will be|is) (?:considered |judged as )?(?:accepted|acceptable|correct)` +
		`|convert it (?:in)?to a height-balanced`)
	freeOrder    = pattern(`\bany order\b( that\b)?`)
	alsoAccepted = pattern(`(?i)\balso (?:be |been )?(?:considered )?(?:accepted|(?:an? )?(?:valid|correct|acceptable) (?:answer|solution|output))` +
		`|another (?:accepted|valid answer|possible answer)|(?:multiple|other) (?:correct|valid) answers`)
	anyOrder   = pattern(`(?i)(?:return|answer|output|result)[^.]*\bany order|order (?:of|in) (?:the |your )?(?:output|answer|result)[^.]*(?:does not|doesn't) matter`)
	asksForAll = pattern(`(?i)\b(?:return|find|generate)(?: an? (?:\w+ )?(?:list|array) (?:of|containing))? all\b|list of grid coordinates` +
		`|all (?:the )?(?:possible |unique |different possible )*(?:combinations|permutations|subsets)`)
	innerOrder = pattern(`(?i)\b(?:in|within|of) (?:the|each) (?:inner )?(?:list|row|group)s? (?:may|can) be (?:\w+ )?in any order`)
	fixedOrder = pattern(`(?i)(?:return|answer|result)[^.]*(?:sorted|lexicographic|order\b)`)
	ofSets     = pattern(`(?i)\b(?:subsets|combinations|triplets|quadruplets|anagrams|groups)\b`)
	shownList  = pattern(`\[[^\[\]]*\]`)
	shownValue = pattern(`-?\w+`)
)

// asksForAny reports whether a story leaves more open than the order of its answer.
func asksForAny(story string) bool {
	for _, match := range freeOrder().FindAllStringSubmatch(story, -1) {
		if match[1] != "" { // Only some orders are right.
			return true
		}
	}
	return anyAnswer().MatchString(freeOrder().ReplaceAllString(story, ""))
}

// readOrder finds which of the result's lists may come in any order.
func (p *Problem) readOrder(page, story string) {
	f := p.Function
	_, depth := f.Result.Leaf()
	if f.InPlace != "" || f.IsClass() || depth == 0 && f.Result.Kind != function.ListNode {
		return
	}
	page = tidy(page) // It may say so only below an example.
	if depth > 1 && innerOrder().MatchString(page) {
		p.Nested, page = true, innerOrder().ReplaceAllString(page, "")
	}
	p.AnyOrder = anyOrder().MatchString(page) || asksForAll().MatchString(story) && !fixedOrder().MatchString(story)
	if p.AnyOrder && depth > 1 && ofSets().MatchString(story) && !strings.Contains(story, "coordinate") {
		p.Nested = true
	}
}

// hasOtherAnswers reports whether the page accepts an answer that the comparison would not.
func (p *Problem) hasOtherAnswers(page, story string, labelled []examples.Labelled) bool {
	f := p.Function
	if f.IsClass() && strings.Contains(story, "any order") {
		return true
	}
	if !p.AnyOrder && !p.Nested {
		// Of a number, such words mean another way to reach it.
		_, depth := f.Result.Leaf()
		return (depth > 0 || f.Result.Kind == function.String || isNode(f.Result.Kind)) && alsoAccepted().MatchString(page)
	}
	var known [][]string
	for _, example := range labelled {
		known = append(known, sortedLists(example.Output)...)
	}
	for line := range strings.Lines(page) {
		if !alsoAccepted().MatchString(line) {
			continue
		}
		for _, list := range sortedLists(line) {
			if !slices.ContainsFunc(known, func(other []string) bool { return slices.Equal(list, other) }) {
				return true
			}
		}
	}
	return false
}

// sortedLists returns the values of each innermost list that a text shows.
func sortedLists(text string) (lists [][]string) {
	for _, list := range shownList().FindAllString(text, -1) {
		values := shownValue().FindAllString(list, -1)
		slices.Sort(values)
		lists = append(lists, values)
	}
	return lists
}
