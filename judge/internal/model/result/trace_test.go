package result

import (
	"slices"
	"strings"
	"testing"
)

func TestShortTraceKeepsTheErrorAndOwnFrames(t *testing.T) {
	many := func(line string) []string { return slices.Repeat([]string{line}, 40) }
	for _, wanted := range [][]string{
		{"Error: ENOENT: no such file or directory", "    at Object.<anonymous> (dir/a.js:1:27)"},
		{`  File "dir/a.js", line 3, in f`, "    return a[9]", "IndexError: list index out of range"},
		{"    #4 0x1 in main dir/a.js:4", "SUMMARY: AddressSanitizer: heap-buffer-overflow"},
	} {
		lines := slices.Concat(many("debug"), wanted, many("    at library (lib.js:1:1)"))
		kept := ShortTrace(lines, []string{"dir/a.js"}, 16)
		if text := strings.Join(kept, "\n"); len(kept) > 20 || !strings.Contains(text, strings.Join(wanted, "\n")) || strings.Contains(text, "library") {
			t.Errorf("got\n%s", text)
		}
	}
}
