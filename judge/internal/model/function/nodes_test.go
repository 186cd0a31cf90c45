package function

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTreesSurviveEveryForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 60 {
		values, depths := make([]int64, size), make([]int64, size)
		for i := range values {
			values[i], depths[i] = random.Int64N(200)-100, random.Int64N(5)
		}
		tree := TreeInOrder(values, depths)
		inOrder, trueDepths := tree.InOrder()
		parsed, err := ParseValue(Type{Kind: TreeNode}, Lines(tree))
		if err != nil || !slices.Equal(parsed.(Tree), tree) || !slices.Equal(inOrder, values) ||
			!slices.Equal(TreeInOrder(inOrder, trueDepths), tree) || !slices.Equal(TreeOf(tree.Nodes(), min(1, size)), tree) {
			t.Fatalf("%v at %v gives %s: %v", values, depths, Lines(tree), err)
		}
	}
}

func TestDraw(t *testing.T) {
	const want = "  ┌────1─┐\n┌─20─┐   3\n4    5"
	if got := strings.Join(Tree{1, 20, 3, 4, 5}.Draw(), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestKindsOfSignature(t *testing.T) {
	for _, text := range []string{"f(a: char[][], k: int) -> a", "*(a: ListNode[]) -> TreeNode", "class A(); put(k: int); get() -> int[]"} {
		if s, err := ParseSignature(text); err != nil || s.String() != text {
			t.Errorf("%s: got %v, %v", text, s, err)
		}
	}
	for _, text := range []string{"f(k: int) -> k", "f(k: int) -> void", "class A()", "class A() -> int; b()", "class A(); b(); b()"} {
		if s, err := ParseSignature(text); err == nil {
			t.Errorf("%s: got %v", text, s)
		}
	}
}

func FuzzCalls(f *testing.F) {
	class, _ := ParseSignature("class A(root: TreeNode); put(c: char, head: ListNode); get() -> int")
	f.Add(`["A","put","get"] [[[1,null,2]],["x",[1]],[]]`)
	f.Fuzz(func(t *testing.T, text string) {
		args, err := class.ParseArguments([]byte(text))
		if err != nil {
			return
		}
		again, err := class.ParseArguments(Lines(args...))
		if err != nil || string(Lines(again...)) != string(Lines(args...)) || class.Calls(args)[0].Method.Name != "A" {
			t.Errorf("%q: %v", text, err)
		}
	})
}
