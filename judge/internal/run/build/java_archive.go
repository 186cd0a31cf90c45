package build

import (
	"context"
	_ "embed" // for the support file
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/base/store"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/run/sandbox"
)

//go:embed _support/Typical.java
var typicalJava []byte

const archiveName = "javac.jsa"

// usesOwnJavac reports whether src is compiled by the built-in command.
func usesOwnJavac(src *sources) bool {
	return src.language.Syntax.Build == lang.BuildJava && !src.language.Customised
}

// archiveOptions make the JVM of javac map the compiler's classes from an archive,
// where loading them is much of a small build. They add the archive to view. If
// there is none yet, it is wanted.
//
// The cache holds a value under the archive's key if it could not be made.
func (b *Builder) archiveOptions(src *sources, set *toolset, view *sandbox.View) []string {
	const firstVersion = 13
	var version int
	_, _ = fmt.Sscanf(set.version, "javac %d", &version) // An unknown one stays 0.
	if !usesOwnJavac(src) || b.Fresh || version < firstVersion || strings.ContainsRune(b.store.Dir(), os.PathListSeparator) {
		return nil
	}
	key := store.KeyOf("javac archive", set.identity())
	if dir, ok := b.store.Folder(key); ok {
		view.Readable = append(view.Readable, dir)
		// A JVM that cannot use the archive goes without, and must not say so.
		return []string{"-J-XX:SharedArchiveFile=" + filepath.Join(dir, archiveName), "-J-Xlog:disable"}
	}
	if _, failed := b.store.Value(key); !failed {
		archiving := Shortcut{Purpose: "archiving javac's classes, once, so that Java compiles faster", Brief: true}
		b.want(key, shortcut{archiving, func(ctx context.Context) error { return b.makeArchive(ctx, src.language, set, key) }})
	}
	return nil
}

func (b *Builder) makeArchive(ctx context.Context, language *lang.Language, set *toolset, key store.Key) error {
	dir, err := b.store.TempDir()
	if err != nil {
		return err
	}
	defer files.Wipe(dir) //nolint:errcheck // The store sweeps what is left.
	const name = "Typical.java"
	src := &sources{language: language, compiled: []string{name}, files: map[string]*sourceFile{name: {text: typicalJava}}}
	if err := src.lay(dir); err != nil {
		return err
	}
	spec := b.compilerSpec(src, set, dir)
	spec.Args = slices.Insert(set.resolve(language.Compile[0]).Expand(src.placeholders(dir, "")), 1, "-J-XX:ArchiveClassesAtExit="+archiveName)
	result, err := b.runStep(ctx, spec)
	switch {
	case err != nil || result.Exceeded != "":
	case result.Succeeded() && files.IsFile(filepath.Join(dir, archiveName)):
		_, err = b.store.PutFolder(key, dir)
	default: // Some JDKs come without the base archive that this one adds to.
		b.store.PutValue(key, nil)
	}
	return err
}
