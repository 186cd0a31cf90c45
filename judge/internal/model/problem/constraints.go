package problem

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/input"
)

// CallsVariable is the variable of a class's constraints that lists the calls of its methods.
const CallsVariable = "calls"

// depthsSuffix names the list that gives a tree its shape.
const depthsSuffix = "_depths"

var nodeWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|#.*|[\w)] +nodes +in\b|, *search +tree\b`)
})

// ParseConstraints reads those of a function, which may be nil.
//
// The declaration language knows no nodes. To it, a linked list is a list of ints,
// and a tree is two: its values from left to right, and their depths. So every rule
// on lists holds for nodes, any edit of the lists leaves a tree, and a search tree
// is one whose values increase.
func ParseConstraints(f *function.Signature, text string) (*input.Declaration, error) {
	if f == nil || !f.HasNodes() {
		return input.ParseConstraints(text)
	}
	text = nodeWords().ReplaceAllStringFunc(text, func(found string) string {
		switch found[0] {
		case '"', '#':
			return found
		case ',':
			return ", strictly increasing"
		}
		return strings.Replace(found, "nodes", "ints ", 1)
	})
	declaration, err := input.ParseConstraints(text)
	if err != nil {
		return nil, err
	}
	for _, param := range f.Params {
		if param.Type.Kind == function.TreeNode && declares(declaration, param.Name) {
			text += fmt.Sprintf("\n%[1]s%[2]s: len(%[1]s) ints in 0..len(%[1]s)", param.Name, depthsSuffix)
		}
	}
	return input.ParseConstraints(text)
}

func declares(declaration *input.Declaration, name string) bool {
	return slices.ContainsFunc(declaration.Variables(), func(v input.Variable) bool { return v.Name == name })
}

// ValuesOf is the reverse of ArgumentsOf. It checks the arguments against the declaration.
func (p *Problem) ValuesOf(args []any) (*input.Input, error) {
	values := map[string]any{}
	if p.Function.IsClass() {
		calls, rows := p.Function.Calls(args), []any{}
		for _, call := range calls[1:] {
			rows = append(rows, append([]any{call.Method.Name}, withoutNodes(call.Args).([]any)...))
		}
		args, values[CallsVariable] = calls[0].Args, rows
	}
	for i, param := range p.Function.Params {
		values[param.Name] = withoutNodes(args[i])
		if tree, isTree := args[i].(function.Tree); isTree {
			inOrder, depths := tree.InOrder()
			values[param.Name], values[param.Name+depthsSuffix] = withoutNodes(function.Chain(inOrder)), withoutNodes(function.Chain(depths))
		}
	}
	return p.Declaration().Assemble(values)
}

// withoutNodes makes lists of the nodes in value.
func withoutNodes(value any) any {
	items, isList := value.([]any)
	if !isList || !slices.ContainsFunc(items, func(item any) bool { _, isChain := item.(function.Chain); return isChain }) {
		return function.AsList(value)
	}
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = function.AsList(item)
	}
	return items
}

// argumentOf picks one of the function's arguments out of a declared input.
func argumentOf(in *input.Input, param function.Param) (any, error) {
	value, _ := in.Value(param.Name)
	if param.Type.Kind != function.TreeNode {
		return convert(value, param.Type)
	}
	values, err := chainOf(value)
	if err != nil {
		return nil, err
	}
	shape, _ := in.Value(param.Name + depthsSuffix)
	depths, err := chainOf(shape)
	return function.TreeInOrder(values, depths), err
}

func chainOf(value input.Value) (function.Chain, error) {
	chain := function.Chain{}
	for _, item := range value.Items() {
		if item.Int() != int64(int32(item.Int())) {
			return nil, fmt.Errorf("%d does not fit a node, whose value has 32 bits", item.Int())
		}
		chain = append(chain, item.Int())
	}
	return chain, nil
}

// callsOf makes a class's case of its constructor's arguments and its declared calls.
func callsOf(class *function.Signature, first []any, in *input.Input) ([]any, error) {
	names, lists := []any{class.Name}, []any{first}
	rows, _ := in.Value(CallsVariable)
	for _, row := range rows.Items() {
		columns := row.Items()
		if row.Kind() != input.List {
			columns = []input.Value{row}
		}
		method := class.Method(columns[0].Text())
		if method == nil || len(method.Params) != len(columns)-1 {
			return nil, fmt.Errorf("%s: %s has no method %.40q with %d parameters", CallsVariable, class.Name, columns[0].Text(), len(columns)-1)
		}
		args := make([]any, len(method.Params))
		for i, param := range method.Params {
			var err error
			if args[i], err = convert(columns[i+1], param.Type); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", CallsVariable, method.Name, err)
			}
		}
		names, lists = append(names, method.Name), append(lists, args)
	}
	return []any{names, lists}, nil
}
