package roles

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"reprise/metrics"
)

func TestScorersCountAsTheOfficialScriptsDo(t *testing.T) {
	table, err := os.ReadFile("testdata/official.tsv")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]int{}
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Split(strings.TrimSpace(line), "\t")
		scorer, gold, predicted, want := fields[0], fields[1], fields[2], fields[3]
		cases[scorer]++
		total := metrics.Tallies(judge(t, scorer, gold, predicted))[0].Counts
		if got := fmt.Sprint(total.Matched, total.Predicted, total.Gold); got != want {
			t.Errorf("%s: %q against the gold %q: got %s, want %s", scorer, predicted, gold, got, want)
		}
	}
	if cases[SemEval] == 0 || cases[CoNLL2005] == 0 {
		t.Errorf("a scorer has no case: %v", cases)
	}
}
