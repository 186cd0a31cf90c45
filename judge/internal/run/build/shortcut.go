package build

import (
	"context"
	"sync"

	"localjudge/judge/internal/base/store"
)

// shortcut takes seconds to make, once, and makes later builds quick.
type shortcut struct {
	// header is the name of a C++ header, if that is what it precompiles.
	header string
	make   func(context.Context) error
}

// wantedShortcuts are those that a build would have used.
type wantedShortcuts struct {
	mu        sync.Mutex
	shortcuts []shortcut
	// taken are the keys of those that have been wanted.
	taken map[store.Key]bool
}

func (b *Builder) want(key store.Key, s shortcut) {
	b.wanted.mu.Lock()
	defer b.wanted.mu.Unlock()
	if !b.wanted.taken[key] {
		b.wanted.taken[key] = true
		b.wanted.shortcuts = append(b.wanted.shortcuts, s)
	}
}

// Precompile makes the shortcuts that the builds so far lacked. It calls announce
// before each C++ header, since those take longest.
func (b *Builder) Precompile(ctx context.Context, announce func(header string)) error {
	b.wanted.mu.Lock()
	shortcuts := b.wanted.shortcuts
	b.wanted.shortcuts = nil
	b.wanted.mu.Unlock()
	for _, s := range shortcuts {
		if s.header != "" {
			announce(s.header)
		}
		if err := s.make(ctx); err != nil {
			return err
		}
	}
	return nil
}
