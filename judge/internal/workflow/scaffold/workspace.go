package scaffold

import (
	"context"
	_ "embed" // for the workspace's settings
	"os"
	"path/filepath"
	"slices"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/base/journal"
	"localjudge/judge/internal/model/lang"
)

// ExampleID is the problem that a new workspace starts with.
const ExampleID = "a-plus-b"

//go:embed files/judge.toml
var settings string

const attributes = "# Recorded hashes depend on exact bytes, so no checkout may convert line ends.\nproblems/** -text\nreference/** -text\n"

// Started is what became of a workspace's files.
type Started struct {
	Written, Kept []string
	// Submission is the example's path within the workspace, or "" if there
	// were problems already.
	Submission string
}

// Workspace makes root one, all or nothing. It writes whichever of the settings
// and the further files are missing, and the example in language unless there
// are problems. It also writes the edited files, which are there already.
func Workspace(ctx context.Context, root string, language *lang.Language, further, edited []File) (started Started, err error) {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return started, fault.Unwritable(root, err)
	}
	folder, err := journal.Lock(ctx, root)
	if err != nil {
		return started, err
	}
	defer folder.Unlock()
	var changes []journal.Change
	wanted := []File{{"judge.toml", []byte(settings)}, {".gitattributes", []byte(attributes)}}
	if !hasProblems(root) {
		example, err := Example(ExampleID, language)
		if err != nil {
			return started, err
		}
		if example.Obstacle(root) == "" {
			changes, started.Written = example.changes(root), example.paths(root)
			started.Submission = filepath.Join("submissions", "example", ExampleID+language.Extensions[0])
			wanted = append(wanted, File{started.Submission, []byte(language.Sample)})
		}
	}
	for _, change := range Changes(root, append(wanted, further...)) {
		if files.Exists(change.Path) {
			started.Kept = append(started.Kept, change.Path)
			continue
		}
		changes = append(changes, change)
		started.Written = append(started.Written, change.Path)
	}
	started.Written = append(started.Written, Paths(root, edited)...)
	return started, folder.Commit(append(changes, Changes(root, edited)...))
}

func hasProblems(root string) bool {
	entries, _ := os.ReadDir(filepath.Join(root, "problems")) // Without the folder there are none.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return !entry.Type().IsRegular() && !files.IsLitter(entry.Name())
	})
}
