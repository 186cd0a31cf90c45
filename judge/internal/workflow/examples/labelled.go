package examples

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"localjudge/judge/internal/model/function"
)

// Labelled is an example as LeetCode writes it: the texts after Input and Output.
type Labelled struct{ Input, Output string }

var callLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?m)^[ \t>*#-]*(?:(Input|输入)|(Output|输出)|Explai?nation|解释|Note|Example ?\\d*|示例 ?\\d*|Constraints|提示)" +
		"[ *]*(?:[:：][ *]*|$)|^```|^[ \t]*Explanation\\b")
})

// LabelledCalls finds the examples in plain text or Markdown. An Output may be empty.
func LabelledCalls(text string) (found []Labelled) {
	if !strings.Contains(text, "Input") && !strings.Contains(text, "输入") { // A case's input may be large.
		return nil
	}
	text = normalize(text)
	labels := callLabel().FindAllStringSubmatchIndex(text, -1)
	for i, label := range labels {
		end := len(text)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		value := strings.TrimSpace(text[label[1]:end])
		if value == "" && i+2 < len(labels) && strings.HasPrefix(text[end:], "```") { // The value has a block of its own.
			value = strings.TrimSpace(text[labels[i+1][1]:labels[i+2][0]])
		}
		if strings.HasPrefix(value, "`") {
			value = strings.ReplaceAll(value, "`", "")
		}
		switch last := len(found) - 1; {
		case label[2] >= 0:
			value, _, _ = strings.Cut(value, "\n\n![") // A picture may follow.
			found = append(found, Labelled{Input: value})
		case label[4] >= 0 && last >= 0 && found[last].Output == "":
			found[last].Output = firstParagraph(value)
		}
	}
	return found
}

// firstParagraph ends with the first line that leaves no list open.
func firstParagraph(text string) string {
	end, open := 0, 0
	for line := range strings.Lines(text) {
		end += len(line)
		open += strings.Count(line, "[") - strings.Count(line, "]")
		if strings.HasPrefix(text, `"`) || !strings.HasSuffix(strings.TrimSpace(line), ",") && open <= 0 {
			break
		}
	}
	return strings.TrimSpace(text[:end])
}

// Parse reads the example by a signature.
func (l Labelled) Parse(s *function.Signature) (example Example, err error) {
	if example.Args, err = s.ParseArguments([]byte(l.Input)); err != nil {
		return example, fmt.Errorf("its input, %w", err)
	} else if l.Output == "" {
		return example, nil
	}
	if example.Result, err = function.ParseValue(s.Result, []byte(l.Output)); err != nil {
		return example, fmt.Errorf("its output, %w", err)
	}
	return example, nil
}

// ParseLabelled reads examples, and names the first that does not fit.
func ParseLabelled(s *function.Signature, labelled []Labelled) (parsed []Example, err error) {
	for i, l := range labelled {
		example, err := l.Parse(s)
		if err != nil {
			return nil, &Error{Message: fmt.Sprintf("example %d: %v", i+1, err)}
		}
		parsed = append(parsed, example)
	}
	return parsed, nil
}

var callStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[A-Za-z_]\w* *= *[-\d"'\[tf]|\[)`) })

// AreCalls reports whether the examples give a function's arguments, and not a program's input.
func AreCalls(labelled []Labelled) bool {
	return len(labelled) > 0 && callStart().MatchString(labelled[0].Input)
}
