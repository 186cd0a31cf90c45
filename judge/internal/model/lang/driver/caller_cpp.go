package driver

import (
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/base/plain"
)

const cppCaller = `%s#define main solution_main
#include %s
#undef main
%s#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace debug_main {
template <class T> void print(const T& value) { std::cout << std::boolalpha << value; }
template <class T> void print(const std::vector<T>& items) {
    std::cout << '[';
    for (std::size_t i = 0; i < items.size(); i++) std::cout << (i ? ", " : ""), debug_main::print(T(items[i]));
    std::cout << ']';
}
%s}

int main() {
%s    debug_main::print(%s);
    std::cout << '\n';
}
`

const cppReader = `
// It has a line for each value, and for each list's length.
std::ifstream file(%s);
template <class T> T read() {
    std::string line;
    std::getline(file, line);
    if constexpr (std::is_same_v<T, std::string>) return line;
    else if constexpr (std::is_same_v<T, char>) return line[0];
    else if constexpr (std::is_same_v<T, bool>) return line == "true";
    else if constexpr (std::is_arithmetic_v<T>) return std::is_integral_v<T> ? T(std::stoll(line)) : T(std::stod(line));
    else {
        T items(std::stoll(line));
        for (auto&& item : items) item = debug_main::read<typename T::value_type>();
        return items;
    }
}
`

func callCpp(c *calling) (*Caller, error) {
	types, err := c.declaredTypes(endsType)
	if err != nil {
		return nil, err
	}
	prelude, receiver, reader := "#include <string>\n#include <vector>\n", "", ""
	if c.owner != "" {
		prelude, receiver = "#include <bits/stdc++.h>\nusing namespace std;\n", "(new "+c.owner+"())->"
	}
	// The solution's macros end after it, so the types that may use them get names first.
	afterwards := undefinitions(c.solution)
	spelled := func(i int) string { return string(types[i]) }
	format := "    %[2]s %[1]s = %[3]s;\n"
	if afterwards != "" {
		spelled = func(i int) string { return c.variables()[i] + "_type" }
		format = "    %[1]s_type %[1]s = %[3]s;\n"
		for i, t := range slices.Backward(types) {
			afterwards = fmt.Sprintf("using %s = %s;\n", spelled(i), t) + afterwards
		}
	}
	var load func(int, declared) string
	if c.isLarge() {
		file, err := c.linesFile(types)
		if err != nil {
			return nil, err
		}
		reader = fmt.Sprintf(cppReader, file)
		load = func(i int, _ declared) string { return "debug_main::read<" + spelled(i) + ">()" }
	}
	cpp := notation{list: func(_, _ declared, items string) string { return "{" + items + "}" }}
	const main = "debug_main.cpp"
	text := fmt.Sprintf(cppCaller, prelude, `"`+c.Original(c.home.Name)+`"`, afterwards, reader, c.assignments(format, types, cpp, load), c.invocation(receiver))
	sources := []string{c.word(main)}
	for _, file := range c.compiled {
		if file.Name != c.home.Name {
			sources = append(sources, plain.ShellWord(c.Original(file.Name)))
		}
	}
	command := fmt.Sprintf("g++ -g -std=gnu++17 -o %s %s && %[1]s", c.word("debug_main"), strings.Join(sources, " "))
	return c.finish(&Caller{Files: []File{{main, []byte(text)}}, Command: command})
}
