package cli

import (
	"context"

	"localjudge/judge/internal/model/result"
)

// watch shows the rounds of a watch that start begins. observe gets the events
// of each round, from its RoundStarted on, and finish its result.
func (a *app) watch(ctx context.Context, start func(context.Context) error, observe result.Events, finish func(result.RoundEnded) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	a.observe = func(event result.Event) {
		switch event := event.(type) {
		case result.RoundStarted:
			a.console.NextRound()
			observe(event)
		case result.RoundEnded:
			if err := finish(event); err != nil {
				a.fail(err)
			}
		case result.Watching:
			if a.console.Err() != nil {
				stop() // Nobody would see another round.
				return
			}
			a.console.Watching(event.First)
		default:
			observe(event)
		}
	}
	return start(ctx)
}
