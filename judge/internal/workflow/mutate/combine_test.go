package mutate

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"localjudge/judge/internal/model/lang"
)

// Every edit of this program ends, and none has undefined behaviour.
const everySite = `#include <stdio.h>
#define TWICE(i) for (int i = 0; i < 2; i++)
const int base = 40;
static int half(int n) { return n / 2; }
int main(void) {
	int sum = base + 3, step = sum > 7 ? 5 : 9;
	for (const char *c = "abc"; *c; c++) if (*c != 'b') sum += step; else if (sum > 90) sum--; else continue;
	TWICE(i) sum = half(sum) + i;
	switch (step) { case 5: sum += 11; break; default: sum -= 4; }
	printf("%d\n", sum);
}
`

func TestCombinedEditsBehaveAsSingleOnes(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("no C compiler is installed")
	}
	compile := func(source []byte) string {
		exe := filepath.Join(t.TempDir(), "program")
		cmd := exec.Command("cc", "-w", "-x", "c", "-o", exe, "-")
		cmd.Stdin = strings.NewReader(string(source))
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s\n%s", err, output, source)
		}
		return exe
	}
	output := func(exe string, env ...string) string {
		cmd := exec.Command(exe)
		cmd.Env = append(os.Environ(), env...)
		printed, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(printed)
	}
	source := []byte(everySite)
	edits := slices.DeleteFunc(Edits(lang.Cpp(), source), func(e Edit) bool { return strings.Contains(e.Old, "++") || e.New == "0" && e.Line == 4 })
	combined, held := Combine(lang.Cpp(), source, edits)
	exe := compile(combined)
	if got, want := output(exe), output(compile(source)); got != want {
		t.Errorf("with no edit chosen it printed %q, want %q", got, want)
	}
	for i, e := range edits {
		if inFunction := e.Line > 3; slices.Contains(slices.Concat(held...), i) != inFunction {
			t.Errorf("line %d, %q to %q: held is %v", e.Line, e.Old, e.New, !inFunction)
		} else if inFunction && i%2 == 0 {
			if got, want := output(exe, Choice(i)), output(compile(e.Apply(source))); got != want {
				t.Errorf("line %d, %q to %q: printed %q, want %q", e.Line, e.Old, e.New, got, want)
			}
		}
	}
	var chosen []int
	var together []Edit
	for _, site := range held {
		if e := edits[site[0]]; !slices.ContainsFunc(together, e.Clashes) {
			chosen = append(chosen, site[0])
			together = append(together, e)
		}
	}
	if got, want := output(exe, Choice(chosen...)), output(compile(ApplyAll(source, together))); got != want || len(chosen) < 4 {
		t.Errorf("the edits %v together printed %q, want %q", chosen, got, want)
	}
}

func TestBlamedPassesOverWarnings(t *testing.T) {
	message := "judge-edit-3:1:5: warning: division by zero\njudge-edit-48:1:29: error: no match\noriginal:2:1: error: other\n"
	if got := Blamed(message); !slices.Equal(got, []int{48}) {
		t.Errorf("got %v", got)
	}
}
