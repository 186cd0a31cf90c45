package importer

import (
	"context"
	"slices"

	"localjudge/judge/internal/model/function"
	declaration "localjudge/judge/internal/workflow/declare/draft"
	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// widenInts makes a long of each int that only small examples suggested, and whose
// stated bounds need more. A result of the same shape is likely to be as large.
func (t *Task) widenInts(ctx context.Context) error {
	if t.inferredFrom == "" {
		return nil
	}
	signature := t.Function
	read, err := statement.Read(ctx, t.inferredFrom, signature.Names())
	if err != nil {
		return err
	}
	parts, err := layout.OfFunction(signature, read.Story)
	if err != nil {
		return nil // No bound is known of such a function.
	}
	drafted, err := declaration.New(ctx, declaration.Evidence{Parts: parts, Statement: read, Function: true})
	if err != nil {
		return err
	}
	for i, param := range signature.Params {
		if !slices.Contains(drafted.Wide, param.Name) {
			continue
		}
		_, depth := param.Type.Leaf()
		signature.Params[i].Type = function.ListOf(function.Long, depth)
		if kind, resultDepth := signature.Result.Leaf(); kind == function.Int && resultDepth == depth {
			signature.Result = signature.Params[i].Type
		}
	}
	return nil
}
