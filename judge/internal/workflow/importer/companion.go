package importer

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"strings"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/workflow/examples"
	"localjudge/judge/internal/workspace/load/companion"
	"localjudge/judge/internal/workspace/site"
)

const maxSamples = examples.MaxSamples

// Companion reads a message of Competitive Companion, or a .prob file of cph.
// The batch is set even if the problem is refused.
func Companion(text []byte) (*Task, companion.Batch, error) {
	m, err := companion.Parse(text)
	if err != nil {
		return nil, m.Batch, fault.User(err)
	} else if len(m.Tests) > maxSamples {
		return nil, m.Batch, fault.Userf("it has %d tests, and %d can be imported at most", len(m.Tests), maxSamples)
	}
	t := &Task{Title: oneLine(m.Name)}
	t.identify(m.URL)
	t.Time = limit(t, "time", m.TimeLimit.String(), "ms", units.ParseTimeLimit)
	t.Memory = limit(t, "memory", m.MemoryLimit.String(), "MiB", units.ParseSizeLimit)
	for i, test := range m.Tests {
		if strings.TrimSpace(test.Output) == "" && m.CustomCheckerPath == "" {
			t.notef("sample-%d has an empty answer; fill it in, unless the answer is to print nothing", i+1)
		}
		t.addSample(test.Input, test.Output)
	}
	if m.Interactive {
		t.quoteInteractiveSamples()
	} else if m.CustomCheckerPath != "" {
		t.quoteSamples()
		t.notef("cph judges it by the custom checker %.200s, so its samples are only quoted in the statement; "+
			"write a checker and cases for it, or remove the checker in cph and import it again", m.CustomCheckerPath)
	}
	if m.UsesFiles() {
		t.notef("on its site, solutions read or write files; here they use standard input and output, unless you set input_file and output_file in its problem.toml")
	}
	t.noteDecimals()
	return t, m.Batch, nil
}

// limit leaves the workspace's where a site has none.
func limit[T any](t *Task, what, number, unit string, parse func(string) (T, error)) T {
	value, err := parse(number + unit)
	if err != nil && number != "" {
		t.notef("its %s limit, %.20s %s, cannot be used, so it has the workspace's", what, number, unit)
	}
	return value
}

// identify sets the id and the source. On sites where people know problems by
// number, that makes the id.
func (t *Task) identify(address string) {
	page, err := url.Parse(address)
	if err != nil || page.Scheme != "http" && page.Scheme != "https" || len(address) > 2000 {
		t.ID = idOf(t.Title)
		return
	}
	if source := site.ParseSource(address); source.ID != "" && (source.Site == "baekjoon" || source.Site == "programmers") {
		t.ID, t.Source = idOf(source.String()), source.String()
		return
	}
	parent, last := path.Split(strings.TrimSuffix(page.Path, "/"))
	page.User = nil
	t.ID, t.Source = idOf(t.Title, path.Base(parent)+" "+last), page.String()
}

func (t *Task) quoteInteractiveSamples() {
	t.quoteSamples()
	t.notef("it is interactive, so its samples are only quoted in the statement; write an interactor and cases for it")
}

// quoteSamples moves samples that no comparison can judge by into the statement.
func (t *Task) quoteSamples() {
	indent := func(text string) string {
		return "    " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ")
	}
	var statement strings.Builder
	statement.WriteString(cmp.Or(t.Statement, "# "+t.Title+"\n"))
	for i, sample := range t.Samples {
		fmt.Fprintf(&statement, "\n## Sample %d\n\nThe solution reads\n\n%s\n\nand writes\n\n%s\n", i+1, indent(sample.Input), indent(sample.Answer))
	}
	t.Statement, t.Samples = statement.String(), nil
}
