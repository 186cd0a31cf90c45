package build

import (
	"path/filepath"

	"localjudge/judge/internal/model/lang/driver"
)

// Caller writes a program, to lie in folder, that calls the solution's function with
// the arguments that args returns. It returns nil for a whole program.
func (b *Builder) Caller(request Request, folder string, args func() ([]any, error)) (*driver.Caller, error) {
	if len(request.Command) > 0 {
		return nil, nil
	}
	src, _, err := b.identify(request)
	if err != nil {
		return nil, err
	}
	assumed, err := assume(request, src)
	if err != nil || assumed.Style != driver.Function {
		return nil, err
	}
	absolute := func(path string) string {
		path, _ = filepath.Abs(path) // The sources have just been read from the current folder.
		return path
	}
	call := driver.Call{
		Function: request.Function, Folder: folder, Absolute: absolute(folder),
		Original: func(name string) string { return absolute(src.files[name].shown) },
	}
	if call.Args, err = args(); err != nil {
		return nil, err
	}
	compiled, included := src.forDriver()
	return src.language.Syntax.Driver.Caller(call, compiled, included)
}
