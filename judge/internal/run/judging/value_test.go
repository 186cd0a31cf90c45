package judging

import (
	"reflect"
	"strings"
	"testing"

	"localjudge/judge/internal/model/compare"
	"localjudge/judge/internal/model/function"
)

func parsed(t *testing.T, typeName, text string) (function.Type, any) {
	t.Helper()
	f, err := function.ParseSignature("f() -> " + typeName)
	if err != nil {
		t.Fatal(err)
	}
	value, err := function.ParseValue(f.Result, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f.Result, value
}

func TestDiffer(t *testing.T) {
	long := strings.Repeat("가", 50)
	for _, c := range []struct {
		kind                            compare.Kind
		typeName, expected, actual, why string
	}{
		{compare.Float, "long", "1000000000000000001", "1000000000000000000", "differs"},
		{compare.Float, "double", "1e9", "1000000000.5", ""},
		{compare.Float, "double[]", "[0, 0.1]", "[-0.0, 0.11]", "at [1]: 0.11, expected 0.1"},
		{compare.Lines, "int[][]", "[[1,2],[3]]", "[[1],[2,3]]", "at [0][1]: 1 item, expected 2"},
		{compare.Lines, "string", `"a"`, `"a "`, "differs"},
		{compare.Lines, "string", `"` + long + `ab"`, `"` + long + `ac"`, `at [51]: "c", expected "b"`},
		{compare.Unordered, "bool[]", "[true,false]", "[false,true]", ""},
		{compare.Unordered, "int[]", "[1,2]", "[2,1,1]", "1 is one too many"},
		{compare.Unordered, "int[]", "[1,2]", "[1]", "2 is missing"},
		{compare.Unordered, "int[][]", "[[1,2]]", "[[2,1]]", "[1, 2] is missing"},
	} {
		_, expected := parsed(t, c.typeName, c.expected)
		_, actual := parsed(t, c.typeName, c.actual)
		where, differs := differ(compare.Spec{Kind: c.kind, Tolerance: 1e-6}, expected, actual)
		if differs != (c.why != "") || !strings.Contains("differs "+where, c.why) {
			t.Errorf("%+v: got %t, %q", c, differs, where)
		}
	}
}

func TestParseTextUndoesText(t *testing.T) {
	for typeName, text := range map[string]string{
		"bool": "true", "string": `"a b"`, "int[]": "[]", "double[]": "[0.5,2]", "string[]": `["a b","","c"]`, "long[][]": "[[1,2],[],[3]]",
	} {
		kind, want := parsed(t, typeName, text)
		if got, err := parseText(kind, string(function.Text(want))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s read back as %v, %v", text, got, err)
		}
	}
}

func TestOnlyInnerListsInAnyOrder(t *testing.T) {
	inner := compare.Spec{Nested: true}
	expected := []any{[]any{"a", "b"}, []any{"c"}}
	if where, differs := differ(inner, expected, []any{[]any{"b", "a"}, []any{"c"}}); differs {
		t.Errorf("another inner order was rejected: %s", where)
	}
	if _, differs := differ(inner, expected, []any{[]any{"c"}, []any{"a", "b"}}); !differs {
		t.Error("another outer order was accepted")
	}
}
