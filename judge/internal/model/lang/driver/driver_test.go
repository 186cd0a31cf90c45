package driver_test

import (
	"bytes"
	"strings"
	"testing"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/lang/driver"
)

func signature() *function.Signature {
	number := function.Type{Kind: function.Int}
	return &function.Signature{Name: "solution", Params: []function.Param{{Name: "a", Type: number}, {Name: "b", Type: number}}, Result: number}
}

func source(text string) []driver.File { return []driver.File{{Name: "answer", Text: []byte(text)}} }

func driverOf(t *testing.T, id string) *driver.Driver {
	language, err := lang.Builtin().ByName(id)
	if err != nil {
		t.Fatal(err)
	}
	return language.Syntax.Driver
}

type detection struct {
	syntax, source string
	want           driver.Style
}

func detections() []detection {
	const py, js = "def solution(a, b): return a\n", "function solution(a, b) { return a }\n"
	const cpp, goFunc = "int solution(int a, int b) { return a; }\n", "func solution(a, b int) int { return a }\n"
	return []detection{
		{"python", py + "# input()\nprint('input()', solution(1, 2))", driver.Function},
		{"python", "from sys import stdin\ninput = lambda: stdin.readline()\n" + py, driver.Function},
		{"python", "def solution(input, b): return input[0]", driver.Function},
		{"python", "def solution(\n    a,\n    b,\n):\n    '''\ninput()'''", driver.Function},
		{"python", "def solve(a, b): return a", driver.Function},
		{"python", "import sys\nread = sys.stdin.readline\n" + py + "print(solution(*read().split()))", driver.Program},
		{"python", py + "for line in sys.stdin: pass", driver.Program},
		{"python", py + "print(solution(*open(0)))", driver.Program},
		{"python", py + "print(solution(*open('input.txt')))", driver.Program},
		{"python", py + "print(solution(*open(r'input.txt')))", driver.Program},
		{"python", "print(3)", driver.Program},
		{"python", "def main(): print(3)\nmain()", driver.Program},
		{"javascript", js + "/* process.stdin */ console.log(/stdin/, `stdin`)", driver.Function},
		{"javascript", js + "require('readline').createInterface({input: process.stdin})", driver.Program},
		{"javascript", js + "console.log(`${fs.readFileSync(0)}`)", driver.Program},
		{"javascript", "console.log(3)", driver.Program},
		{"javascript", "function main() { console.log(3) }\nmain()", driver.Program},
		{"cpp", cpp + "int main() { cin.tie(0); std::cout << solution(1, 2); }", driver.Function},
		{"cpp", "#define read(x) cin >> x\n" + cpp, driver.Function},
		{"cpp", "#define read(x) cin >> x\n" + cpp + "int main() { int a; read(a); }", driver.Program},
		{"cpp", cpp + "int main() { getline(std::cin, s); }", driver.Program},
		{"cpp", "int main() { int solution(5); }", driver.Program},
		{"java", "class A { int solution(int a, int b) { return a; } public static void main(String[] x) {} }", driver.Function},
		{"java", "class A { int solution(int a, int b) { return a; } public static void main(String[] x) { new Scanner(System.in); } }", driver.Program},
		{"kotlin", "fun solution(a: Int, b: Int) = a\nfun main() { solution(1, 2) }", driver.Function},
		{"kotlin", "fun solution(a: Int, b: Int) = a\nfun main() { System.`in`.read() }", driver.Program},
		{"go", goFunc + "func main() { println(`os.Stdin`) }", driver.Function},
		{"go", goFunc + "func main() { fmt.Scan(&a) }", driver.Program},
	}
}

func TestDetect(t *testing.T) {
	for _, c := range detections() {
		if got := driverOf(t, c.syntax).Detect(signature(), source(c.source), nil); got.Style != c.want {
			t.Errorf("%s: %q is a %s, since %s", c.syntax, c.source, got.Style, got.Reason)
		}
	}
}

func TestOwner(t *testing.T) {
	for _, c := range []struct{ syntax, source, want string }{
		{"python", "class Node:\n  def f(self): pass\nclass Solution:\n  def solution(self): pass", "Solution"},
		{"python", "class Solution:\n  def solution(self): pass\ndef solution(): pass", ""},
		{"java", "class A { int x = B.solution(1); Class<?> c = A.class; static class 풀이 { List<int[]> solution() {} } }", "A$풀이"},
		{"kotlin", "data class P(val x: Int)\nclass Solution { companion object { fun solution() {} } }", "Solution$Companion"},
		{"kotlin", "object Solution { fun solution() {} }", "Solution"},
		{"cpp", "#define OPEN {\ntemplate <class T> T f(T t) { return t; }\nstruct P {};\nint solution() {}", ""},
		{"cpp", "template <class T> int f(T t) { int solution(3); }\nclass Solution { int solution() {} };", "Solution"},
	} {
		if owner, found := driverOf(t, c.syntax).Owner(signature(), source(c.source)); !found || owner != c.want {
			t.Errorf("%s: %q: got %q, want the owner %q", c.syntax, c.source, owner, c.want)
		}
	}
}

func TestJavaScriptArity(t *testing.T) {
	for text, fits := range map[string]bool{
		"function solution(a, b,) {}":                    true,
		"function solution([a, c], {b, d}, e = f(1)) {}": true,
		"function solution(a, b, c = (x) => x == 1) {}":  true,
		"function solution(...all) {}":                   true,
		"function solution() { return arguments[0] }":    true,
		"const solution = memo((a) => a)":                true,
		"const solution = (() => (a, b) => a)()":         true,
		"function solution(a, b, c) {}":                  false,
		"function solution(a, b, c, d = x => x) {}":      false,
		"var solution = function named(a) {}":            false,
		"const solution = () => 1":                       false,
	} {
		if _, err := driverOf(t, "javascript").Wrap(signature(), source(text), nil); (err == nil) != fits {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestJavaScriptTestCalls(t *testing.T) {
	// The lines that mention trial must go, and the others stay.
	const text = `const table = [1, 2]
  .map((n) => n * 2)
let count = 0
count++
trial(solution(1, 2))
const helper = (n) => solution(n, n)
function other() { const solution = 1; return solution }
const kept = other()
function solution(a, b) { return a }
(function () { trial(helper(1)) })()
do trial(solution(1, 2)); while (false)
try { trial(solution()) } catch { trial() }
const [trial1, trial2] = solution(1, 2)
const shown = trial1
const labels = { solution: 1, shown: 2 }
solution.cache = new Map()
solution = memo(solution)
export { solution }`
	wrapper, err := driverOf(t, "javascript").Wrap(signature(), source(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	after := strings.Split(string(wrapper.Files[1].Text), "\n")
	for i, line := range strings.Split(text, "\n") {
		if strings.Contains(line, "trial") {
			line = ";"
		}
		if got := strings.TrimRight(after[i], " "); got != line {
			t.Errorf("line %d is %q, want %q", i+1, got, line)
		}
	}
}

func TestKotlinFileClass(t *testing.T) {
	for file, want := range map[string]string{"a/two-sum.kt": "Two_sumKt", "1.a.kt": "_1_aKt", "[풀이].kt": "_풀이_Kt"} {
		if got := driver.KotlinFileClass(file); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func FuzzSource(f *testing.F) {
	for _, c := range detections() {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, syntax := range []string{"python", "javascript", "java", "kotlin", "cpp", "go"} {
			d := driverOf(t, syntax)
			d.Detect(signature(), source(text), nil)
			d.CompileMessage(signature(), d.WithoutFrames(text))
			wrapper, err := d.Wrap(signature(), source(text), nil)
			if err != nil {
				continue
			}
			for _, file := range wrapper.Files {
				if file.Name == "answer" && bytes.Count(file.Text, []byte("\n")) != strings.Count(text, "\n") {
					t.Errorf("%s: lines moved in %q", syntax, file.Text)
				}
			}
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(driver.Encode([]any{[]any{int64(1), int64(2)}, []any{}, 0.5, true, "가", driver.Other("None")}))
	f.Add(driver.EndlessList)
	f.Fuzz(func(t *testing.T, data []byte) {
		value, err := driver.Decode(data)
		if err != nil {
			return
		}
		encoded := driver.Encode(value)
		if again, err := driver.Decode(encoded); err != nil || !bytes.Equal(driver.Encode(again), encoded) {
			t.Fatalf("%v read back as %v, %v", value, again, err)
		}
		if _, err := driver.Conform(value, function.Type{Kind: function.List, Elem: &function.Type{Kind: function.Long}}); err != nil && err.Error() == "" {
			t.Fatal("an error without a message")
		}
	})
}

func TestEntries(t *testing.T) {
	for _, test := range []struct{ syntax, source, want string }{
		{"python", "class Solution:\n def __init__(self): pass\n def go(self): pass\n def twoSum(self, a):\n  def inner(): pass\n  return self.go(inner)", "twoSum"},
		{"python", "from functools import cache\nINF = float('inf')\nD = (1, 2)\n@cache\ndef fib(n): return fib(n - 1)", "fib"},
		{"python", "def f(): return 1\nprint(2)", ""},
		{"java", "class Solution { Map<Long, Long> m = new HashMap<>(); public int twoSum(int[] a) { return go(); } int go() { return 1; } }", "twoSum"},
		{"java", "class Node { int compareTo(Node o) { return 0; } } class Solution { int fib(int n) { return fib(n); } }", "fib"},
		{"javascript", "const twoSum = (a, b) => a", "twoSum"},
		{"java", "class Main { static int f() { return 1; } public static void main(String[] a) {} }", ""},
		{"cpp", "class Solution { public: int twoSum(vector<int>& a) { return go(); } int go() { return 1; } };", "twoSum"},
		{"javascript", "var twoSum = function(a) { return go(a) }\nfunction go(a) { return 1 }", "twoSum"},
		{"go", "func a(x int) int { return 1 }\nfunc b(x int) int { return len(x) }", "a b"},
		{"kotlin", "class Solution { fun twoSum(a: IntArray): Int { return maxOf(1, 2) } }", "twoSum"},
	} {
		if got := strings.Join(driverOf(t, test.syntax).Entries([]byte(test.source)), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.source, got, test.want)
		}
	}
}
