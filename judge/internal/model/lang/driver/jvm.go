package driver

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang/scan"
)

// javaImports are LeetCode's. A name that the solution declares or imports wins.
const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; "

func jvmFrames() []string {
	return []string{"at localjudge.", "at java.base/jdk.internal.reflect.", "at java.base/java.lang.reflect."}
}

// Java returns the driver for Java.
func Java(rules scan.Rules) *Driver {
	return &Driver{
		rules:      rules,
		find:       func(tokens []token, name string) (string, bool) { return findMember(tokens, name, endsType) },
		readsInput: reads("System . in", "FileDescriptor . in", "IO . readln"), isProgram: has("void main ("),
		wrap: func(s *solution) (*Wrapper, error) {
			return wrapJVM(s, "JudgeDriver.java", javaImports, strings.TrimSuffix(path.Base(s.home.Name), ".java")), nil
		},
		declare: declareJava, starter: startJava, caller: callJava, frames: jvmFrames(),
	}
}

// Kotlin returns the driver for Kotlin.
func Kotlin(rules scan.Rules) *Driver {
	return &Driver{
		rules: rules,
		find: func(tokens []token, name string) (string, bool) {
			return findMember(tokens, name, func(before token) bool { return before.Is("fun") })
		},
		readsInput: reads("System . `in`", "readLine (", "readln", "readlnOrNull"), isProgram: has("fun main ("),
		wrap: func(s *solution) (*Wrapper, error) {
			return wrapJVM(s, "JudgeDriver.kt", kotlinImports(s.tokens), kotlinFileClass(s.home.Name)), nil
		},
		declare: declareKotlin, starter: startKotlin, caller: callKotlin, frames: jvmFrames(),
	}
}

// wrapJVM takes fileClass as the home of a function that is in no class.
func wrapJVM(s *solution, driverName, imports, fileClass string) *Wrapper {
	class := s.owner
	if class == "" {
		class = fileClass
	}
	if name, _ := packageClause(s.tokens); name != "" {
		class = name + "." + class
	}
	start := func(mode string) Invocation {
		return Invocation{MainClass: "localjudge.JudgeDriver", Args: append([]string{mode, class, s.function.Name}, typeCodes(s.function)...)}
	}
	driver := s.driverFile(driverName)
	return &Wrapper{
		Files:    []File{driver, {s.home.Name, withImports(s, imports)}},
		Compiled: s.names(driver.Name), Check: start("check"), Run: start("run"),
	}
}

// withImports returns the function's file with further imports, and every line where it was.
func withImports(s *solution, imports string) []byte {
	name, end := packageClause(s.tokens)
	if name != "" && s.home.Text[end-1] != ';' {
		imports = "; " + imports
	}
	return splice(s.home.Text, end, end, imports)
}

// packageClause returns the file's package, and the offset at which imports
// can go without moving a line.
func packageClause(tokens []token) (name string, end int) {
	i := index(tokens, "package")
	if i < 0 {
		return "", at(tokens, max(0, index(tokens, "import"))).Start
	}
	for i++; i < len(tokens) && (name == "" || tokens[i].Is(".") || tokens[i-1].Is(".")); i++ {
		name, end = name+strings.Trim(tokens[i].Text, "`"), tokens[i].End()
	}
	if at(tokens, i).Is(";") {
		end = tokens[i].End()
	}
	return name, end
}

// kotlinImports names the classes one by one, since java.util.* would hide
// Kotlin's own ArrayDeque.
func kotlinImports(tokens []token) (imports string) {
	if contains(tokens, "import java . util . *") {
		return ""
	}
	for name := range strings.FieldsSeq("Arrays BitSet Collections Deque LinkedList PriorityQueue Queue Stack TreeMap TreeSet") {
		if contains(tokens, name) && !contains(tokens, ". "+name, "class "+name, "interface "+name, "typealias "+name, "object "+name) {
			imports += "import java.util." + name + "; "
		}
	}
	return imports
}

// kotlinFileClass is the class in which kotlinc puts a file's own functions.
func kotlinFileClass(file string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.TrimSuffix(path.Base(file), ".kt"))
	switch {
	case name == "" || '0' <= name[0] && name[0] <= '9':
		name = "_" + name
	case 'a' <= name[0] && name[0] <= 'z':
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	return name + "Kt"
}

func javaTypes() typeNames {
	return typeNames{names: [...]string{"int", "long", "double", "boolean", "String"}, list: "%s[]"}
}

func declareJava(f *function.Signature) string {
	types := javaTypes()
	return fmt.Sprintf("public %s %s(%s)", types.of(f.Result), f.Name, types.params(f, "%[2]s %[1]s"))
}

func startJava(f *function.Signature) string {
	return fmt.Sprintf("class Solution {\n    %s {\n        %s answer = %s;\n        return answer;\n    }\n}\n",
		declareJava(f), javaTypes().of(f.Result), zero(f.Result, "false", "{}"))
}

func kotlinTypes() typeNames {
	return typeNames{names: [...]string{"Int", "Long", "Double", "Boolean", "String"}, list: "Array<%s>", packed: "%sArray"}
}

func declareKotlin(f *function.Signature) string {
	types := kotlinTypes()
	return fmt.Sprintf("fun %s(%s): %s", f.Name, types.params(f, "%s: %s"), types.of(f.Result))
}

func startKotlin(f *function.Signature) string {
	result, empty := kotlinTypes().of(f.Result), "arrayOf()"
	if strings.HasSuffix(result, "Array") {
		empty = result + "(0)"
	}
	return fmt.Sprintf("class Solution {\n    %s {\n        var answer: %s = %s\n        return answer\n    }\n}\n",
		declareKotlin(f), result, zero(f.Result, "false", empty))
}
