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
	readsInput := reads(append(cInput(), "cin > >", "( cin", "cin . get", "cin . getline", "cin . read", "cin . rdbuf", ": cin ,", ": cin )")...)
	return &Driver{
		rules: rules,
		find: func(tokens []token, name string) (string, bool) {
			owner, found := findMember(tokens, name, endsType)
			return strings.ReplaceAll(owner, "$", "::"), found
		},
		readsInput: readsInput, isProgram: has("main ("), wrap: wrapCpp, definitions: classDefinitions,
		declare: declareCpp, starter: startCpp, caller: callCpp,
	}
}

// cppCall is the file that is compiled in place of the solution's own.
const cppCall = `%s#include "judge_driver.hpp"
#include "judge_solution.cpp"
%sjudge_driver::Run judge_run{[] {
%s}};
`

const (
	cppTree = `struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int x = 0, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(x), left(left), right(right) {}
};
`
	cppChain = `struct ListNode {
    int val;
    ListNode* next;
    ListNode(int x = 0, ListNode* next = nullptr) : val(x), next(next) {}
};
`
)

func cppSupplied(s *solution) string {
	return s.supplied(map[string]string{"TreeNode": cppTree, "ListNode": cppChain})
}

// cppInvocation reads the arguments of f, passes them to callee and writes the
// result. address is that of the function, if it has one.
func cppInvocation(f *function.Signature, address, callee string) string {
	spelled := cppTypes()
	spelled.names[4], spelled.list = "std::string", "std::vector<%s>"
	types := []string{spelled.of(f.Result)}
	for _, p := range f.Params {
		types = append(types, spelled.of(p.Type))
	}
	inspect := "0"
	if address != "" {
		inspect = "[](auto judge_tag) -> decltype(judge_driver::parameters(judge_tag, &" + address + ")) { return {}; }"
	}
	call := "return " + callee + "(static_cast<decltype(judge_values)>(judge_values)...);"
	if f.InPlace != "" {
		call = callee + "(judge_values...); return judge_driver::nth<" + mode(f) + ">(judge_values...);"
	}
	return fmt.Sprintf("judge_driver::callAs<%s>(\n  %s,\n  [](auto&&... judge_values) -> decltype(auto) { %s });\n", strings.Join(types, ", "), inspect, call)
}

// cppCalls is the code that calls the solution.
func cppCalls(s *solution) string {
	f := s.function
	switch {
	case s.owner == "":
		return cppInvocation(f, f.Name, f.Name)
	case !f.IsClass(): // On the heap and zeroed, since its members may be large tables.
		return cppInvocation(f, s.owner+"::"+f.Name, "(new "+s.owner+"())->"+f.Name)
	}
	text := fmt.Sprintf("static %s* judge_object;\njudge_driver::eachCall([](const std::string& judge_name) {\nif (!judge_object) %s",
		s.owner, cppInvocation(f.Constructor(), "", "judge_object = new "+s.owner))
	for _, method := range f.Methods {
		text += fmt.Sprintf("else if (judge_name == %q) %s", method.Name, cppInvocation(method, s.owner+"::"+method.Name, "judge_object->"+method.Name))
	}
	return text + "});\n"
}

func wrapCpp(s *solution) (*Wrapper, error) {
	prelude := ""
	if s.owner != "" { // as on LeetCode
		prelude = "#include <bits/stdc++.h>\nusing namespace std;\n"
	} else if OpeningInclude(s.rules, s.home.Text) == EveryHeader { // Only the first include can be precompiled.
		prelude = "#include <bits/stdc++.h>\n"
	}
	caller := File{s.beside("judge_call.cpp"), fmt.Appendf(nil, cppCall, prelude+cppSupplied(s), undefinitions(s), cppCalls(s))}
	copied, runtime := File{s.beside("judge_solution.cpp"), s.home.Text}, File{s.beside("judge_runtime.cpp"), embedded("judge_runtime.c")}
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
	return typeNames{names: [...]string{"int", "long long", "double", "bool", "string", "char", "TreeNode*", "ListNode*", "void"}, list: "vector<%s>"}
}

func declareCpp(f *function.Signature) string {
	types := cppTypes()
	params := types.params(f, "%[2]s %[1]s")
	if f.InPlace != "" && f.Result.Kind == function.List {
		own := types.of(f.Result) + " " + unreserved(f.InPlace)
		params = strings.TrimSuffix(strings.Replace(params+",", own+",", strings.Replace(own, "> ", ">& ", 1)+",", 1), ",")
	}
	return fmt.Sprintf("%s %s(%s)", types.of(f.Returned()), f.Name, params)
}

func startCpp(f *function.Signature) string {
	text := starting(f, func(f *function.Signature) string {
		return declareCpp(f) + " {\n" + body(f, "    %s answer = %s;\n    return answer;\n", cppTypes().of(f.Result), zero(f.Result, "false", "{}", "nullptr")) + "}\n"
	})
	if f.IsClass() {
		text = fmt.Sprintf("class %s {\npublic:\n    %[1]s(%s) {\n    }\n%s};\n", f.Name, cppTypes().params(f, "%[2]s %[1]s"), indented(text))
	}
	return "#include <string>\n#include <vector>\n\nusing namespace std;\n\n" + text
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
