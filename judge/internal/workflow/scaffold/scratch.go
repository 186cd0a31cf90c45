package scaffold

import (
	"context"
	"os"
	"path/filepath"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/journal"
)

// Scratch writes files, all or none, in the folder called name below root, in
// place of any that it wrote before. root is the judge's own, and git ignores it.
func Scratch(ctx context.Context, root, name string, files []File) error {
	dir := filepath.Join(root, name)
	wanted := append(Changes(dir, files), Changes(root, []File{{".gitignore", []byte("*\n")}})...)
	for _, change := range wanted {
		// A repository could bring a link here, to have another file replaced.
		for path := change.Path; path != filepath.Dir(root); path = filepath.Dir(path) {
			if info, err := os.Lstat(path); err == nil && info.Mode().Type() == os.ModeSymlink {
				return fault.Userf("%s is a link, and nothing is written through one; remove it", path)
			}
		}
	}
	if err := os.MkdirAll(root, 0o755); err != nil {
		return fault.Unwritable(root, err)
	}
	folder, err := journal.Lock(ctx, root)
	if err != nil {
		return err
	}
	defer folder.Unlock()
	return folder.Commit(wanted)
}
