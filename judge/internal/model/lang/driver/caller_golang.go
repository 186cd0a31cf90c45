package driver

import (
	"fmt"
	"strings"
)

const goCaller = `package main

import %s

func main() {
%s}
%s`

const goNodes = `
func makeNODE(text string) *NODE {
	var values []*int
	json.Unmarshal([]byte("["+text+"]"), &values)
	nodes := make([]*NODE, 2*len(values)+1)
	for i, value := range values {
		if value != nil {
			nodes[i] = &NODE{Val: *value}
		}
	}
	rest := nodes[1:]
	for _, node := range nodes {
		if node != nil {
			node.LINK, rest = rest[0], rest[1:]
		}
	}
	return nodes[0]
}

func showNODE(root *NODE) string {
	values, end := []*int{}, 0
	for nodes := []*NODE{root}; len(nodes) > 0 && end < 10000; nodes = nodes[1:] {
		values = append(values, nil)
		if node := nodes[0]; node != nil {
			end = len(values)
			values[end-1] = &node.Val
			nodes = append(nodes, node.LINK)
		}
	}
	text, _ := json.Marshal(values[:end])
	return string(text)
}
`

// goParameters reads the types of the function's parameters, or else spells the signature's.
func goParameters(c *calling, definitions []Definition) []declared {
	spelled, err := c.declaredTypes(definitions)
	if err != nil {
		for _, p := range c.Function.Params {
			spelled = append(spelled, declared(goTypes().of(p.Type)))
		}
	}
	return spelled
}

func callGo(c *calling) (*Caller, error) {
	definitions := goDefinitions(c.home.Text, c.tokens)
	d := dialect{
		notation: notation{list: func(t, inList declared, items string) string {
			if inList != "" {
				t = ""
			}
			return string(t) + "{" + items + "}"
		}},
		assign: "\tvar %[1]s %[2]s = %[3]s\n", types: func(c *calling) ([]declared, error) { return goParameters(c, definitions), nil },
		callee: c.Function.Name, method: capitalized, do: "\t%s\n", construct: "\tinstance := %s\n\t_ = instance\n", print: "\tfmt.Println(%s)\n",
		printEach: "\tfor _, item := range %s {\n\t\tfmt.Println(%s(item))\n\t}\n",
	}
	imports, start := `"fmt"`, ""
	if c.Function.IsClass() {
		d.callee, start = "Constructor", "\tfmt.Print()\n" // No call may have a result.
	}
	if c.Function.HasNodes() {
		imports = "(\n\t\"encoding/json\"\n\t\"fmt\"\n)"
	}
	// JSON has no way to write a byte as a character.
	if spelled := fmt.Sprint(goParameters(c, definitions)); c.isLarge() && !strings.Contains(spelled, "byte") && !strings.Contains(spelled, "rune") {
		imports = "(\n\t\"encoding/json\"\n\t\"fmt\"\n\t\"os\"\n)"
		start = "\tfile, _ := os.Open(" + c.jsonFile() + ")\n\tdecoder := json.NewDecoder(file)\n"
		d.assign, d.load = "\tvar %[1]s %[2]s\n\tdecoder.Decode(&%[1]s)%[3]s\n", func(int, declared) string { return "" }
	}
	steps, err := c.steps(d)
	if err != nil {
		return nil, err
	}
	main := File{c.beside("debug_main.go"), fmt.Appendf(nil, goCaller, imports, start+steps, goSupplied(c.solution)+c.nodeHelpers(goNodes, capitalized))}
	files := []File{main}
	for _, file := range c.compiled {
		// Without the directive, a debugger finds the copy's lines.
		joined := strings.Replace(string(joinMain(c.rules, file.Text)), "/*line :1:1*/", "", 1)
		files = append(files, File{file.Name, []byte(joined)})
	}
	return c.finish(&Caller{Files: files, Copied: true, Command: "go run " + c.words(main.Name)})
}
