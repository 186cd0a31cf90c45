package lang

import (
	"fmt"
	"testing"
)

func TestDeclaredTypes(t *testing.T) {
	for _, test := range []struct{ syntax, source, want string }{
		{"java", "class Solution {\n  public long[] solution(int n, String[][] string, int a[]) throws Exception {", "[int string[][] int[] long[]]"},
		{"java", "// int solution(int a) {\nList<Integer> solution(Node a) { return solution(b); }", "[ int[]]"},
		{"cpp", "long long int solution(const vector<vector<int>> &list, bool b)\n{", "[int[][] bool long]"},
		{"kotlin", "fun solution(a: LongArray, b: Array<IntArray>): Double {", "[long[] int[][] double]"},
		{"go", "func solution(a, b int, s []string) int64 {", "[ int string[] long]"},
		{"python", "def solution(a): {", "[]"},
	} {
		if got := fmt.Sprint(syntaxOf(t, test.syntax).DeclaredTypes(test.source, "solution")); got != test.want {
			t.Errorf("%s: got %s, want %s", test.source, got, test.want)
		}
	}
}
