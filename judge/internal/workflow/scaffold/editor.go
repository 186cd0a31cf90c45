package scaffold

import (
	_ "embed" // for the tasks
	"os"
	"path/filepath"
	"strings"
)

//go:embed files/tasks.json
var tasks string

// VSCodeTasks returns the file that lets VS Code run and try the open file. Where
// root has tasks of its own, it has another name, and isSpare is true.
func VSCodeTasks(root string) (file File, isSpare bool) {
	file = File{".vscode/tasks.json", []byte(tasks)}
	existing, err := os.ReadFile(filepath.Join(root, file.Name))
	isSpare = err == nil && !strings.Contains(string(existing), `"judge: run"`)
	if isSpare {
		file.Name = ".vscode/judge-tasks.json"
	}
	return file, isSpare
}
