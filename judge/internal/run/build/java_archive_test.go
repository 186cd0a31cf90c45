package build_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"localjudge/judge/internal/run/build"
)

func TestSlowJavacStartsFromItsArchive(t *testing.T) {
	skipUnlessSlow(t)
	r := newRig(t, "java")
	r.build(nil, r.language.Sample)
	announced := 0
	if err := r.builder.Precompile(t.Context(), func(build.Shortcut) { announced++ }); err != nil {
		t.Fatal(err)
	}
	if announced == 0 {
		t.Skip("this JDK is too old for an archive")
	}
	// With this option the JVM says where its classes come from, in the compile error.
	r.language.Env = []string{"_JAVA_OPTIONS=-Xlog:class+load"}
	path := filepath.Join(t.TempDir(), "Main.java")
	if err := os.WriteFile(path, []byte("class Main {"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := r.builder.Build(t.Context(), build.Request{Path: path})
	rejected, _ := errors.AsType[*build.CompileError](err)
	if rejected == nil || !strings.Contains(rejected.Message, "shared objects file (top)") {
		t.Errorf("no class came from the archive: %.2000v", err)
	}
}
