package examples

import "testing"

func TestMarkdownKeepsWhatIsNoMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"<p>i<j, 1<=N<M</p><p>a>b</p>":           "i<j, 1<=N<M\na>b\n",
		"<p><그림 1>, <N개>, <3, 6></p>":            "<그림 1>, <N개>, <3, 6>\n",
		"<P>a&lt;b &copy=1 &notme; &#44032;</P>": "a<b &copy=1 &notme; 가\n",
		"<!-- a > b --><title>x<sup>2</sup>":     "x^2\n",
		"2<sup>n - 1</sup> &lt; 2<sup>n</sup>-1": "2^(n - 1) < 2^n-1\n",
		`<img alt="a>b" src="a.png?x&amp;y"/>`:   "![picture](a.png?x&y)\n",
		`ends in <a b="c>`:                       "ends in <a b=\"c>\n",
	} {
		if got := Markdown(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
