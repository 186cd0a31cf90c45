package layout

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/workflow/declare/statement"
)

var languages = sync.OnceValue(lang.Builtin)

func trace(name, source string) *Reading {
	return Trace(languages().ByExtension(name).Syntax, []byte(source))
}

// outline writes a list as a[width], a string as s:length, and rows as count*(…).
func outline(parts []*Part) string {
	var lines []string
	for _, part := range parts {
		var fields []string
		for _, field := range part.Fields {
			text := field.Name
			if text == "" {
				text = field.ID
			}
			if field.Width != "" {
				text += "[" + field.Width + "]"
			}
			if field.Type == Text {
				text += ":" + field.Length
			}
			fields = append(fields, text)
		}
		line := strings.Join(fields, " ") + outline(part.Block)
		if part.Rows != "" {
			line = fmt.Sprintf("%s*(%s)", part.Rows, line)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func java(body string) string {
	return "class Main { public static void main(String[] a) { " + body + " } }"
}

var readers = []struct{ name, source, want string }{
	{"a.py", "n, m = map(int, input().split())\ng = [input() for _ in range(n)]", "{1} {2}; {1}*({3}:)"},
	{"a.py", "import sys\nread = sys.stdin.readline\nfor _ in range(int(read())):\n    n = int(read())\n    a = read().split()", "{1}; {1}*({2}; {3}[?])"},
	{"a.py", "print(input())", "{1}:"},
	{"a.py", "line = input()\nwords = line.split()", "{1}[?]"},
	{"a.cpp", "int main() { int n, x; cin >> n; for (int i = 1; i < n; i++) cin >> x; }", "{1}; {1}-1*({2})"},
	{"a.c", `int main() { scanf("%d", &n); while (n--) scanf("%d %s", &x, s); }`, "{1}; {1}*({2} {3}:)"},
	{"a.java", java("while ((s = br.readLine()) != null) { st = new StringTokenizer(s); x = Integer.parseInt(st.nextToken()); y = Integer.parseInt(st.nextToken()); }"), "?*({2} {3})"},
	{"a.java", java("s = br.readLine(); n = Integer.parseInt(s);"), "{1}"},
	{"validator.cpp", `int main() { int n = inf.readInt(1, 9); inf.readEoln(); inf.readInts(2*n, 0, 1); inf.readEoln(); }`, "{1}; {2}[2*{1}]"},

	// No layout describes these.
	{"a.py", "import sys\ndata = sys.stdin.read()", ""},
	{"a.py", "a, b = input().split(',')", ""},
	{"a.java", java(`String[] ends = br.readLine().split(":");`), ""},
	{"a.cpp", "int main() { cin >> kind; if (kind == 1) cin >> x; }", ""},
}

func TestTrace(t *testing.T) {
	for _, c := range readers {
		got := ""
		if reading := trace(c.name, c.source); reading != nil {
			got = outline(reading.Parts())
		}
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestDescribe(t *testing.T) {
	count := statement.Line{Values: []statement.Value{{Name: "N", Words: "상자의 개수"}}}
	list := statement.Line{Words: "각 상자의 무게"}
	const loop = "int main() { int n, x; cin >> n; for (int i = 0; i < n; i++) cin >> x; }"
	for _, c := range []struct {
		name, source string
		lines        []statement.Line
		want         string
	}{
		{"a.cpp", loop, []statement.Line{count, list}, "N; {2}[{1}]"},
		{"a.cpp", loop, []statement.Line{count, {Rows: "N"}}, "N; {1}*({2})"},
		{"a.py", "input()\nw = input().split()", []statement.Line{count, list}, "N:; {2}[{1}]"},
		{"a.py", "n = int(input())\nfor _ in range(n): w = input().split()", []statement.Line{count, {Rows: "N", Words: "무게와 값"}}, "N; {1}*({c1} {c2})"},

		// The statement has other rows, or more lines.
		{"a.cpp", loop, []statement.Line{count, {Rows: "N-1"}}, ""},
		{"a.cpp", loop, []statement.Line{count, list, list}, ""},
	} {
		parts, err := trace(c.name, c.source).Describe(c.lines)
		if errors.Is(err, ErrMismatch) != (c.want == "") || err == nil && outline(parts) != c.want {
			t.Errorf("%s, %v\n got %s, %v\nwant %s", c.source, c.lines, outline(parts), err, c.want)
		}
	}
}

func TestFromStatement(t *testing.T) {
	lines := []statement.Line{{Values: []statement.Value{{Name: "N"}, {Name: "M"}}}, {Rows: "N", Items: "M"}}
	for example, want := range map[string]string{"1 2\n5 6\n": "N M; {1}*({3}[{2}])", "1 2\nab\n": "N M; {1}*({3}:{2})"} {
		if parts, err := FromStatement(lines, example); err != nil || outline(parts) != want {
			t.Errorf("%q gives %s, %v; want %s", example, outline(parts), err, want)
		}
	}
	if parts, err := FromStatement([]statement.Line{{Rows: "3", Words: "지도"}}, ""); err == nil {
		t.Errorf("nothing says what the rows hold, but it gives %s", outline(parts))
	}
}

func FuzzTrace(f *testing.F) {
	for _, c := range readers {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a.py", "a.cpp", "a.java"} {
			reading := trace(name, source)
			if reading == nil {
				continue
			}
			Walk(reading.Parts(), func(part *Part) {
				if (len(part.Fields) == 0) == (len(part.Block) == 0) {
					t.Errorf("as %s, a part is neither a line nor a block: %+v", name, part)
				}
			})
		}
	})
}
