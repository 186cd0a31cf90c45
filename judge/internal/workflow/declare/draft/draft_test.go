package draft

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"testing"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/input"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// code is a draft without its comments, with ";" between its lines.
func code(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "  # ")
		if strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return strings.Join(lines, "; ")
}

var languages = sync.OnceValue(lang.Builtin)

// These fail only if their context ends.

func read(text string, parameters []string) statement.Statement {
	said, _ := statement.Read(context.Background(), text, parameters)
	return said
}

func drafted(evidence Evidence) *Draft {
	d, _ := New(context.Background(), evidence)
	return d
}

func ofProgram(text, name, source string) *Draft {
	said := read("### 입력\n"+text, nil)
	parts, err := layout.FromStatement(said.Lines, "")
	if reading := layout.Trace(languages().ByExtension(name).Syntax, []byte(source)); reading != nil {
		parts, err = reading.Describe(said.Lines)
	}
	if err != nil {
		return &Draft{Text: err.Error()}
	}
	return drafted(Evidence{Parts: parts, Statement: said, Cautious: true})
}

const twoLines = "첫째 줄에 상자의 개수 N(1 ≤ N ≤ 50)이 주어진다. 둘째 줄에 각 상자의 무게가 주어진다. 무게는 900 이하의 자연수이다."

var programs = []struct{ statement, name, source, want string }{
	{twoLines, "a.py", "n = int(input())\nw = list(map(int, input().split()))", "n in 1..50; w: n ints in 1..900"},
	{twoLines, "a.cpp", "int n, w[50]; int main() { cin >> n; for (int i = 0; i < n; i++) cin >> w[i]; }", "n in 1..50; w: n ints in 1..900"},
	{twoLines, "a.c", `void read() { scanf("%d", &n); while (n--) scanf("%d", &w); } int main() { read(); }`, "n in 1..50; w: n ints in 1..900"},
	{twoLines, "a.java", `class Main { public static void main(String[] a) throws Exception { int n = Integer.parseInt(br.readLine());
		st = new StringTokenizer(br.readLine()); for (int i = 1; i <= n; i++) { int w = Integer.parseInt(st.nextToken()); } } }`, "n in 1..50; w: n ints in 1..900"},
	{"첫째 줄에 N이 주어진다. 둘째 줄에 N개의 수가 주어진다.", "validator.cpp", `const int MAX = 1'000; int main() { int n = inf.readInt(1, MAX, "n"); inf.readEoln();
		auto a = inf.readInts(n, -n, n); inf.readEoln(); inf.readEof(); }`, "n in 1..1000; a: n ints in -n..n"},
	{"첫째 줄에 N과 K가 주어진다. (1 ≤ K ≤ N < 100)", "a.js", "", "n in 1..99, k in 1..n"},
	{"첫째 줄에 N이 주어진다.", "a.js", "", "n in ?..?"},
	{"The first line contains an integer N, 1 ≤ N ≤ 9. The second line contains N distinct integers A_i (1 ≤ A_i ≤ 30).", "a.py", "n = int(input())\na = list(map(int, input().split()))", "n in 1..9; a: n ints in 1..30, distinct"},
	{twoLines + " 무게는 증가하는 순서로 주어진다.", "a.py", "n = int(input())\nw = list(map(int, input().split()))", "n in 1..50; w: n ints in 1..900, sorted, distinct"},
	{"첫째 줄에 N(2 ≤ N ≤ 9)과 K(1 ≤ K < 2<sup>N-1</sup>)가 주어진다.", "a.js", "", "n in 2..9, k in 1..2^(n-1)-1"},
	{"첫째 줄에 A와 B가 주어진다. 모든 입력 정수는 int 범위이다.\n### 문제\n문은 B일 중 A일 동안 열린다. (1 < A < B)", "a.js", "", "a b in 2..2^31-1, a < b"},
	{"첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 N개의 수 A_i(0 ≤ A_i ≤ 5)가 주어진다.\n### 문제\n이 집합은 0과 1 사이의 실수로 이루어진다.", "a.js", "", "n in 1..9; a: n ints in 0..5"},
	{"첫째 줄에 N(≤ 40)이 주어진다.", "a.js", "", "n in 1..40"},
	{"첫째 줄에 N이 주어진다. (0 < N < 10^500)", "a.js", "", `n: 1..500 chars matching "[1-9]\d*"`},
	{"첫째 줄에 테스트 케이스의 개수 T가 주어진다. 각 테스트 케이스는 한 줄로 이루어져 있고, K가 주어진다. (3 ≤ K ≤ 8)",
		"a.py", "for _ in range(int(input())):\n    k = int(input())", "t in 1..2; k: t lines of 3..8"},
	{"첫째 줄에 마을의 수 N(2 ≤ N ≤ 9)과 길의 수 M(1 ≤ M ≤ 9)이 주어진다. 다음 M개의 줄에 길이 잇는 두 마을과 통행료가 주어진다. 통행료는 70 이하의 자연수이다.\n### 문제\n1번 마을에서 떠난다.",
		"a.py", "n, m = map(int, input().split())\nfor _ in range(m):\n    a, b, c = map(int, input().split())", "n in 2..9, m in 1..9; rows: m lines of a b in 1..n, c in 1..70, a != b"},
	{"첫째 줄에 밭의 크기 N(2 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 밭의 상태가 주어진다. 0은 흙, 1은 돌, 2는 출발 지점이다. 돌의 개수는 5개를 넘지 않는다.",
		"a.py", "n = int(input())\ng = [list(map(int, input().split())) for _ in range(n)]", "n in 2..9; g: n lines of n ints in 0..2, at most 5 of 1, exactly 1 of 2"},
	{"첫째 줄에 밭의 크기 N(2 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 밭의 상태가 주어진다.\n### 문제\n밭에서 'o'는 싹이고, 'x'는 돌을 나타낸다.",
		"a.py", "n = int(input())\ng = [input() for _ in range(n)]", `n in 2..9; g: n lines of n chars in "ox"`},
	{"첫째 줄에 N(2 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 N개의 수 D_ij가 주어진다. D_ii는 항상 0이고, 나머지 D_ij는 5 이상 8 이하이다.",
		"a.py", "n = int(input())\nd = [list(map(int, input().split())) for _ in range(n)]", "n in 2..9; d: n lines of n ints in 0..8, d[i][i] = 0, d[i][j] >= 5 if i != j"},
	{"첫째 줄에 밭의 세로 크기 R과 가로 크기 C가 주어진다. (2 ≤ R, C ≤ 9) 다음 R개의 줄에 밭이 주어진다. '.'은 흙, '*'은 돌이다.",
		"a.py", "r, c = map(int, input().split())\ng = [input() for _ in range(r)]", `r c in 2..9; g: r lines of c chars in ".*"`},
	{"첫째 줄에 역의 수 N과 노선의 수 M이 주어진다. (2 ≤ N ≤ 9, 1 ≤ M ≤ 20) 다음 M개의 줄에 노선 u, v가 주어진다. (1 ≤ u, v ≤ N) 같은 노선은 한 번만 주어진다.",
		"a.py", "n, m = map(int, input().split())\nfor _ in range(m):\n    u, v = map(int, input().split())", "n in 2..9, m in 1..20; rows: m lines of u v in 1..n, simple graph"},
	{"첫째 줄에 N(2 ≤ N ≤ 9)이 주어진다. 다음 N-1개의 줄에 두 정점의 번호가 주어진다. 정점은 1번부터 N번까지이다.",
		"a.py", "n = int(input())\nfor _ in range(1, n): a, b = map(int, input().split())", "n in 2..9; rows: n-1 lines of a b in 1..n, tree"},
	{"첫째 줄에 테스트 케이스의 개수 T(1 ≤ T ≤ 5)가 주어진다. 각 테스트 케이스의 첫째 줄에 N(1 ≤ N ≤ 7)이, 둘째 줄에 N개의 정수 A_i가 주어진다. (|A_i| ≤ 3)",
		"a.py", "for _ in range(int(input())):\n    n = int(input())\n    a = list(map(int, input().split()))", "t in 1..5; tests: t blocks; n in 1..7; a: n ints in -3..3"},
	{"The first line contains an integer N (1 <= N <= 100). The next N lines contain two integers L and R (0 <= L < R <= 10^9).",
		"a.js", "", "n in 1..100; rows: n lines of l r in 0..10^9, l < r"},
	{"첫째 줄에 N(1 ≤ N ≤ 9)과 M(1 ≤ M ≤ 9)이 주어진다. 다음 N개의 줄에 X(1 ≤ X ≤ 9)가 주어진다.",
		"a.py", "n, m = map(int, input().split())\nx = [int(input()) for _ in range(m)]", layout.ErrMismatch.Error()},
}

func TestPrograms(t *testing.T) {
	for _, c := range programs {
		d := ofProgram(c.statement, c.name, c.source)
		if got := code(d.Text); got != c.want || d.Unused != nil || strings.Contains(got, "?") != (d.Gaps != nil) {
			t.Errorf("%s, %s\n got %s, unused %q, gaps %q\nwant %s", c.statement, c.name, got, d.Unused, d.Gaps, c.want)
		}
	}
}

var functions = []struct{ signature, statement, arguments, want string }{
	{"f(k: int, a: int[]) -> int", "1 ≤ `k` ≤ `a`의 길이 ≤ 100\n0 ≤ `a[i]` ≤ 9", "1 [1,2]", "a_len in 1..100; k in 1..a_len; a: a_len ints in 0..9"},
	{"f(p: int[][], n: int) -> int", "p의 길이는 1 이상 20 이하입니다.\np의 원소는 [x, y] 형태입니다.\n1 ≤ x ≤ y ≤ n\nn은 50 이하의 자연수입니다.", "[[1,2]] 3",
		"n in 1..50; p: 1..20 lines of x y in 1..n, x <= y"},
	{"f(g: string[]) -> int", "2 ≤ `g`의 길이 ≤ 9\n2 ≤ `g[i]`의 길이 ≤ 8\n`g[i]`는 \"O\"와 \"X\"로만 이루어져 있습니다.", `["OXO","XXO"]`,
		`g_width in 2..8; g: 2..9 words of g_width chars in "OX"`},
	{"f(n: int, m: long) -> int", "1 ≤ n, m ≤ 10^12", "1 1", "n in 1..2^31-1; m in 1..10^12"},
	{"f(a: int[], b: int[]) -> int", "1 ≤ a, b의 길이 ≤ 5\n0 ≤ a의 원소 ≤ 9\nb는 a의 원소들로만 이루어져 있습니다.", "[1,2] [1]", "a: 1..5 ints in 0..9; b: 1..5 ints in a"},
	{"f(t: int[][]) -> int", "1 ≤ t의 길이 ≤ 6\n0 ≤ t[i][j] ≤ 9", "[[1],[2,3]]", "t: 1..6 lines numbered row of row ints in 0..9"},
	{"f(a: int[]) -> int", "a의 길이는 2 이상 8 이하이며, 항상 짝수로 주어집니다.\n0 ≤ a[i] ≤ 9", "[1,2]", "a_len in 2..8; a: a_len ints in 0..9, a_len % 2 = 0"},
	{"f(a: int[]) -> int", "a의 길이는 1 이상입니다.", "[40,-2,7]", "a: 1..3 ints in -2..40"},
	{"f(k: int, l: int) -> int", "1 ≤ l ≤ 8\n10^(l-1) ≤ k < 10^l", "10 2", "l in 1..8; k in 10^(l-1)..10^l-1"},
	{"f(p: int[][]) -> int", "1 ≤ p의 길이 ≤ 5\np의 원소는 [a, b] 형태입니다.\n0 ≤ a < b ≤ 9\n### 문제\n[[from, to], [from, to]] 형태로 들어있는 배열 p가 매개변수로 주어집니다.", "[[1,2]]",
		"p: 1..5 lines of a b in 0..9, a < b"},
	{"f(p: int[][]) -> int", "1 ≤ p의 길이 ≤ 5\np의 각 행은 [배가 떠나는 시점, 배의 항해시간] 입니다.\n배가 떠나는 시간은 0 이상 9 이하입니다.\n배의 항해시간은 1 이상 7 이하입니다.", "[[0,2]]",
		"p: 1..5 lines of c in 0..9, c2 in 1..7"},
	{"f(a: int[]) -> int", "", "[4,2,7]", "a: 1..? ints in ?..?"},
	{"f(a: int[], at: int) -> int", "1 ≤ a의 길이, a의 원소 ≤ 9", "[4,2,7] 1", "a: 1..9 ints in 1..9; at in ?..?"},
	{"f(s: string) -> int", "s의 길이는 30 이하입니다.\ns는 소문자로 이루어져 있습니다.", `"a b"`, `s: 1..30 chars in "a-z "`},
	{"f(s: string) -> int", "s의 길이는 30 이하입니다.", `"0110"`, `s: 1..30 chars in "01"`},
	{"f(s: string) -> int", "s의 길이는 30 이하입니다.", `"1 + 2"`, `s: 1..30 chars in ?`},
	{"f(nums: int[]) -> int", "`1 <= nums.length <= 10^4`\n`-5 <= nums[i] <= 5`\nAll the integers in `nums` are unique.", "[1]", "nums: 1..10^4 ints in -5..5, distinct"},
}

func ofFunction(t *testing.T, signatureText, text, arguments string) *Draft {
	t.Helper()
	signature, err := function.ParseSignature(signatureText)
	if err != nil {
		t.Fatal(err)
	}
	values, err := signature.ParseArguments([]byte(arguments))
	if err != nil {
		t.Fatal(err)
	}
	said := read("### 제한사항\n"+text, signature.Names())
	parts, err := layout.OfFunction(signature, said.Story)
	if err != nil {
		t.Fatal(err)
	}
	return drafted(Evidence{Parts: parts, Statement: said, Function: true, Arguments: [][]any{values}, Cautious: true})
}

func TestFunctions(t *testing.T) {
	for _, c := range functions {
		d := ofFunction(t, c.signature, c.statement, c.arguments)
		if got := code(d.Text); got != c.want || d.Unused != nil {
			t.Errorf("%s\n got %s, unused %q\nwant %s", c.statement, got, d.Unused, c.want)
		}
		if _, err := input.ParseConstraints(d.Text); (err == nil) != (d.Gaps == nil) {
			t.Errorf("%s: %v, with the gaps %q", c.want, err, d.Gaps)
		}
	}
}

func TestEndsThatDifferAreNotDistinctItems(t *testing.T) {
	for _, sentence := range []string{"첫 번째 무게와 마지막 무게는 서로 다르다.", "이웃한 두 무게는 서로 다르다.", "The first and last weights are different."} {
		d := ofProgram(twoLines+" "+sentence, programs[0].name, programs[0].source)
		if unread := read("### 입력\n"+sentence, nil).Unread; strings.Contains(code(d.Text), "distinct") || d.Unused == nil && unread == nil {
			t.Errorf("%s: %s", sentence, code(d.Text))
		}
	}
}

func TestRulesThatAreNoBoundsOfEachValueAreDoubted(t *testing.T) {
	const lines = "첫째 줄에 N(2 ≤ N ≤ 50)과 K(1 ≤ K ≤ 99)가 주어진다. 둘째 줄에 N개의 정수 A_i(1 ≤ A_i ≤ 99)가 주어진다. "
	for _, sentence := range []string{"(A_i < A_i+1)", "(A_i ≠ A_j)", "A_i의 합은 홀수이다.", "A_i의 곱은 1000 이하이다.", "N과 K의 곱은 60 이하이다.", "The product of A_i is at most 1000."} {
		d := ofProgram(lines+sentence, "a.js", "")
		if d.Unused == nil && read("### 입력\n"+lines+sentence, nil).Unread == nil {
			t.Errorf("%s: %s", sentence, code(d.Text))
		}
	}
}

func TestEachLineSaysWhatItAssumes(t *testing.T) {
	for want, d := range map[string]*Draft{
		"# nothing gives a minimum for n, so it starts at 1":  ofProgram("첫째 줄에 N(≤ 40)이 주어진다.", "a.js", ""),
		"# nothing bounds its range, so that stays as in the": ofFunction(t, "f(a: int[]) -> int", "a의 길이는 1 이상 9 이하입니다.", "[4,7]"),
		"s_len in 1..9 # 1 ≤ s의 길이 ≤ 9":                       ofFunction(t, "f(s: string, k: int) -> int", "s는 소문자로 이루어져 있습니다.\n1 ≤ s의 길이 ≤ 9\n1 ≤ k ≤ s의 길이", `"ab" 1`),
	} {
		if !strings.Contains(strings.Join(strings.Fields(d.Text), " "), want) {
			t.Errorf("%q is not in\n%s", want, d.Text)
		}
	}
	if d := ofProgram(twoLines, programs[0].name, programs[0].source); strings.Contains(d.Text, "nothing") {
		t.Errorf("it assumes what is stated:\n%s", d.Text)
	}
}

// BenchmarkNew shows that the time for each sentence does not grow with their number.
func BenchmarkNew(b *testing.B) {
	for _, sentences := range []int{20, 200, 2000} {
		b.Run(strconv.Itoa(sentences), func(b *testing.B) {
			text := twoLines + "\n### 문제\n"
			for i := range sentences {
				text += "상자의 무게는 " + strconv.Itoa(1000+i) + " 이하의 자연수이다.\n"
			}
			for b.Loop() {
				ofProgram(text, programs[0].name, programs[0].source)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*sentences), "ns/sentence")
		})
	}
}

func TestNarrowingLeavesTheDraft(t *testing.T) {
	d := ofProgram(twoLines, programs[0].name, programs[0].source)
	if got := code(d.With(d.Narrowings(), "why")); got != programs[0].want+", distinct, sorted" {
		t.Errorf("narrowed to %s", got)
	}
	if got := d.With(nil, ""); got != d.Text {
		t.Errorf("afterwards it is %s", got)
	}
}

// FuzzDraft holds that no statement or source can crash a draft, or end its string in TOML.
// Give it -fuzzminimizetime 1x: nearly every input covers something new, and shortening one takes a minute.
func FuzzDraft(f *testing.F) {
	for _, c := range programs {
		f.Add(c.statement, c.source, c.name == "a.py")
	}
	for _, c := range functions {
		f.Add(c.statement+" '''\x1b", "", false)
	}
	f.Fuzz(func(t *testing.T, text, source string, isPython bool) {
		drafts := []*Draft{ofProgram(text, map[bool]string{true: "a.py", false: "a.cpp"}[isPython], source)}
		for _, c := range functions[:3] {
			drafts = append(drafts, ofFunction(t, c.signature, text, c.arguments))
		}
		for _, d := range drafts {
			if strings.Contains(d.Text, "'''") || strings.ContainsAny(d.Text, "\x00\x1b\r") {
				t.Errorf("%q", d.Text)
			}
		}
	})
}
