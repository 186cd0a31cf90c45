package report

import (
	"io"
	"os"
	"sync"
)

// output is standard output. It keeps the first error for the end of the command,
// so that no writer has to look for one, and writes nothing after it.
type output struct {
	to  io.Writer
	mu  sync.Mutex
	err error
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil && len(text) > 0 {
		_, o.err = o.to.Write(text)
	}
	return len(text), nil
}

// Stdout is for text of the judge's own, such as help.
func (c *Console) Stdout() io.Writer { return c.stdout }

// IsTerminal reports whether results go to one.
func (c *Console) IsTerminal() bool { return c.out.live }

// Err returns the first error in writing to standard output.
func (c *Console) Err() error {
	c.stdout.mu.Lock()
	defer c.stdout.mu.Unlock()
	return c.stdout.err
}

// StreamAt returns the console's own stream if that is the file at path, and
// otherwise nil. Each write to it must be of whole lines.
func (c *Console) StreamAt(path string) io.Writer {
	info, err := os.Stat(path)
	for _, s := range []stream{c.out, c.err} {
		if err == nil && os.SameFile(info, s.file) {
			return s.Writer
		}
	}
	return nil
}
