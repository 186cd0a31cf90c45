package importer

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"localjudge/judge/internal/model/function"

	"localjudge/judge/internal/base/tomlfile"
	"localjudge/judge/internal/workflow/scaffold"
)

func TestIDs(t *testing.T) {
	for _, test := range []struct{ title, url, id, source string }{
		{"A. Two Friends' Walk", "https://example.com/contest/4/A", "a-two-friends-walk", "https://example.com/contest/4/A"},
		{"../../etc/passwd", "", "etc-passwd", ""},
		{"-rf *", "/home/a/b.cpp", "rf", ""},
		{"CON", "", "con-problem", ""},
		{"lpt1", "", "lpt1-problem", ""},
		{"Ａ＋Ｂ Café", "", "a-plus-b-cafe", ""},
		{"로봇 청소기", "", "robot-cheongsogi", ""},
		{"\u1105\u1169\u1107\u1169\u11ba", "", "robot", ""},
		{"Арбуз", "https://a:b@example.com/contest/4/A/", "4-a", "https://example.com/contest/4/A/"},
		{"???", "", "problem", ""},
		{strings.Repeat("ab ", 100), "", strings.Repeat("ab-", 19) + "ab", ""},
		{"A+B", "https://www.acmicpc.net/problem/1000?x", "baekjoon-1000", "baekjoon:1000"},
		{"Sum", "https://www.acmicpc.net/contest/problem/7/1", "sum", "https://www.acmicpc.net/contest/problem/7/1"},
	} {
		task := Task{Title: test.title}
		task.identify(test.url)
		if task.ID != test.id || task.Source != test.source {
			t.Errorf("%q at %q: got %q from %q, want %q from %q", test.title, test.url, task.ID, task.Source, test.id, test.source)
		}
	}
}

// Whatever is accepted gets a portable id and a problem.toml that keeps its title.
func FuzzCompanion(f *testing.F) {
	f.Add(`{"name":"\"\\\u0000\u007f\n[checker]","url":"http://a/'\"","timeLimit":1500.5,"memoryLimit":"64","tests":[{"input":"1","output":""}]}`)
	f.Add(`{"name":"로봇","timeLimit":null,"memoryLimit":1e99,"interactive":true,"tests":[]}`)
	portable := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	f.Fuzz(func(t *testing.T, text string) {
		task, _, err := Companion([]byte(text))
		if err != nil {
			return
		}
		if !portable.MatchString(task.ID) || scaffold.CheckID(task.ID) != nil {
			t.Errorf("the id is %q", task.ID)
		}
		metadata, err := task.metadata()
		if err != nil {
			t.Fatal(err)
		}
		top, err := tomlfile.Parse("problem.toml", string(metadata))
		if err != nil {
			t.Fatal(err)
		}
		var title string
		top.String("title", &title)
		if title != task.Title {
			t.Errorf("the title %q came back as %q", task.Title, title)
		}
	})
}

func TestSamplesInREADMEs(t *testing.T) {
	for readme, want := range map[string]string{
		"<p>입력 #1</p>\n<div><pre><code>1 &lt; 2\n</code></pre></div>\n<p>출력 #1</p>\n<pre><code> *\n</code></pre>": `[{"1 < 2\n" " *\n"}]`,
		"### 예제 입력 1\r\n\r\n```text\r\n<a>&amp;\r\n```\r\n### 예제 출력 1\r\n```\r\n3\r\n```\r\n":                     `[{"<a>&amp;\n" "3\n"}]`,
		"<h5>예시</h5><p>입력</p><pre>5</pre><p>출력</p><pre>6</pre>":                                                   `[{"5\n" "6\n"}]`,
		"### 입력\n\n<pre>N M</pre>\n\n### 출력\n\n<pre>K</pre>":                                                      `[]`,
		"<table><tr><th>n</th><th>result</th></tr><tr><td>1</td><td>2</td></tr></table>":                          `[]`,
	} {
		task := Task{Source: "baekjoon:1000"}
		task.readREADME(readme, nil)
		if got := fmt.Sprintf("%q", task.Samples); got != want {
			t.Errorf("%q: got %s, want %s", readme, got, want)
		}
	}
}

func TestACustomCheckerKeepsSamplesFromBecomingCases(t *testing.T) {
	task, _, err := Companion([]byte(`{"name": "Split", "customCheckerPath": "split.py", "tests": [{"input": "5", "output": "2 3"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if len(task.Samples) > 0 || !strings.Contains(task.Statement, "2 3") || !strings.Contains(fmt.Sprint(task.Notes), "checker split.py") {
		t.Errorf("got the cases %v, the statement %q and the notes %q", task.Samples, task.Statement, task.Notes)
	}
}

func TestStatedBoundsWidenInferredInts(t *testing.T) {
	const readme = "### 문제 설명\n\n### 제한사항\n- n은 10^12 이하의 자연수입니다.\n- k는 9 이하의 자연수입니다.\n\n### 입출력 예\n| n | k | result |\n|---|---|---|\n| 4 | 2 | 8 |\n"
	ints := []function.Type{{Kind: function.Int}, {Kind: function.Int}, {Kind: function.Int}}
	for want, hints := range map[string][]function.Type{"solution(n: long, k: int) -> long": nil, "solution(n: int, k: int) -> int": ints} {
		task := &Task{Source: "programmers:1"}
		task.readREADME(readme, hints)
		if err := task.widenInts(t.Context()); err != nil || task.Function.String() != want {
			t.Errorf("got %s, %v; want %s", task.Function, err, want)
		}
	}
}
