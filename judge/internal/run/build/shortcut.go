package build

import (
	"context"
	"sync"

	"localjudge/judge/internal/base/store"
)

// Shortcut is made once, and makes later builds quick.
type Shortcut struct {
	// Purpose says what is being done, and why.
	Purpose string
	// Brief says that it takes only a second or two.
	Brief bool
}

type shortcut struct {
	Shortcut
	make func(context.Context) error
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

// Precompile makes the shortcuts that the builds so far lacked. It calls announce before each.
func (b *Builder) Precompile(ctx context.Context, announce func(Shortcut)) error {
	b.wanted.mu.Lock()
	shortcuts := b.wanted.shortcuts
	b.wanted.shortcuts = nil
	b.wanted.mu.Unlock()
	for _, s := range shortcuts {
		announce(s.Shortcut)
		if err := s.make(ctx); err != nil {
			return err
		}
	}
	return nil
}
