package lang

// Grammar is what package mutate needs to edit a source token by token.
type Grammar struct {
	Conditions ConditionPlace
	// These are single tokens, or empty where the language has none.
	And, Or, Not string
	True, False  string // conditions that always and never hold
	Skip         string // a statement that does nothing
	Narrow       string // a 32-bit integer type
	Lambda       string // an arrow that elsewhere selects a member
	Overload     string // the keyword before an operator that is being defined
	Error        string // the usual name of an error that is returned as a value
	// These are lists, separated by single spaces.
	Booleans   string
	Operators  string // beside those that every language has
	Setup      string // a statement that mentions one is not part of the algorithm
	Wide       string // 64-bit integer types
	Infinities string // names of extreme values, written without spaces

	OptionalSemicolons, Pointers, BuiltinMinMax bool
	// The compiler rejects an unused variable or import, or checks the flow for
	// unreachable code and variables without a value.
	RejectsUnused, ChecksFlow bool

	Tracing Tracing
	// Choosing starts a source that holds many edits. Of the SIZE flags in judge_edit,
	// it sets those that the environment's variable NAME lists, each before a comma.
	Choosing string
}

// ConditionPlace is where an if statement has its condition.
type ConditionPlace int

// The places: `if (a)`, `if a {` and `if a:`.
const (
	InParentheses ConditionPlace = iota
	BeforeBrace
	BeforeColon
)

// Tracing is the code with which a program counts how its conditions turn out.
// At its end it writes MARK, and then SIZE counts, to standard error.
type Tracing struct {
	// Count goes before a condition, and "))" after it. Its verb takes the index of
	// the count for false, which that for true follows.
	Count string
	// CountOther goes likewise around a call of min or max, and counts whether the
	// result is other than the first argument, which its second verb takes.
	CountOther string
	// These go at the start of the source, of the function that runs first, and at the end.
	Prologue, AtEntry, Epilogue string
}
