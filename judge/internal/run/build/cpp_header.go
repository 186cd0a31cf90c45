package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/base/store"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/lang/driver"
	"localjudge/judge/internal/run/sandbox"
)

// header says how to precompile bits/stdc++.h or testlib.h, which is much of the
// time that a typical C++ program takes to compile, for one compiler and its flags.
//
// The cache holds the list of files that went into it under key, and the result
// under a key that adds those files' state. An empty list records a failure.
type header struct {
	name, text string
	key        store.Key
	spec       sandbox.Spec
}

// headerFor returns nil unless a precompiled header stands for exactly what
// the step would read. So nothing may come before the include, not even a macro
// or a pragma, and no folder of the user's may shadow the library.
func (b *Builder) headerFor(src *sources, set *toolset, step lang.Command, spec sandbox.Spec) *header {
	if b.Fresh || src.probe != nil || !strings.Contains(set.version, "Free Software Foundation") {
		return nil
	}
	var openings []string
	for _, name := range src.compiled {
		openings = append(openings, driver.OpeningInclude(lang.Cpp().Scan, src.files[name].text))
	}
	// Where GCC cannot use the result, as for a second include, it reads the text.
	h := &header{name: driver.EveryHeader, text: "#include_next <" + driver.EveryHeader + ">\n"}
	if testlib := src.libraryFile(driver.Testlib); testlib != nil && len(src.files) == 2 {
		h.name, h.text = driver.Testlib, string(testlib.text)
	}
	flags := slices.DeleteFunc(slices.Clone(step[1:]), func(word string) bool {
		return slices.Contains([]string{"-o", "{exe}", "{source}", "{sources}"}, word)
	})
	searchesElsewhere := slices.ContainsFunc(flags, func(word string) bool {
		return !strings.HasPrefix(word, "-") || strings.HasPrefix(strings.ToLower(word), "-i") || strings.Contains(word, "{")
	}) || slices.ContainsFunc(spec.Env, func(entry string) bool {
		isOurs := entry == libraryPath && h.name == driver.Testlib
		return strings.HasPrefix(entry, "CPATH=") && !isOurs || strings.HasPrefix(entry, "CPLUS_INCLUDE_PATH=")
	})
	if searchesElsewhere || slices.Contains(openings, "") || !slices.Contains(openings, h.name) || h.name != driver.Testlib && slices.Contains(openings, driver.Testlib) {
		return nil
	}
	spec.Args = slices.Concat(step[:1], flags)
	spec.View = &sandbox.View{Readable: readableFor(set.tools), Hidden: spec.View.Hidden}
	h.key, h.spec = store.KeyOf("header", h.name, h.text, set.identity(), fmt.Sprintf("%q %q", spec.Args, spec.Env)), spec
	return h
}

func (h header) resultKey(inputs []byte) store.Key {
	return store.KeyOf(string(h.key), files.Fingerprint(strings.Split(string(inputs), "\n")...))
}

// withHeader gives spec the precompiled header, if that has been made.
func (b *Builder) withHeader(spec sandbox.Spec, h *header) (sandbox.Spec, bool) {
	if h == nil {
		return spec, false
	}
	inputs, _ := b.store.Value(h.key)
	dir, ok := b.store.Folder(h.resultKey(inputs))
	if !ok {
		return spec, false
	}
	view := *spec.View
	view.Readable = append(slices.Clip(view.Readable), dir)
	spec.View, spec.Args = &view, slices.Concat(spec.Args[:1], []string{"-I", dir}, spec.Args[1:])
	return spec, true
}

// wantHeader has Precompile make h, unless that has failed before.
func (b *Builder) wantHeader(h header) {
	if inputs, known := b.store.Value(h.key); known && len(inputs) == 0 {
		return
	}
	purpose := "precompiling " + h.name + ", once, so that C++ compiles several times faster from now on"
	b.want(h.key, shortcut{Shortcut{Purpose: purpose}, func(ctx context.Context) error { return b.precompile(ctx, h) }})
}

func (b *Builder) precompile(ctx context.Context, h header) error {
	dir, err := b.store.TempDir()
	if err != nil {
		return err
	}
	defer files.Wipe(dir) //nolint:errcheck // The store sweeps what is left.
	stub, listing := filepath.Join(dir, h.name), filepath.Join(dir, "inputs")
	if err := errors.Join(os.MkdirAll(filepath.Dir(stub), 0o700), os.WriteFile(stub, []byte(h.text), 0o600)); err != nil {
		return store.Unusable(err)
	}
	h.spec.View.Writable = dir
	h.spec.Args = append(h.spec.Args, "-w", "-c", "-x", "c++-header", "-MD", "-MF", listing, "-MT", "made",
		"-o", h.name+".gch", h.name)
	result, err := b.runStep(ctx, h.spec)
	if err != nil {
		return err
	}
	rule, err := os.ReadFile(listing)
	if err != nil || !result.Succeeded() {
		// A busy machine, or a full one, may do better the next time.
		if result.Exceeded == "" && !strings.Contains(result.Stderr, "No space left") && !strings.Contains(result.Stderr, "quota exceeded") {
			b.store.PutValue(h.key, nil)
		}
		return fmt.Errorf("the compiler %s", result.Describe(h.spec.Limits, compileOutput))
	}
	if err := os.Remove(listing); err != nil { // A source could include it.
		return store.Unusable(err)
	}
	var paths []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(string(rule), `\ `, "\x00")) {
		if filepath.IsAbs(word) {
			paths = append(paths, strings.ReplaceAll(word, "\x00", " "))
		}
	}
	inputs := []byte(strings.Join(paths, "\n"))
	if _, err := b.store.PutFolder(h.resultKey(inputs), dir); err != nil {
		return err
	}
	b.store.PutValue(h.key, inputs)
	return nil
}
