package driver

import (
	"fmt"
	"strings"

	"localjudge/judge/internal/model/function"
)

// dialect is how a Caller's language writes statements. Its strings are formats.
type dialect struct {
	notation
	// assign is for assignments, and load, if set, replaces the literals.
	assign string
	load   func(i int, t declared) string
	// types, if set, returns those that the solution declares for a call's parameters.
	types func(c *calling) ([]declared, error)
	// callee is the function, or for a class its constructor.
	callee string
	// These take an expression. construct keeps it as instance. printEach takes a
	// list, and then the function that makes each of its items printable.
	do, print, construct, printEach string
	// method, if set, spells a method's name.
	method func(name string) string
}

// steps writes the statements that make the call, or a class's calls, and print each result.
func (c *calling) steps(d dialect) (string, error) {
	if !c.Function.IsClass() {
		return c.step(d, d.callee, d.do)
	}
	var text strings.Builder
	for i, call := range c.Function.Calls(c.Args) {
		one := &calling{solution: c.solution, Call: Call{Function: call.Method, Args: call.Args}, suffix: fmt.Sprint("_", i+1)}
		callee, do := "instance."+call.Method.Name, d.do
		if i == 0 {
			callee, do = d.callee, d.construct
		} else if d.method != nil {
			callee = "instance." + d.method(call.Method.Name)
		}
		lines, err := one.step(d, callee, do)
		if err != nil {
			return "", err
		}
		text.WriteString(lines)
	}
	return text.String(), nil
}

func (c *calling) step(d dialect, callee, do string) (text string, err error) {
	var types []declared
	if d.types != nil {
		if types, err = d.types(c); err != nil {
			return "", err
		}
	}
	f := c.Function
	text = c.assignments(d.assign, types, d.notation, d.load)
	result := callee + "(" + strings.Join(c.variables(), ", ") + ")"
	if f.Returned().Kind == function.Void {
		text += fmt.Sprintf(do, result)
	}
	for i, param := range f.Params {
		if param.Name == f.InPlace {
			result = c.variables()[i]
		}
	}
	switch kind, depth := f.Result.Leaf(); {
	case kind == function.Void:
		return text, nil
	case !isNode(kind) || depth > 1:
		return text + fmt.Sprintf(d.print, result), nil
	case depth == 1:
		return text + fmt.Sprintf(d.printEach, result, "show"+kind), nil
	default:
		return text + fmt.Sprintf(d.print, "show"+string(kind)+"("+result+")"), nil
	}
}

func isNode(kind function.Kind) bool { return kind == function.TreeNode || kind == function.ListNode }

// nodeLiteral is a call of one of the nodeHelpers, or "" for any other value.
func nodeLiteral(value any) string {
	kind := function.ListNode
	switch value.(type) {
	case function.Tree:
		kind = function.TreeNode
	case function.Chain:
	default:
		return ""
	}
	return fmt.Sprintf("make%s(%q)", kind, strings.Trim(string(function.Lines(value)), "[]\n"))
}

// nodeHelpers fills in a template for each kind of node that the function has. It defines
// makeNODE, which reads "1,null,2", and showNODE, which writes that, up to a limit in case of a
// cycle. A line with LINK comes once for each link: a list is a tree with one link.
func (c *calling) nodeHelpers(template string, field func(string) string) string {
	var text strings.Builder
	definesClass := strings.Contains(template, "class NODE") // Then any use of the name needs it.
	for kind, links := range []string{"left right", "next"} {
		name := []function.Kind{function.TreeNode, function.ListNode}[kind]
		if !c.Function.Has(name) && (!definesClass || !c.lacks(string(name))) {
			continue
		}
		for line := range strings.Lines(strings.ReplaceAll(template, "NODE", string(name))) {
			for link := range strings.FieldsSeq(links) {
				if field != nil {
					link = field(link)
				}
				text.WriteString(strings.ReplaceAll(line, "LINK", link))
				if !strings.Contains(line, "LINK") {
					break
				}
			}
		}
	}
	return text.String()
}
