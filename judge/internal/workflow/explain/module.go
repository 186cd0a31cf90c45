package explain

import (
	"context"
	"fmt"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/model/lang/diagnose"
	"localjudge/judge/internal/model/lang/scan"
	"localjudge/judge/internal/model/result"
)

// hiddenModule blames a neighbouring file that is imported in place of a standard
// module, if the run ends otherwise with the real one. A file that is meant to be
// imported is missed there, and that run crashes.
func (q *inquiry) hiddenModule(ctx context.Context) *result.Explanation {
	if q.kit.LibraryFirst == nil || len(q.program.OwnFiles()) < 2 {
		return nil
	}
	run := q.run(ctx, rerun{probe: q.kit.LibraryFirst})
	if run == nil || q.kit.ReadCrash(run.Stderr) != nil || run.Verdict == q.Failure.Verdict && plain.Text(run.Message) == q.Failure.Message {
		return nil
	}
	for _, hiding := range diagnose.HidingFiles(run.Stderr) {
		if file := q.program.OwnFile(hiding.File); file != "" {
			e := &result.Explanation{Kind: "hidden-module", Message: fmt.Sprintf(
				"the neighbouring file %s hides the standard module %s; rename that file. With the real module, this case gets %s",
				file, hiding.Function, run.Verdict)}
			return q.pointAtFirst(e, q.findTokens(func(token scan.Token) bool { return token.Is(hiding.Function) }))
		}
	}
	return nil
}
