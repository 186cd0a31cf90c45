//go:build unix

package judge_test

import (
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// TestPicture holds the README's picture to what a terminal shows. -update draws it anew.
func TestPicture(t *testing.T) {
	t.Parallel()
	const path = "../docs/counterexample.svg"
	r := newReader(t)
	if output, err := r.run("cp reference/ricochet-robot/wa-slide-over-goal.go robot.go"); err != nil {
		t.Fatal(output)
	}
	if installed, err := condition("lang:cpp"); err != nil {
		t.Fatal(err)
	} else if !installed {
		t.Skip("the picture needs C++")
	}
	for name, text := range map[string]string{
		"total.cpp": overflowingTotal, "problems/total/problem.toml": "",
		"problems/total/cases/sample-1.in": "2\n2000000000 2000000000\n", "problems/total/cases/sample-1.out": "4000000000\n",
	} {
		save(t, filepath.Join(r.dir, name), text)
	}
	var lines []string
	for _, line := range []string{
		"judge run total.cpp",
		"judge stress ricochet-robot robot.go --seed 1",
	} {
		lines = append(append(lines, "\x1b[36m$\x1b[0m \x1b[1m"+line+"\x1b[0m"), r.screen(line)...)
	}
	drawn := drawTerminal(lines[:len(lines)-1])
	if *update {
		save(t, path, drawn)
	}
	text := func(svg string) string { return unmeasured(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(svg, "")) }
	if stored, err := os.ReadFile(path); err != nil || text(string(stored)) != text(drawn) {
		t.Errorf("%s is out of date (%v); a terminal now shows\n%s", path, err, text(drawn))
	}
}

const overflowingTotal = `#include <cstdio>

int main() {
    int n, price, total = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &price);
        total += price;
    }
    printf("%d\n", total);
}
`

// screen returns the lines that a command leaves on a terminal, with their colours.
func (r *reader) screen(script string) []string {
	cmd, _ := r.command(script)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: pictureColumns})
	if err != nil {
		r.t.Fatal(err)
	}
	defer terminal.Close()
	output, _ := io.ReadAll(terminal) // Linux ends a terminal with an error.
	_ = cmd.Wait()                    // These commands find a failure.
	lines := strings.Split(strings.ReplaceAll(string(output), r.cache, "~/.cache/judge"), "\r\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(line[strings.LastIndex(line, "\r")+1:], "\x1b[K", "")
	}
	return lines
}

const pictureColumns = 100

func drawTerminal(lines []string) string {
	const columnWidth, lineHeight, margin = 8, 17, 16
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" xml:space="preserve" font-size="13" `+
		`font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" fill="#e6edf3">`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="#161b22"/>`+"\n", pictureColumns*columnWidth+2*margin, len(lines)*lineHeight+2*margin)
	styles := map[string]string{
		"1": ` font-weight="bold"`, "2": ` opacity="0.6"`, "4": ` text-decoration="underline"`,
		"31": ` fill="#ff7b72"`, "32": ` fill="#56d364"`, "33": ` fill="#e3b341"`, "36": ` fill="#76e3ea"`,
	}
	coloured := regexp.MustCompile(`\x1b\[([\d;]+)m([^\x1b]*)\x1b\[[\d;]+m`)
	for i, line := range lines {
		line = coloured.ReplaceAllStringFunc(html.EscapeString(line), func(span string) string {
			parts, attributes := coloured.FindStringSubmatch(span), ""
			for code := range strings.SplitSeq(parts[1], ";") {
				attributes += styles[code]
			}
			return "<tspan" + attributes + ">" + parts[2] + "</tspan>"
		})
		fmt.Fprintf(&svg, `<text x="%d" y="%d">%s</text>`+"\n", margin, margin+i*lineHeight+12, line)
	}
	return svg.String() + "</svg>\n"
}
