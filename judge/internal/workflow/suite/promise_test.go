package suite

import (
	"errors"
	"strings"
	"testing"

	"localjudge/judge/internal/model/input"
)

func TestRefusalsNameThePromiseThatRefusedMost(t *testing.T) {
	refused := refusals{counts: map[refuser]int{}}
	for _, promise := range []string{"answer < 5", "answer > 0", "answer < 5", "answer < 5", "answer > 0"} {
		refused.add("a promise", invalid("a draw", &input.PromiseError{Promise: promise}))
	}
	refused.add("a promise", invalid("a draw", errors.New("the reference declines it")))
	refused.add("the validator", invalid("a hidden draw", nil))
	got := refused.summary().Error()
	if !strings.HasPrefix(got, "all 7 draws were refused, 3 of them by a promise") || !strings.HasSuffix(got, "`promise answer < 5`") {
		t.Error(got)
	}
}
