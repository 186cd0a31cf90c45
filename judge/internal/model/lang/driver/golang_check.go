package driver

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
)

// checkGo compares a function's declared type with f. The driver could, by
// reflection, but only after running the solution's initialisers.
func checkGo(text []byte, file *ast.File, f *function.Signature) error {
	if !f.IsClass() {
		return checkGoFunction(text, file, f, f.Name, "")
	}
	err := checkGoFunction(text, file, f.Constructor(), "Constructor", "")
	for _, method := range f.Methods {
		err = cmp.Or(err, checkGoFunction(text, file, method, capitalized(method.Name), f.Name))
	}
	return err
}

// goFunction finds a function, or a method of the receiver's type.
func goFunction(file *ast.File, name, receiver string) *ast.FuncType {
	for _, declaration := range file.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok && d.Name.Name == name {
			receivers := fieldTypes(d.Recv)
			if len(receivers) == 0 && receiver == "" || len(receivers) == 1 && goNamedTypes(nil).isOneOf(pointee(receivers[0]), receiver) {
				return d.Type
			}
		}
	}
	return nil
}

func pointee(t ast.Expr) ast.Expr {
	if pointer, ok := t.(*ast.StarExpr); ok {
		return pointer.X
	}
	return t
}

func checkGoFunction(text []byte, file *ast.File, f *function.Signature, name, receiver string) error {
	declared := goFunction(file, name, receiver)
	named := goNamedTypes{}
	for _, declaration := range file.Decls {
		if d, ok := declaration.(*ast.GenDecl); ok {
			for _, spec := range d.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					named[spec.Name.Name] = spec.Type
				}
			}
		}
	}
	if declared == nil { // a variable, or in another file
		return nil
	}
	params, results := fieldTypes(declared.Params), fieldTypes(declared.Results)
	if (f.Returned().Kind == function.Void || len(results) == 1 && named.fits(results[0], f.Result, true)) &&
		slices.EqualFunc(params, f.Params, func(has ast.Expr, p function.Param) bool { return named.fits(has, p.Type, false) }) {
		return nil
	}
	return fmt.Errorf("it is %s", strings.Join(strings.Fields(string(text[declared.Pos()-file.FileStart:declared.End()-file.FileStart])), " "))
}

func fieldTypes(list *ast.FieldList) (all []ast.Expr) {
	if list != nil {
		for _, field := range list.List {
			all = append(all, slices.Repeat([]ast.Expr{field.Type}, max(1, len(field.Names)))...)
		}
	}
	return all
}

// goNamedTypes are the types that a file declares.
type goNamedTypes map[string]ast.Expr

// underlying gives up on names that go in a circle.
func (n goNamedTypes) underlying(t ast.Expr) ast.Expr {
	for range len(n) {
		if name, ok := t.(*ast.Ident); ok && n[name.Name] != nil {
			t = n[name.Name]
		}
	}
	return t
}

func (n goNamedTypes) isOneOf(t ast.Expr, names ...string) bool {
	name, ok := n.underlying(t).(*ast.Ident)
	return ok && slices.Contains(names, name.Name)
}

func (n goNamedTypes) fits(has ast.Expr, want function.Type, isResult bool) bool {
	if list, ok := n.underlying(has).(*ast.ArrayType); ok && (list.Len == nil || isResult) {
		if want.Kind == function.String {
			return !isResult && n.isOneOf(list.Elt, "byte", "rune")
		}
		return want.Kind == function.List && n.fits(list.Elt, *want.Elem, isResult)
	}
	switch kind := want.Kind; {
	case kind == function.TreeNode || kind == function.ListNode:
		return pointee(has) != has && goNamedTypes(nil).isOneOf(pointee(has), string(kind))
	case kind == function.String || kind == function.Char:
		return n.isOneOf(has, "string", "byte")
	case kind == function.Bool:
		return n.isOneOf(has, "bool")
	case kind == function.Int || isResult && kind != function.List:
		return n.isOneOf(has, "int", "int32", "int64", "float64")
	case kind == function.Long:
		return n.isOneOf(has, "int", "int64")
	}
	return want.Kind == function.Double && n.isOneOf(has, "float64")
}
