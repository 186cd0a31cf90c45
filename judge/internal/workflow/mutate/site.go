package mutate

import (
	"strings"

	"localjudge/judge/internal/model/lang/scan"
)

// A site is a part of a C or C++ function that can be chosen among several
// versions as the program runs. Sites never overlap.
type site struct {
	first, last int
	role        role
}

// role is what the code around a site does with it.
type role int

const (
	asStatement role = iota // with its semicolon
	asCondition
	asValue
	asEffect // an expression whose value is unused
)

// siteFinder walks the functions of a program.
type siteFinder struct {
	*program
	sites []site
}

// sites lists them in the order of the source.
func (p *program) sites() []site {
	f := siteFinder{program: p}
	f.outsideFunctions(0, min(len(p.tokens), maxTokens)-1)
	return f.sites
}

func (f *siteFinder) add(first, last int, role role) {
	if first <= last && !strings.Contains(f.span(first, last), "#") {
		f.sites = append(f.sites, site{first, last, role})
	}
}

// outsideFunctions looks for the bodies of functions and lambdas.
func (f *siteFinder) outsideFunctions(first, last int) {
	for i := first; i <= last; i++ {
		if !f.is(i, "{") {
			continue
		}
		header := f.header(i)
		if !f.is(i-1, ") const noexcept mutable") && !f.mentions(header, i, "->") {
			continue
		}
		if !f.mentions(header, i, "constexpr consteval") {
			f.block(i)
		}
		i = f.at(i).mate
	}
}

func (f *siteFinder) block(brace int) {
	for i := brace + 1; i < f.at(brace).mate; {
		i = f.step(i) + 1
	}
}

// step takes the statement at i, or what goes before a nested one, and returns its last token.
func (f *siteFinder) step(i int) (last int) {
	closing := f.at(i + 1).mate
	switch {
	case f.is(i, "{"):
		f.block(i)
		return f.at(i).mate
	case f.is(i, "; else do try") || f.at(i).kind == scan.Number: // A number is from a #define.
		return i
	case f.is(i, "case") || f.is(i+1, ":"):
		return f.until(i, ":") + 1
	case f.is(i, "if") && f.is(i+1, "constexpr"):
		return max(i, f.at(i+2).mate)
	case f.at(i).kind != scan.Word || !f.is(i+1, "("):
	case f.is(i, "for"):
		f.loopHeader(i+2, closing)
		return closing
	case f.is(i, "if while") && !f.declares(i+2) && !f.holdsStatements(i+2, closing):
		f.add(i+2, closing-1, asCondition)
		return closing
	case f.is(i, "if while switch catch"):
		return closing
	case f.at(i).endsValue() && (f.is(closing+1, "{") || f.at(closing+1).kind == scan.Word): // a macro for a loop
		f.arguments(i + 1)
		return closing
	}
	last = f.until(i, ";")
	switch {
	case f.holdsStatements(i, last) || !f.is(last+1, ";"):
		f.outsideFunctions(i, last)
	case f.isDeclaration(i):
		f.initialisers(i, last)
	default:
		f.add(i, last+1, asStatement)
	}
	return max(i, last)
}

func (f *siteFinder) loopHeader(first, closing int) {
	start := f.until(first, ";") + 1
	if start >= closing {
		return
	}
	test := f.until(start+1, ";") + 1
	if test >= closing || f.holdsStatements(first, start-1) || f.holdsStatements(start+1, test-1) || f.holdsStatements(test+1, closing) {
		return
	}
	if f.isDeclaration(first) {
		f.initialisers(first, start-1)
	} else {
		f.add(first, start-1, asEffect)
	}
	f.add(start+1, test-1, asCondition)
	f.add(test+1, closing-1, asEffect)
}

// until returns the last token, from i on, before the stop or the end of the
// enclosing bracket. It passes over the commas between type arguments.
func (f *siteFinder) until(i int, stop string) int {
	for ; i < len(f.tokens); i++ {
		t := f.at(i)
		if t.text == stop && (stop != "," || !t.frozen) || t.text == ";" || t.mate >= 0 && t.mate < i {
			break
		}
		i = max(i, t.mate)
	}
	return i - 1
}

func (f *siteFinder) holdsStatements(first, last int) bool {
	for i := first; i <= last; i++ {
		if f.is(i, ";") {
			return true
		}
	}
	return false
}

// isDeclaration errs toward true, which at worst leaves an edit without a site.
func (f *siteFinder) isDeclaration(i int) bool {
	if f.is(i, "return break continue delete throw ++ -- * (") {
		return false
	}
	for f.is(i+1, "::") {
		i += 2
	}
	return f.is(i, "auto") || !f.is(i+1, assignments+" [ . -> ( ++ -- << >> ? && ||")
}

// initialisers are the values in a declaration, unless the compiler may need to know them.
func (f *siteFinder) initialisers(first, last int) {
	if f.mentions(first, last, "const constexpr static using typedef enum") {
		return
	}
	for i := first; i <= last; i++ {
		switch {
		case f.at(i).frozen:
		case f.is(i, "=") && !f.is(i+1, "{"):
			end := f.until(i+1, ",")
			f.add(i+1, end, asValue)
			i = end
		case f.is(i, "("):
			f.arguments(i)
		}
		if f.is(i, "( [ {") {
			i = f.at(i).mate
		}
	}
}

func (f *siteFinder) arguments(opening int) {
	if f.holdsStatements(opening, f.at(opening).mate) {
		return
	}
	for i := opening + 1; i < f.at(opening).mate; {
		end := f.until(i, ",")
		if !f.is(i, "{") {
			f.add(i, end, asValue)
		}
		i = end + 2
	}
}
