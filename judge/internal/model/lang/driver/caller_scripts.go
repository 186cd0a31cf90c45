package driver

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

func brackets(_, _ declared, items string) string { return "[" + items + "]" }

// pythonPreimports are LeetCode's, the ones that win last.
const pythonPreimports = `# What LeetCode imports for a solution.
import bisect, collections, copy, datetime, functools, heapq, itertools, json, math
import operator, random, re, statistics, string, typing
from operator import *
from string import *
from math import *
from functools import *
from itertools import *
from bisect import *
from heapq import *
from typing import *
from collections import *
from builtins import *
`

func callPython(c *calling) (*Caller, error) {
	original := c.Original(c.home.Name)
	imports, globals, data := "import runpy\nimport sys\n", "", ""
	callee := "module[" + quote(c.Function.Name) + "]"
	if c.owner != "" {
		imports, globals = imports+pythonPreimports, ", globals()"
		callee = "module[" + quote(c.owner) + "]()." + c.Function.Name
	}
	var load func(int, declared) string
	if c.isLarge() {
		imports = "import json\n" + imports
		data = "lines = open(" + c.jsonFile() + ", encoding=\"utf-8\").readlines()\n"
		load = func(i int, _ declared) string { return fmt.Sprintf("json.loads(lines[%d])", i) }
	}
	python := notation{list: brackets, scalar: func(_ declared, value any, literal string) string {
		if _, isBool := value.(bool); isBool {
			return strings.ToUpper(literal[:1]) + literal[1:]
		}
		return literal
	}}
	text := fmt.Sprintf("%s\nsys.path.append(%s)\nmodule = runpy.run_path(%s%s)\n\n\ndef main():\n%s%s    print(%s(%s))\n\n\nmain()\n",
		imports, quote(path.Dir(original)), quote(original), globals, indented(data),
		c.assignments("    %[1]s = %[3]s\n", nil, python, load), callee, strings.Join(c.variables(), ", "))
	const main = "debug_main.py"
	return c.finish(&Caller{Files: []File{{main, []byte(text)}}, Command: "python3 " + c.word(main)})
}

func indented(line string) string {
	if line == "" {
		return ""
	}
	return "    " + line
}

// callJavaScript adds the call to a copy, since a solution exports nothing.
func callJavaScript(c *calling) (*Caller, error) {
	receiver, data := "", ""
	if c.owner != "" {
		receiver = "new " + c.owner + "()."
	}
	extension, fs := ".cjs", `require("fs")`
	if isESModule(c.solution) {
		extension, fs = ".mjs", `(await import("fs"))`
	}
	var load func(int, declared) string
	if c.isLarge() && !BeyondDouble(c.Args) {
		data = fmt.Sprintf("const lines = %s.readFileSync(%s, \"utf8\").split(\"\\n\");\n", fs, c.jsonFile())
		load = func(i int, _ declared) string { return fmt.Sprintf("JSON.parse(lines[%d])", i) }
	}
	javaScript := notation{list: brackets, scalar: func(_ declared, value any, literal string) string {
		if BeyondDouble(value) {
			return literal + "n"
		}
		return literal
	}}
	text := fmt.Sprintf("%s\n\n// The failing call.\n{\n%s%s    console.log(%s);\n}\n", withoutTestCalls(c.solution), indented(data),
		c.assignments("    const %[1]s = %[3]s;\n", nil, javaScript, load), c.invocation(receiver))
	main := File{c.beside("debug_main" + extension), []byte(text)}
	files := slices.DeleteFunc(c.withCopies(main, nil), func(file File) bool { return file.Name == c.home.Name && file.Text == nil })
	return c.finish(&Caller{Files: files, Copied: true, Command: "node " + c.word(main.Name)})
}
