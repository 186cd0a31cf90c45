package result

import "fmt"

// Event is something to tell while a command works: one of the types below, or
// else a *Checked or an *Import, which are the parts of a result.
type Event any

// Events receives them, from any goroutine.
type Events func(Event)

type (
	// Status is what is being done now.
	Status string
	// Note is worth telling.
	Note string
	// Warning is worth acting on.
	Warning string
	// Trouble is an error that costs only a part of the work.
	Trouble struct {
		Err error
		// Told says that a Warning tells of it too.
		Told bool
	}
	// Reading comes before standard input is read, for What.
	Reading struct{ What string }
	// SandboxOpened says how many programs may run at once.
	SandboxOpened struct{ Jobs int }

	// RunStarted comes once the solution is built, with every case still SKIP.
	RunStarted struct{ Run *Run }
	// CaseRan comes whenever any case's first run ends, even before earlier cases' do.
	CaseRan struct{}
	// CaseJudged comes for each case that was run, in the problem's order.
	CaseJudged struct{ Case *Case }
	// RunEnded comes with the verdict, before its cause is looked for.
	RunEnded struct{ Run *Run }
	// Tried is the like for an input of the user's.
	Tried struct{ Try *Try }
	// SubmissionJudged comes for each of Total submissions, one at a time.
	SubmissionJudged struct {
		Entry *Entry
		Total int
	}

	// RoundStarted comes when a watch begins to judge anew.
	RoundStarted struct{}
	// RoundEnded brings its result, which is one of the two.
	RoundEnded struct {
		Run *Run
		Try *Try
	}
	// Watching comes when a watch is idle. It will judge the case First first.
	Watching struct{ First string }
)

// Statusf tells a Status.
func (tell Events) Statusf(format string, args ...any) { tell(Status(fmt.Sprintf(format, args...))) }

// Notef tells a Note.
func (tell Events) Notef(format string, args ...any) { tell(Note(fmt.Sprintf(format, args...))) }

// Warnf tells a Warning.
func (tell Events) Warnf(format string, args ...any) { tell(Warning(fmt.Sprintf(format, args...))) }

// Warn tells each of the warnings.
func (tell Events) Warn(warnings ...string) {
	for _, warning := range warnings {
		tell(Warning(warning))
	}
}
