package scaffold

import (
	_ "embed" // for the tasks
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/model/lang/scan"
)

//go:embed files/tasks.json
var tasksFile string

// VSCodeTasks returns the file that lets VS Code run and try the open file. Where root
// has one without the judge's tasks, it returns that with them added, and isEdit is true.
func VSCodeTasks(root string) (file File, isEdit bool, err error) {
	file = File{".vscode/tasks.json", []byte(tasksFile)}
	path := filepath.Join(root, file.Name)
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, false, nil
	} else if err != nil {
		return file, false, fault.User(err)
	}
	text, ok := withTasks(string(existing))
	if !ok {
		return file, false, fault.Userf(`%s is not a JSON object with a list of "tasks", so none can be added; mend it or remove it`, path)
	}
	file.Text = []byte(text)
	return file, text != string(existing), nil
}

// withTasks only inserts, so that the user's comments and layout stay.
func withTasks(text string) (string, bool) {
	insert := func(offset int, added string) string {
		if strings.Contains(text, "\r\n") {
			added = strings.ReplaceAll(added, "\n", "\r\n")
		}
		return text[:offset] + added + text[offset:]
	}
	tokens := scan.Rules{Quotes: []scan.Quote{{Mark: `"`}}}.Tokens([]byte(text))
	if len(tokens) == 0 {
		return insert(len(text), "\n"+tasksFile), true
	}
	if last := tokens[len(tokens)-1]; !tokens[0].Is("{") || !last.Is("}") || last.Depth > 0 {
		return "", false
	}
	if slices.ContainsFunc(tokens, func(t scan.Token) bool { return t.Is(`"judge: run"`) }) {
		return text, true
	}
	// prepend adds to the list or the object that tokens[i] opens.
	prepend := func(i int, items string) string {
		if !tokens[i+1].Is("]", "}") {
			items += ","
		}
		return insert(tokens[i].End(), items)
	}
	tasks := tasksFile[strings.Index(tasksFile, "[")+1 : strings.LastIndex(tasksFile, "\n  ]")]
	for i, t := range tokens {
		if t.Depth != 1 || !t.Is(`"tasks"`) || !tokens[i+1].Is(":") {
			continue
		}
		if !tokens[i+2].Is("[") {
			return "", false
		}
		return prepend(i+2, tasks), true
	}
	return prepend(0, "\n  \"tasks\": ["+tasks+"\n  ]"), true
}
