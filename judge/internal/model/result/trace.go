package result

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Gap stands for the lines that ShortTrace leaves out.
const Gap = "…"

var namesError = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w.$]*(Error|Exception)\b|^(Caused by|SUMMARY|panic|fatal error):|Exception in thread|==ERROR:|` +
		`runtime error:|panicked at|Assertion .* failed|^terminate called|^ +what\(\)`)
})

// ShortTrace keeps about most lines of what a program wrote to standard error. It
// keeps those that name an error, then those that name one of the user's files,
// and then the first ones, which may be debug prints. Any other text keeps both ends.
func ShortTrace(lines, ownFiles []string, most int) (kept []string) {
	if len(lines) <= most {
		return lines
	}
	chosen, seen := map[int]bool{}, map[string]bool{}
	// take chooses from the last line up, or from the first down.
	take := func(limit int, fromEnd bool, wanted func(i int) bool) {
		for n := 0; n < len(lines) && len(chosen) < limit; n++ {
			i := n
			if fromEnd {
				i = len(lines) - 1 - n
			}
			if !chosen[i] && wanted(i) {
				chosen[i] = true
			}
		}
	}
	isOwnFrame := func(i int) bool {
		isOwn := !seen[lines[i]] && namesFile(lines[i], ownFiles) // A recursion repeats its frames.
		seen[lines[i]] = true
		return isOwn
	}
	anyLine := func(int) bool { return true }

	take(most/4, true, func(i int) bool { return namesError().MatchString(lines[i]) })
	if len(chosen) == 0 {
		take(most/4, false, anyLine)
		take(most, true, anyLine)
	} else {
		// Python has the innermost frame last, and the others have it first.
		take(most*3/4, chosen[len(lines)-1], isOwnFrame)
		take(most, true, func(i int) bool { return i > 0 && chosen[i-1] && continues(lines[i-1], lines[i]) })
		take(min(most, len(chosen)+most/4), false, anyLine)
	}
	for i, line := range lines {
		if chosen[i] {
			kept = append(kept, line)
		} else if i == 0 || chosen[i-1] {
			kept = append(kept, Gap)
		}
	}
	return kept
}

func namesFile(line string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		name := filepath.Base(path)
		return strings.Contains(line, name+":") || strings.Contains(line, name+`", line`)
	})
}

// continues is true of the source that Python quotes, and of the message of Rust's panic.
func continues(above, line string) bool {
	return strings.HasPrefix(above, `  File "`) && strings.HasPrefix(line, "    ") || strings.Contains(above, "panicked at")
}
