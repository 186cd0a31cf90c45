//go:build !linux

package job

import (
	"io"
	"os"
)

// sealInput copies the input into a file without a name, opened read-only.
func sealInput(input io.Reader, scratch Scratch) (*os.File, error) {
	file, err := scratchFile(scratch)
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := fill(file, input); err != nil {
		return nil, err
	}
	return os.Open(file.Name())
}

// namelessFile is an empty file that vanishes once it is closed.
func namelessFile(scratch Scratch) (*os.File, error) {
	file, err := scratchFile(scratch)
	if err == nil {
		os.Remove(file.Name())
	}
	return file, err
}

func scratchFile(scratch Scratch) (*os.File, error) {
	dir, err := scratch()
	if err != nil {
		return nil, err
	}
	return os.CreateTemp(dir, "input")
}
