package driver

import (
	"fmt"
	"strings"
)

const javaCaller = `%simport java.util.*;
%s
public class DebugMain {
%s    public static void main(String[] args) throws Throwable {
%s        Object result = %s;
        String text = Arrays.deepToString(new Object[] {result});
        System.out.println(text.substring(1, text.length() - 1));
    }
}
`

const javaReader = `    // It has a line for each value, and for each list's length.
    static Iterator<String> lines;

    static int length() { return Integer.parseInt(lines.next()); }

`

// javaCollection is the class to make for a declared list.
func javaCollection(t declared) string {
	switch name, _, _ := strings.Cut(string(t), "<"); name[strings.LastIndexByte(name, '.')+1:] {
	case "List", "Collection":
		return "ArrayList"
	case "Set":
		return "LinkedHashSet"
	case "Queue", "Deque":
		return "LinkedList"
	default:
		return name
	}
}

func javaList(t, inList declared, items string) string {
	switch isArray := func(t declared) bool { return strings.HasSuffix(string(t), "[]") }; {
	case !isArray(t):
		return "new " + javaCollection(t) + "<>(Arrays.asList(" + items + "))"
	case inList == "" || isArray(inList):
		return "{" + items + "}"
	}
	return "new " + string(t) + " {" + items + "}"
}

func jvmScalar(t declared, value any, literal string) string {
	if _, isInteger := value.(int64); isInteger && t.is("long") {
		return literal + "L"
	}
	return literal
}

// loadJava is the expression that reads a value from the lines.
func loadJava(t declared) string {
	elem := t.elem()
	stream := func(kind string) string {
		return kind + "Stream.generate(() -> " + loadJava(elem) + ").limit(length())"
	}
	switch {
	case t.is("string"):
		return "lines.next()"
	case t.isChar():
		return "lines.next().charAt(0)"
	case t.is("int", "integer"):
		return "Integer.parseInt(lines.next())"
	case elem == "":
		name := strings.ToUpper(string(t[:1])) + string(t[1:])
		return name + ".parse" + name + "(lines.next())"
	case !strings.HasSuffix(string(t), "[]"):
		return stream("") + ".collect(Collectors.toCollection(" + javaCollection(t) + "::new))"
	case elem == "int" || elem == "long" || elem == "double":
		return stream(strings.ToUpper(string(elem[:1]))+string(elem[1:])) + ".toArray()"
	case elem == "char":
		return "Stream.generate(lines::next).limit(length()).collect(Collectors.joining()).toCharArray()"
	case elem == "boolean":
		return "booleans()"
	}
	return stream("") + ".toArray(" + string(t) + "::new)"
}

const javaBooleans = `    static boolean[] booleans() {
        boolean[] items = new boolean[length()];
        for (int i = 0; i < items.length; i++) items[i] = lines.next().equals("true");
        return items;
    }

`

func callJava(c *calling) (*Caller, error) {
	types, err := c.declaredTypes(endsType)
	if err != nil {
		return nil, err
	}
	var load func(int, declared) string
	imports, reader, body := "", "", ""
	if c.isLarge() {
		file, err := c.linesFile(types)
		if err != nil {
			return nil, err
		}
		imports, reader = "import java.nio.file.*;\nimport java.util.stream.*;\n", javaReader
		body = "        lines = Files.readAllLines(Paths.get(" + file + ")).iterator();\n"
		load = func(_ int, t declared) string { return loadJava(t) }
	}
	body += c.assignments("        %[2]s %[1]s = %[3]s;\n", types, notation{javaList, jvmScalar}, load)
	if strings.Contains(body, "booleans()") {
		reader += javaBooleans
	}
	// An inner class, as editors' plugins save Solution, needs the classes around it made first.
	receiver := "new " + strings.ReplaceAll(c.owner, "$", "().new ") + "()."
	if classes := strings.Split(c.owner, "$"); contains(c.tokens, "static class "+classes[len(classes)-1]) {
		receiver = "new " + strings.Join(classes, ".") + "()."
	}
	clause, class := "", "DebugMain"
	if name, _ := packageClause(c.tokens); name != "" {
		clause, class = "package "+name+";\n\n", name+"."+class
	}
	main := File{c.beside("DebugMain.java"), fmt.Appendf(nil, javaCaller, clause, imports, reader, body, c.invocation(receiver))}
	command := fmt.Sprintf("javac -g -encoding UTF-8 -d %s %s && java -cp %[1]s %[3]s", c.word("."), c.words(main.Name), class)
	return c.finish(&Caller{Files: c.withCopies(main, withImports(c.solution, javaImports)), Copied: true, Command: command})
}

const kotlinCaller = `%sfun main() {
%s    val result = %s
    println(arrayOf<Any?>(result).contentDeepToString().removeSurrounding("[", "]"))
}
`

func kotlinList(t, _ declared, items string) string {
	name, _, _ := strings.Cut(string(t), "<")
	return strings.ToLower(name[:1]) + name[1:] + "Of(" + items + ")"
}

// loadKotlin is the expression that reads a value from the lines.
func loadKotlin(t declared) string {
	switch name, _, _ := strings.Cut(string(t), "<"); {
	case t.is("string"):
		return "lines.next()"
	case t.isChar():
		return "lines.next()[0]"
	case t.elem() == "":
		return "lines.next().to" + name + "()"
	case name == "ArrayList":
		return "ArrayList(" + loadKotlin("List<"+t.elem()+">") + ")"
	default:
		return name + "(lines.next().toInt()) { " + loadKotlin(t.elem()) + " }"
	}
}

func callKotlin(c *calling) (*Caller, error) {
	types, err := c.declaredTypes(func(before token) bool { return before.Is("fun") })
	if err != nil {
		return nil, err
	}
	var load func(int, declared) string
	body := ""
	if c.isLarge() {
		file, err := c.linesFile(types)
		if err != nil {
			return nil, err
		}
		body = "    // It has a line for each value, and for each list's length.\n" +
			"    val lines = java.io.File(" + strings.ReplaceAll(file, "$", `\$`) + ").readLines().iterator()\n"
		load = func(_ int, t declared) string { return loadKotlin(t) }
	}
	kotlin := notation{kotlinList, func(t declared, value any, literal string) string {
		return jvmScalar(t, value, strings.ReplaceAll(literal, "$", `\$`))
	}}
	body += c.assignments("    val %[1]s: %[2]s = %[3]s\n", types, kotlin, load)
	receiver := ""
	if classes := strings.Split(c.owner, "$"); contains(c.tokens, "object "+classes[len(classes)-1]) || strings.HasSuffix(c.owner, "$Companion") {
		receiver = strings.Join(classes, ".") + "."
	} else if c.owner != "" {
		receiver = strings.Join(classes, ".") + "()."
	}
	clause, class := "", "DebugMainKt"
	if name, _ := packageClause(c.tokens); name != "" {
		clause, class = "package "+name+"\n\n", name+"."+class
	}
	main := File{c.beside("DebugMain.kt"), fmt.Appendf(nil, kotlinCaller, clause, body, c.invocation(receiver))}
	command := fmt.Sprintf("kotlinc -include-runtime -d %s %s && java -cp %[1]s %[3]s", c.word("main.jar"), c.words(main.Name), class)
	return c.finish(&Caller{Files: c.withCopies(main, withImports(c.solution, kotlinImports(c.tokens))), Copied: true, Command: command})
}
