package problem

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/input"
)

// MaxFileSize is the largest input or answer, in bytes, that is parsed or made.
const MaxFileSize = 1 << 30

// CheckFileSize refuses a case's file that is too large to parse, unread.
func CheckFileSize(path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxFileSize {
		return fault.Userf("%s is larger than %s, the limit for a file that is parsed; make the case smaller", path, units.Size(MaxFileSize))
	}
	return nil
}

// HasJSONCases reports whether cases hold JSON values and not a program's text.
func (p *Problem) HasJSONCases() bool { return p.Function != nil && p.Input == nil }

// Arguments reads a case's input as the arguments of the problem's function.
func (p *Problem) Arguments(r io.Reader) ([]any, error) {
	if p.HasJSONCases() {
		text, err := io.ReadAll(io.LimitReader(r, MaxFileSize))
		if err != nil {
			return nil, err
		}
		return p.Function.ParseArguments(text)
	}
	in, err := p.Input.ReadTolerant(r)
	if err != nil {
		return nil, err
	}
	return p.ArgumentsOf(in)
}

// ArgumentsOf picks the function's arguments out of a declared input. The
// loader has checked that they are there, with fitting types.
func (p *Problem) ArgumentsOf(in *input.Input) (args []any, err error) {
	args = make([]any, len(p.Function.Params))
	for i, param := range p.Function.Params {
		if args[i], err = argumentOf(in, param); err != nil {
			return nil, fmt.Errorf("%s: %w", param.Name, err)
		}
	}
	if p.Function.IsClass() {
		return callsOf(p.Function, args, in)
	}
	return args, nil
}

func convert(value input.Value, t function.Type) (converted any, err error) {
	switch t.Kind {
	case function.List:
		items := make([]any, len(value.Items()))
		for i, item := range value.Items() {
			if items[i], err = convert(item, *t.Elem); err != nil {
				return nil, err
			}
		}
		return items, nil
	case function.String:
		return value.Text(), nil
	case function.Char:
		if !function.IsChar(value.Text()) {
			return nil, fmt.Errorf("%.30q is not one ASCII character; declare a string", value.Text())
		}
		return value.Text(), nil
	case function.ListNode:
		return chainOf(value)
	case function.TreeNode:
		return nil, errors.New("only a parameter that is one tree can be generated")
	case function.Double:
		return strconv.ParseFloat(value.Text(), 64)
	case function.Bool:
		truth, err := strconv.ParseBool(value.Text())
		if err != nil {
			return nil, fmt.Errorf("%.30q is no bool; declare it as 0..1 or \"true\" | \"false\"", value.Text())
		}
		return truth, nil
	}
	if t.Kind == function.Int && value.Int() != int64(int32(value.Int())) {
		return nil, fmt.Errorf("%d does not fit an int, which has 32 bits; declare a long", value.Int())
	}
	return value.Int(), nil
}

// Fits reports whether a variable of a declared input can be passed as t.
func Fits(declared input.Type, t function.Type) bool {
	switch t.Kind {
	case function.List:
		return declared.Kind == input.List && Fits(*declared.Elem, *t.Elem)
	case function.TreeNode, function.ListNode:
		return declared.Kind == input.List && declared.Elem.Kind == input.Int
	case function.Int, function.Long:
		return declared.Kind == input.Int
	case function.Double:
		return declared.Kind == input.Int || declared.Kind == input.Decimal || declared.Kind == input.Mixed
	default:
		return declared.Kind != input.List
	}
}

// AnswerText writes a function's result as a case's answer.
func (p *Problem) AnswerText(result any) []byte {
	if p.HasJSONCases() {
		return function.Lines(result)
	}
	return function.Text(result)
}

// InputText writes declared values as a case's input.
func (p *Problem) InputText(in *input.Input) ([]byte, error) {
	if p.Function == nil {
		return in.Bytes(), nil
	}
	args, err := p.ArgumentsOf(in)
	if !p.HasJSONCases() {
		return in.Bytes(), err
	}
	return function.Lines(args...), err
}
