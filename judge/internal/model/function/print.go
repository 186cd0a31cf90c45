package function

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Lines writes each value as JSON on a line of its own: a whole case file.
func Lines(values ...any) (text []byte) {
	for _, value := range values {
		text = append(appendJSON(text, value, math.MaxInt), '\n')
	}
	return text
}

// Brief is JSON that is cut with "…" after about width characters.
func Brief(value any, width int) string {
	text := []rune(string(appendJSON(nil, value, utf8.UTFMax*(width+1))))
	if len(text) <= width {
		return string(text)
	}
	return string(text[:width]) + "…"
}

// appendJSON gives up once text has reached limit bytes.
func appendJSON(text []byte, value any, limit int) []byte {
	switch value := AsList(value).(type) {
	case nil:
		return append(text, "null"...)
	case []any:
		text = append(text, '[')
		for i, item := range value {
			if len(text) >= limit {
				return text
			}
			if i > 0 {
				text = append(text, ',')
			}
			text = appendJSON(text, item, limit)
		}
		return append(text, ']')
	case string:
		return appendQuoted(text, value[:min(len(value), limit)])
	default:
		return appendScalar(text, value)
	}
}

func appendQuoted(text []byte, s string) []byte {
	text = append(text, '"')
	for _, r := range s {
		if i := strings.IndexRune("\"\\\n\r\t", r); i >= 0 {
			text = append(text, '\\', `"\nrt`[i])
		} else if r < ' ' || r == 0x7f {
			text = fmt.Appendf(text, `\u%04x`, r)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return append(text, '"')
}

func appendScalar(text []byte, value any) []byte {
	switch value := value.(type) {
	case int64:
		return strconv.AppendInt(text, value, 10)
	case float64:
		if size := math.Abs(value); size != 0 && (size < 1e-9 || size >= 1e18) || math.IsNaN(value) {
			return strconv.AppendFloat(text, value, 'g', -1, 64)
		}
		// Always with a point: the float checker holds two integers to be equal exactly.
		text = strconv.AppendFloat(text, value, 'f', -1, 64)
		if value == math.Trunc(value) {
			text = append(text, ".0"...)
		}
		return text
	default:
		return fmt.Append(text, value)
	}
}

// Text writes a result as a whole program would print it: a list with an item
// on each line, and deeper lists with spaces between their items.
func Text(value any) (text []byte) {
	lines, isList := value.([]any)
	if !isList {
		lines = []any{value}
	}
	for _, line := range lines {
		text = append(appendWords(text, line), '\n')
	}
	return text
}

func appendWords(text []byte, value any) []byte {
	words, isList := value.([]any)
	if !isList {
		return appendScalar(text, value)
	}
	for i, word := range words {
		if i > 0 {
			text = append(text, ' ')
		}
		text = appendWords(text, word)
	}
	return text
}
