package mutate

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"localjudge/judge/internal/model/lang"
)

const goSample = `package p

type node struct{ next *node }

func solve(a []int, names map[int]*node, s string, c chan int) int {
	best, total := 1<<30, int64(0)
	for i := 0; i < len(a); i++ {
		v, seen := a[i]/1, i > 3
		if n, ok := names[v]; ok && n != nil || !seen {
			continue
		}
		switch v {
		case 1, 2:
			break
		}
		total += int64(v) * 2
		best = min(best, <-c)
		s += "x" + s
	}
	return best*best + int(total)
}
`

func syntaxOf(id string) lang.Syntax {
	language, err := lang.Builtin().ByName(id)
	if err != nil {
		panic(err)
	}
	return language.Syntax
}

func results(syntax, source string) []string {
	var all []string
	for _, e := range Edits(syntaxOf(syntax), []byte(source)) {
		all = append(all, string(e.Apply([]byte(source))))
	}
	return all
}

func TestProposes(t *testing.T) {
	for _, tt := range []struct{ syntax, source, want string }{
		{"go", "if a < b {}", "if a <= b {}"},
		{"go", "if a && b || c {}", "if a && (true || b) || c {}"},
		{"go", "if a || b {}", "if (false && (a || b)) {}"},
		{"go", "x := math.MaxInt", "x := (1000 + 0*math.MaxInt)"},
		{"go", "var a, b int64; var c int64", "var a, b int32; var c int32"},
		{"go", "func f() int { return a * b }", "func f() int { return int(int16(a * b)) }"},
		{"c", "#define INF 1e9\n", "#define INF 1e3\n"},
		{"c", "x = 1LL << 60;", "x = 100LL;"},
		{"c", "x = 10'000'000;", "x = 100000;"},
		{"c", "x = y-INT_MIN;", "x = y-(-100);"},
		{"c", "long long a; vector<long long> b;", "int a; vector<int> b;"},
		{"c", "void f() { if (a) x = b; }", "void f() { if (a) ; }"},
		{"java", "x = Math.min(a, b);", "x = Math.max(a, b);"},
		{"java", "long x = a * b;", "long x = (int) (a * b);"},
		{"python", "x = float('inf')", "x = 100"},
		{"python", "if a and not b: break", "if a and True: break"},
		{"python", "if a: break", "if a: continue"},
		{"python", "x = 0\nx += 1\n", "x = 0\npass\n"},
		{"javascript", "a === b", "a !== b"},
		{"javascript", "return!a", "return a"},
		{"javascript", "x = 5n", "x = 6n"},
	} {
		if got := results(tt.syntax, tt.source); !slices.Contains(got, tt.want) {
			t.Errorf("%s: edits of %q are %q, want %q among them", tt.syntax, tt.source, got, tt.want)
		}
	}
}

func TestLeavesAlone(t *testing.T) {
	for syntax, sources := range map[string][]string{
		"go": {
			"// a < b\n/* 1 */ x := `\\` + \"1\"", "x := <-c", "var m map[int]*T", "func f(a *T)",
			"if err != nil { return 1 }", "s.Buffer(nil, 1<<20)",
		},
		"c": {
			"#include <map>\n#define F(a) \\\n a+1\n", "map<int, array<int, 3>> m;", "int *p; T* q; auto&& r = p->x;",
			`cout << R"x(1 " < 2)x" << '<';`, "ios::sync_with_stdio(false); cin.tie(0);", "int main() { return 0; }",
			"bool operator<(T a);",
		},
		"java": {"import java.util.*;", "List<? extends T> a = new ArrayList<>();", `f("a" + b);`, "while (true) {}"},
		"python": {
			`f"{a["1"] + 1}"`, "'''\n1 < 2'''  # 3", `if __name__ == "__main__":`,
			"sys.setrecursionlimit(10**6)", "def f(*a) -> int:", "a = [x] * n",
		},
		"javascript": {"f(`${a + `1`} < 2`)", "f(/[/]1+/)", "f(a => a)", `fs.readFileSync(0, "utf8")`},
		"rust":       {"a < b"},
	} {
		for _, source := range sources {
			if got := results(syntax, source); len(got) > 0 {
				t.Errorf("%s: edits of %q are %q, want none", syntax, source, got)
			}
		}
	}
}

func TestGoEditsCompile(t *testing.T) {
	all := results("go", goSample)
	if len(all) < 30 {
		t.Errorf("got only %d edits", len(all))
	}
	for _, source := range all {
		files := gotoken.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source, 0)
		if err == nil {
			_, err = new(types.Config).Check("p", files, []*ast.File{file}, nil)
		}
		if err != nil {
			t.Errorf("%v in\n%s", err, source)
		}
	}
}

func TestOrderAndShow(t *testing.T) {
	source := []byte("f(a < b, c < d)\n  f(e > g)\n")
	edits := Edits(syntaxOf("python"), source)
	var got []string
	for _, e := range edits {
		got = append(got, e.New)
	}
	if want := []string{">=", "<=", "<=", "> 1 +", "< -1 +", "< -1 +", "<", ">", ">"}; !slices.Equal(got, want) {
		t.Fatalf("order is %q, want %q", got, want)
	}
	e := edits[0]
	if before, after := e.Show(source); before != "f(e > g)" || after != "f(e >= g)" || e.Line != 2 || e.Column != 7 {
		t.Errorf("%+v shows as %q, %q", e, before, after)
	}
}

func TestHugeSource(t *testing.T) {
	if got := Edits(syntaxOf("c"), []byte(strings.Repeat("a<b;", maxSource))); got != nil {
		t.Errorf("got %d edits, want none", len(got))
	}
}

func FuzzEdits(f *testing.F) {
	f.Add(goSample)
	f.Add("#define N 5\nlong f(vector<int> a) { if (a && !b) return 1LL * x + 1e9; }")
	f.Add("if a and f'{b}': x = `${1}` / 2")
	f.Fuzz(func(t *testing.T, text string) {
		source := []byte(text)
		for _, syntax := range []string{"go", "c", "cpp", "java", "python", "javascript"} {
			if !Supports(syntaxOf(syntax)) {
				t.Fatalf("%s is not supported", syntax)
			}
			if traced, conditions := Trace(syntaxOf(syntax), source, "f"); len(conditions) > 0 && len(traced) <= len(source) {
				t.Fatalf("%s: the traced copy lost text", syntax)
			}
			_, sites := Combine(syntaxOf(syntax), source, Edits(syntaxOf(syntax), source))
			held := slices.Concat(sites...)
			if len(slices.Compact(slices.Sorted(slices.Values(held)))) < len(held) {
				t.Fatalf("%s: an edit is combined twice: %v", syntax, held)
			}
			seen := map[string]bool{text: true}
			for _, e := range Edits(syntaxOf(syntax), source) {
				result := string(e.Apply(source))
				before, after := e.Show(source)
				if seen[result] || strings.Contains(e.Old+e.New+before+after, "\n") {
					t.Fatalf("%s: %+v repeats a source or spans lines", syntax, e)
				}
				seen[result] = true
			}
		}
	})
}
