package load

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"localjudge/judge/internal/base/spell"
	"localjudge/judge/internal/base/tomlfile"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/input"
	"localjudge/judge/internal/model/problem"
)

// readInput reads all that says what a valid case is.
func readInput(top *tomlfile.Table, p *problem.Problem) {
	p.Input = readDeclaration(top, "input", &p.DeclarationText, input.Parse)
	tomlfile.Parsed(top, "function", &p.Function, function.ParseSignature)
	switch {
	case p.Input != nil && p.Function != nil && (p.Function.IsClass() || p.Function.HasNodes()):
		top.Failf("input", "a class, TreeNode or ListNode has no layout as text; declare `constraints` instead")
	case top.Value("constraints") == nil:
		if p.Function != nil && p.Input != nil {
			checkParameters(top, p.Function, p.Input, "input")
		}
	case top.Value("input") != nil || top.Value("function") == nil:
		top.Failf("constraints", "this is for a `function` without `input`; for a program's text, declare `input` instead")
	default:
		p.Constraints = readDeclaration(top, "constraints", &p.DeclarationText, constraintsOf(p.Function))
		if p.Function != nil && p.Constraints != nil {
			checkParameters(top, p.Function, p.Constraints, "constraints")
		}
	}
	var validator string
	if top.String("validator", &validator) {
		p.Validator = programPath(top, "validator", p.Dir, validator)
	}
}

func constraintsOf(f *function.Signature) func(string) (*input.Declaration, error) {
	return func(text string) (*input.Declaration, error) { return problem.ParseConstraints(f, text) }
}

func readDeclaration(top *tomlfile.Table, key string, text *string, parse func(string) (*input.Declaration, error)) *input.Declaration {
	if !top.String(key, text) {
		return nil
	}
	declaration, err := parse(*text)
	if fault, ok := errors.AsType[*input.Error](err); ok {
		unplaced := input.Error{Variable: fault.Variable, Message: fault.Message}
		if fault.Column > 0 {
			top.FailAtf(key, fault.Line, "column %d: %v", fault.Column, &unplaced)
			return nil
		}
	}
	if err != nil {
		top.Failf(key, "%v", err)
	}
	return declaration
}

// checkParameters holds each parameter to the variable of its name.
func checkParameters(top *tomlfile.Table, signature *function.Signature, declaration *input.Declaration, key string) {
	types := map[string]input.Type{}
	var names []string
	for _, variable := range declaration.Variables() {
		types[variable.Name], names = variable.Type, append(names, variable.Name)
	}
	unused := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(signature.Params, func(param function.Param) bool { return param.Name == name })
	})
	for _, param := range signature.Params {
		declared, ok := types[param.Name]
		// A parameter may go unconstrained, but not through a slip of the pen.
		if !ok && key == "constraints" && spell.Nearest(param.Name, unused) == "" {
			continue
		}
		if !ok {
			top.Failf("function", "parameter %s is no variable of `%s`; %s", param.Name, key, spell.Hint(param.Name, names))
		} else if kind, depth := param.Type.Leaf(); kind == function.TreeNode && depth > 0 {
			top.Failf(key, "parameter %s is a list of trees, which cannot be constrained; remove its line", param.Name)
		} else if !problem.Fits(declared, param.Type) {
			top.Failf("function", "parameter %s is %s here, but %s in `%s`; make them agree", param.Name, param.Type, declared, key)
		}
	}
}

// programPath finds a program that the problem's folder holds.
func programPath(table *tomlfile.Table, key, dir, name string) string {
	path := filepath.Join(dir, name)
	if filepath.IsAbs(name) || name == "" {
		table.Failf(key, "%q must be a path from the problem's folder, such as \"gen.py\"", name)
	} else if _, err := os.Stat(path); err != nil {
		table.Failf(key, "%s does not exist; name a source file or an executable in the problem's folder", path)
	}
	return path
}
