package declare

import (
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"localjudge/judge/internal/model/problem"
)

func TestDeclarationIn(t *testing.T) {
	const want = "t in 1..9\ntests: t blocks\n    n in 1..9\n"
	for _, reply := range []string{
		want,
		"Here it is:\n\n```text\n" + want + "```\n\nA valid input is\n```\n1\n5\n```\n",
		"```toml\ninput = '''\n" + want + "'''\n```",
		"1. Use this:\n   ```\n   " + strings.ReplaceAll(want, "\n", "\n   ") + "```\n",
	} {
		if got := declarationIn(reply); got != want {
			t.Errorf("%q gives %q", reply, got)
		}
	}
}

func TestWithDraftKeepsTheFile(t *testing.T) {
	for _, old := range []string{"", "title = 'x' # mine\n", "\ufefftitle = 'x'\r\n\r\n[generate]\r\nown = 'gen.py'\r\n[checker]\r\nkind = 'float'\r\n"} {
		for _, declaration := range []string{"n in 1..9\n", "n in 1..9 # '''\ntitle = \"\"\"\n"} {
			text, err := withDraft(old, "input", declaration, "mixed = 50\n")
			if err != nil {
				t.Fatal(err)
			}
			rest := text
			for line := range strings.Lines(old) {
				var found bool
				_, rest, found = strings.Cut(rest, line)
				if !found {
					t.Errorf("%q lost %q", text, line)
				}
			}
			var got struct {
				Input    string
				Drafted  bool
				Generate map[string]any
			}
			_, err = toml.Decode(text, &got)
			if err != nil || strings.ReplaceAll(got.Input, "\r", "") != declaration || !got.Drafted || got.Generate["mixed"] == nil {
				t.Errorf("%q reads as %+v, %v", text, got, err)
			}
		}
	}
}

func TestWithDraftNamesWhatIsInItsWay(t *testing.T) {
	for old, want := range map[string]string{
		"input = 'n in 1..2'\n":           "the key input",
		"drafted = false\n":               "the key drafted",
		"generate = { own = 'gen.py' }\n": "mixed cannot be added to generate",
		"[generate]\nmixed = 0\n":         "the key generate.mixed",
	} {
		if text, err := withDraft(old, "input", "n in 1..9\n", "mixed = 50\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q became %q, %v", old, text, err)
		}
	}
}

func TestRecipeTakesAFreeName(t *testing.T) {
	p := &problem.Problem{Recipes: []problem.Recipe{{Name: "mixed-1"}}}
	if got := recipeFor(p, wholeSuite); got != "drafted = { count = 50, size = \"mixed\" }\n" {
		t.Errorf("beside mixed: %s", got)
	}
}
