package scaffold

import (
	"encoding/json"
	"strings"
	"testing"

	"localjudge/judge/internal/model/lang/scan"
)

func TestWithTasksOnlyInserts(t *testing.T) {
	for text, own := range map[string]int{
		"":                         0,
		"// nothing yet":           0,
		"{}":                       0,
		`{"version":"2.0.0"}`:      0,
		`{"tasks":[ /* none */ ]}`: 0,
		"\uFEFF{\r\n// \"tasks\": [\r\n\"tasks\": [{\"label\": \"http://a ]\"}]\r\n}\r\n":      1,
		`{"linux": {"tasks": []}, "note": "tasks", "tasks": [{"label": "a"}, {"label": "b"}]}`: 2,
	} {
		got, ok := withTasks(text)
		var file struct{ Tasks []struct{ Label string } }
		plain := scan.Rules{Quotes: []scan.Quote{{Mark: `"`}}}.WithoutComments(strings.TrimPrefix(got, "\uFEFF"))
		if err := json.Unmarshal([]byte(plain), &file); !ok || err != nil || len(file.Tasks) != own+3 {
			t.Fatalf("%q gives %d tasks, %v:\n%s", text, len(file.Tasks), err, got)
		}
		common := 0
		for common < len(text) && text[common] == got[common] {
			common++
		}
		if !strings.HasSuffix(got, text[common:]) {
			t.Errorf("%q is changed:\n%s", text, got)
		}
		if strings.Contains(text, "\r\n") && strings.Count(got, "\n") != strings.Count(got, "\r\n") {
			t.Errorf("%q gets mixed line ends", text)
		}
		if again, _ := withTasks(got); again != got {
			t.Errorf("%q gets the tasks twice", text)
		}
	}
}

func TestWithTasksRefuses(t *testing.T) {
	for _, text := range []string{"[]", "{", `{"tasks": [}`, `{"tasks": {}}`, `{"tasks":}`, "\xff\xfe{\x00}\x00"} {
		if got, ok := withTasks(text); ok {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
