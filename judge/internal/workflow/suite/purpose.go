package suite

import (
	"localjudge/judge/internal/run/build"
	"localjudge/judge/internal/run/job"
	"localjudge/judge/internal/run/sandbox"
)

// purpose is what a generator or a validator is run for.
type purpose int

const (
	forGood purpose = iota // The result is reported or stored.
	forSearch
)

func (p purpose) warm(program *build.Program, spec sandbox.Spec) *job.Warm {
	if p == forGood {
		return nil
	}
	return program.Warm(spec)
}
