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
	patterns.heading = regexp.MustCompile(`^\s*<h2>(<a href=["']?https://leetcode\.c[^>]*>)?([\d Kk.]*\d[\s]*\n)?\s*(?:(\d+)\. )?([^<]+)(?:</a>)?</h2>\s*(<h3|<hr)?`)
	patterns.folder = regexp.MustCompile(`^0*(\d+)-([a-z0-9-]+)$`)
	return patterns
})

// LeetHub reads a folder that the LeetHub extension or one of its forks saved, such
// as 0001-two-sum. Some versions put an internal number in the README, so the
// folder's comes first. Without a README, only its name speaks for it, and sure is false.
func LeetHub(dir string) (folder Folder, sure bool) {
	folder.Dir = dir
	if name := leetHub().folder.FindStringSubmatch(filepath.Base(dir)); name != nil {
		folder.Source, folder.Title = Source{LeetCode, name[1]}, name[2]
	}
	readme, _ := textfile.Read(filepath.Join(dir, "README.md"), maxREADME)
	heading := leetHub().heading.FindStringSubmatch(string(readme))
	if heading != nil && (heading[1] != "" || heading[3] != "" && heading[5] != "") {
		if heading[2] != "" { // The folder's name starts with the votes too.
			folder.ID = ""
		}
		entities := strings.NewReplacer("&amp;", "&", "&#39;", "'", "&quot;", `"`, "&nbsp;", " ")
		folder.Source, folder.Title = Source{LeetCode, cmp.Or(folder.ID, heading[3])}, strings.TrimSpace(entities.Replace(heading[4]))
		sure = true
	}
	folder.Named = folder.Source
	return folder, sure
}
