package draft

import (
	"slices"
)

// Rule is one that a draft could have on one of its lines.
type Rule struct {
	line *line
	text string
}

// Narrowings are the rules that statements most often leave unsaid, the weakest first.
func (d *Draft) Narrowings() (rules []Rule) {
	for _, l := range d.builder.lines {
		var texts []string
		if len(l.variables) > 1 {
			for _, sign := range []string{" != ", " <= ", " < ", " >= "} {
				texts = append(texts, l.variables[0].name+sign+l.variables[1].name)
			}
		}
		switch {
		case l.hasEdges():
			texts = append(texts, "distinct", "simple", "connected")
		case l.isList() && len(l.variables) > 1:
			texts = append(texts, "distinct", "distinct "+l.variables[0].name, "distinct "+l.variables[1].name)
		case l.isList():
			texts = append(texts, "distinct", "sorted")
		}
		for _, text := range texts {
			if !slices.Contains(l.rules, text) {
				rules = append(rules, Rule{l, text})
			}
		}
	}
	return rules
}

// With returns the draft's text with further rules, for a reason.
func (d *Draft) With(rules []Rule, reason string) string {
	for _, rule := range rules {
		l, kept, reasons := rule.line, rule.line.rules, rule.line.reasons
		defer func() { l.rules, l.reasons = kept, reasons }()
		l.rules, l.reasons = append(slices.Clone(kept), rule.text), slices.Clone(reasons)
		l.because(reason)
	}
	return d.builder.write()
}
