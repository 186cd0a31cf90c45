package site

import (
	"cmp"

	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"localjudge/judge/internal/base/textfile"
)

var leetHub = sync.OnceValue(func() (patterns struct{ heading, folder *regexp.Regexp }) {
	// Some versions put the page's counts of votes before the number.
	patterns.heading = regexp.MustCompile(`^\s*<h2>(<a href=["']?https://leetcode\.c[^>]*>)?(?:[\d\sKk.]*\n)?\s*(?:(\d+)\. )?([^<]+)(?:</a>)?</h2>\s*(<h3|<hr)?`)
	patterns.folder = regexp.MustCompile(`^0*(\d+)-([a-z0-9-]+)$`)
	return patterns
})

// LeetHub reads a folder that the LeetHub extension or one of its forks saved, such
// as 0001-two-sum. Its number is not always the problem's, so the README's comes
// first. Without a README, only its name speaks for it, and sure is false.
func LeetHub(dir string) (folder Folder, sure bool) {
	folder.Dir = dir
	if name := leetHub().folder.FindStringSubmatch(filepath.Base(dir)); name != nil {
		folder.Source, folder.Title = Source{LeetCode, name[1]}, name[2]
	}
	readme, _ := textfile.Read(filepath.Join(dir, "README.md"), maxREADME)
	heading := leetHub().heading.FindStringSubmatch(string(readme))
	if heading != nil && (heading[1] != "" || heading[2] != "" && heading[4] != "") {
		entities := strings.NewReplacer("&amp;", "&", "&#39;", "'", "&quot;", `"`, "&nbsp;", " ")
		folder.Source, folder.Title = Source{LeetCode, cmp.Or(heading[2], folder.ID)}, strings.TrimSpace(entities.Replace(heading[3]))
		sure = true
	}
	folder.Named = folder.Source
	return folder, sure
}
