package driver

import (
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang/scan"
)

// Cpp returns the driver for C++.
func Cpp(rules scan.Rules) *Driver {
	readsInput := reads("cin > >", "( cin", "cin . get", "cin . getline", "cin . read", "cin . rdbuf", ": cin ,", ": cin )",
		"scanf (", "scanf_s (", "getchar (", "getchar_unlocked (", "gets (", "stdin", "read ( 0", "STDIN_FILENO")
	return &Driver{
		rules: rules,
		find: func(tokens []token, name string) (string, bool) {
			owner, found := findMember(tokens, name, endsType)
			return strings.ReplaceAll(owner, "$", "::"), found
		},
		readsInput: readsInput, isProgram: has("main ("), wrap: wrapCpp,
		declare: declareCpp, starter: startCpp, caller: callCpp,
	}
}

// cppCall is the file that is compiled in place of the solution's own.
const cppCall = `%s#include "judge_driver.hpp"
#include "judge_solution.cpp"
%sjudge_driver::Run<%s> judge_run{
  [](auto judge_tag) -> decltype(judge_driver::parameters(judge_tag, &%s)) { return {}; },
  [](auto&&... judge_values) -> decltype(auto) { return %s(static_cast<decltype(judge_values)>(judge_values)...); }};
`

func wrapCpp(s *solution) (*Wrapper, error) {
	f := s.function
	address, callee := f.Name, f.Name
	if s.owner != "" {
		// On the heap and zeroed, since its members may be large tables.
		address, callee = s.owner+"::"+f.Name, "(new "+s.owner+"())->"+f.Name
	}
	prelude := ""
	if s.owner != "" { // as on LeetCode
		prelude = "#include <bits/stdc++.h>\nusing namespace std;\n"
	} else if OpeningInclude(s.rules, s.home.Text) == EveryHeader { // Only the first include can be precompiled.
		prelude = "#include <bits/stdc++.h>\n"
	}
	spelled := typeNames{names: [...]string{"int", "long long", "double", "bool", "std::string"}, list: "std::vector<%s>"}
	types := []string{spelled.of(f.Result)}
	for _, p := range f.Params {
		types = append(types, spelled.of(p.Type))
	}
	caller := File{s.beside("judge_call.cpp"), fmt.Appendf(nil, cppCall, prelude, undefinitions(s), strings.Join(types, ", "), address, callee)}
	copied, runtime := File{s.beside("judge_solution.cpp"), s.home.Text}, s.driverFile("judge_runtime.cpp")
	return &Wrapper{
		Files: []File{s.driverFile("judge_driver.hpp"), runtime, caller, copied}, Copy: copied.Name, Original: s.home.Name,
		// Last, so that the other files' globals are made before the call.
		Compiled: slices.DeleteFunc(s.names(runtime.Name, caller.Name), func(name string) bool { return name == s.home.Name }),
	}, nil
}

// undefinitions end the solution's macros.
func undefinitions(s *solution) string {
	var lines strings.Builder
	for _, file := range append(slices.Clip(s.included), s.home) {
		tokens := s.rules.Tokens(file.Text)
		for i := range tokens {
			if name := at(tokens, i+2); startsWith(tokens[i:], "# define") && name.IsWord() && !name.Is(s.function.Name, s.owner) {
				lines.WriteString("#undef " + name.Text + "\n")
			}
		}
	}
	return lines.String()
}

func cppTypes() typeNames {
	return typeNames{names: [...]string{"int", "long long", "double", "bool", "string"}, list: "vector<%s>"}
}

func declareCpp(f *function.Signature) string {
	types := cppTypes()
	return fmt.Sprintf("%s %s(%s)", types.of(f.Result), f.Name, types.params(f, "%[2]s %[1]s"))
}

func startCpp(f *function.Signature) string {
	return fmt.Sprintf("#include <string>\n#include <vector>\n\nusing namespace std;\n\n%s {\n    %s answer = %s;\n    return answer;\n}\n",
		declareCpp(f), cppTypes().of(f.Result), zero(f.Result, "false", "{}"))
}

// EveryHeader is GCC's header that includes the whole standard library.
const EveryHeader = "bits/stdc++.h"

// Testlib is the header of most generators, validators and checkers.
const Testlib = "testlib.h"

// OpeningInclude returns the <header>, or "testlib.h", that a C++ source includes before
// it does anything else, or "". Whatever is in doubt counts as something else.
func OpeningInclude(rules scan.Rules, source []byte) string {
	rest := string(source)
	for t := range rules.All(rest) {
		if t.Kind != scan.Comment {
			rest = rest[t.Start:]
			break
		}
		// A backslash, or its trigraph, may move a comment's end. So may a lone CR.
		comment := strings.ReplaceAll(strings.TrimSuffix(t.Text, "\r"), "??/", `\`)
		if strings.HasPrefix(comment, "//") && strings.ContainsAny(comment, "\\\r") || strings.Contains(comment, `*\`) {
			return ""
		}
	}
	line, _, _ := strings.Cut(rest, "\n")
	line = strings.Replace(line, `"`+Testlib+`"`, "<"+Testlib+">", 1)
	directive, rest, _ := strings.Cut(line, "<")
	name, _, closed := strings.Cut(rest, ">")
	if closed && strings.NewReplacer(" ", "", "\t", "").Replace(directive) == "#include" {
		return name
	}
	return ""
}
