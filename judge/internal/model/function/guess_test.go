package function

import "testing"

func TestGuessSignature(t *testing.T) {
	for text, want := range map[string]string{
		"3\n\"a\"\n":                 "f(argument1: long, argument2: string) -> ",
		"a = [[], [1, 2.5]], b=true": "f(a: double[][], b: bool) -> ",
	} {
		if got, err := GuessSignature("f", []byte(text), nil); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	if _, err := GuessSignature("f", []byte("1 2"), []Type{{Kind: Int}, {Kind: Int}}); err == nil {
		t.Error("two arguments were taken for one parameter")
	}
}

func FuzzGuessSignature(f *testing.F) {
	f.Add([]byte(`a = [1], "b"`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if s, err := GuessSignature("f", text, nil); err == nil {
			if args, err := s.ParseArguments(text); err == nil && len(args) != len(s.Params) {
				t.Errorf("%d arguments for %s", len(args), s)
			}
		}
	})
}
