package arceager

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/data/tree"
)

// randomSentences have any tree, with crossing arcs and several roots.
func randomSentences(seed uint64, count, longest int) []Sentence {
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(n int) string { return strconv.Itoa(random.IntN(n)) }
	sentences := make([]Sentence, count)
	for k := range sentences {
		n := 1 + random.IntN(longest)
		s := Sentence{Heads: make([]int, n)}
		order := append([]int{data.Root}, random.Perm(n)...)
		for i := range n {
			s.Heads[order[i+1]] = order[random.IntN(i+1)]
			s.Forms, s.Tags = append(s.Forms, pick(300)), append(s.Tags, pick(3))
			s.Clusters, s.Relations = append(s.Clusters, pick(9)), append(s.Relations, pick(6))
		}
		for i, h := range s.Heads {
			if h == data.Root {
				s.Relations[i] = "root"
			}
		}
		sentences[k] = s
	}
	return sentences
}

func roots(heads []int) int {
	return len(slices.DeleteFunc(slices.Clone(heads), func(h int) bool { return h != data.Root }))
}

// crosses reports whether two arcs cross. The root stands before the sentence.
func crosses(heads []int) bool {
	for i, h := range heads {
		for j, g := range heads {
			if min(i, h) < min(j, g) && min(j, g) < max(i, h) && max(i, h) < max(j, g) {
				return true
			}
		}
	}
	return false
}

func isDerivable(heads []int) bool {
	return tree.Check(heads) == nil && !crosses(heads) && roots(heads) == 1
}

func isLegal(c *chart, at int32, a action) bool {
	m := c.legal(&c.states[at])
	right := c.arcs.firstRight()
	return a == shift && m.shift || a == reduce && m.reduce || a >= firstArc && a < right && m.left || a >= right && m.right
}

// checkOracle returns the number of trees that needed no change.
func checkOracle(t *testing.T, sentences []Sentence) (unchanged int) {
	t.Helper()
	for i := range sentences {
		s := &sentences[i]
		heads, relations := derivable(s.Heads, s.Relations)
		same := slices.Equal(heads, s.Heads) && slices.Equal(relations, s.Relations)
		if !isDerivable(heads) || same != isDerivable(s.Heads) {
			t.Fatalf("%v became %v", s.Heads, heads)
		}
		if same {
			unchanged++
		}
		s.Heads, s.Relations = heads, relations
	}
	arcs := collectArcs(sentences)
	c := chart{arcs: &arcs}
	for _, s := range sentences {
		c.reset(len(s.Heads))
		at, actions := int32(0), arcs.oracle(s.Heads, s.Relations)
		for _, a := range actions {
			if !isLegal(&c, at, a) {
				t.Fatalf("%v: action %d is illegal", s.Heads, a)
			}
			at = c.apply(at, a, 0)
		}
		heads, relations := c.tree(at)
		if len(actions) != c.steps() || !slices.Equal(heads, s.Heads) || !slices.Equal(relations, s.Relations) {
			t.Fatalf("%v %v was rebuilt as %v %v", s.Heads, s.Relations, heads, relations)
		}
	}
	return unchanged
}

func TestOracleRebuildsRandomTrees(t *testing.T) { checkOracle(t, randomSentences(1, 3000, 10)) }

func TestOracleRebuildsTheWebTreebank(t *testing.T) {
	dir := os.Getenv("REPRISE_DATA")
	if dir == "" {
		t.Skip("REPRISE_DATA is not set")
	}
	read, err := conllu.Read(data.Train, data.File{Path: filepath.Join(dir, "ud-ewt-2.7", "en_ewt-ud-train.conllu")})
	if err != nil || len(read) != 12_543 {
		t.Fatal(len(read), err)
	}
	sentences := make([]Sentence, len(read))
	for i, s := range read {
		sentences[i] = Sentence{Heads: s.Heads, Relations: s.Relations}
	}
	t.Logf("%d of %d trees are projective", checkOracle(t, sentences), len(sentences))
}

func train(t testing.TB, sentences []Sentence, o Options) *Parser {
	t.Helper()
	p, err := Train(sentences, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAlwaysReturnsATree(t *testing.T) {
	for _, longest := range []int{1, 8} {
		p := train(t, randomSentences(2, 50, longest), Options{Beam: 3, Epochs: 1})
		for _, s := range append(randomSentences(3, 300, 20), randomSentences(4, 1, 2000)...) {
			if heads, _ := p.Parse(&s); len(heads) != len(s.Forms) || !isDerivable(heads) {
				t.Fatalf("got %v", heads)
			}
		}
	}
}

func TestMemorisesItsTrainingTrees(t *testing.T) {
	sentences := randomSentences(5, 30, 8)
	for _, resume := range []bool{false, true} {
		o := Options{Beam: 4, Epochs: 40, Resume: resume, Extended: resume, Seed: 1}
		if resume {
			o.Margin = 20
		}
		p := train(t, sentences, o)
		if !reflect.DeepEqual(p.Rows, train(t, sentences, o).Rows) {
			t.Error("the same seed gave other weights")
		}
		for _, s := range sentences {
			wantHeads, wantRelations := derivable(s.Heads, s.Relations)
			if heads, relations := p.Parse(&s); !slices.Equal(heads, wantHeads) || !slices.Equal(relations, wantRelations) {
				t.Errorf("got %v %v, want %v %v", heads, relations, wantHeads, wantRelations)
			}
		}
	}
}

// TestScoresAreSumsOfWeights scores every state of a search from a plain map, so
// it fails if a signature forgets something that its group's features read.
func TestScoresAreSumsOfWeights(t *testing.T) {
	p := train(t, randomSentences(6, 300, 12), Options{Beam: 8, Epochs: 1, Extended: true, Resume: true})
	plain, k := map[[2]uint64]float64{}, 0
	for i, key := range p.Rows.Keys {
		for range p.Rows.Sizes[i] {
			plain[[2]uint64{key, uint64(p.Rows.Actions[k])}] = float64(p.Rows.Values[k])
			k++
		}
	}
	s := newSearch(&p.Arcs, p.Rows.index(p.Arcs.actions()), 64, true)
	for _, sentence := range randomSentences(7, 20, 12) {
		s.start(encode(nil, &sentence))
		for range s.steps() {
			s.advance()
		}
		for _, at := range s.states[1:] {
			from := &s.states[at.previous]
			want := from.score
			for g := range groups {
				for _, key := range s.appendFeatures(nil, g, s.view(from)) {
					want += plain[[2]uint64{key, uint64(at.action)}]
				}
			}
			if !(math.Abs(at.score-want) <= 1e-2) {
				t.Fatalf("a state scores %v, and its weights sum to %v", at.score, want)
			}
		}
	}
}

func TestThePaperHas72Templates(t *testing.T) {
	s := newSearch(&Arcs{}, newWeights(2, 0), 1, false)
	s.start(encode(nil, &Sentence{Forms: []string{"a"}, Tags: []string{"DT"}}))
	n := 0
	for g := range groups {
		n += len(s.appendFeatures(nil, g, s.view(&s.states[0])))
	}
	if n != 72 {
		t.Errorf("got %d", n)
	}
}

func TestAverageIsTheMeanOverDates(t *testing.T) {
	const features, actions, dates = 20, 16, 200
	random := rand.New(rand.NewPCG(8, 8))
	w := handle{weights: newWeights(actions, 0)}
	var now, sums [features][actions]float64
	for date := range dates {
		for range 3 {
			f, change := random.IntN(features), float64(2*random.IntN(2)-1)
			a := random.IntN(min(f+1, actions))
			w.add([]uint64{mix(uint64(f))}, action(a), float32(change), float64(date))
			now[f][a] += change
		}
		for k := range features * actions {
			sums[k/actions][k%actions] += now[k/actions][k%actions]
		}
	}
	rows := w.average(dates, 0)
	averaged, scores := handle{weights: rows.index(actions)}, make([]float32, actions)
	for f := range features {
		averaged.sum(scores, averaged.lookUp([]uint64{mix(uint64(f))}))
		for a, got := range scores {
			if want := sums[f][a] / dates; !(math.Abs(float64(got)-want) <= 1e-5) {
				t.Fatalf("feature %d, action %d: got %v, want %v", f, a, got, want)
			}
		}
	}
}

func TestTrainingStopsWhenAsked(t *testing.T) {
	stop := errors.New("stop")
	if _, err := Train(randomSentences(9, 2, 5), Options{Beam: 1, Epochs: 1, Stop: func() error { return stop }}); !errors.Is(err, stop) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkParse(b *testing.B) {
	sentences := randomSentences(10, 500, 32)
	p := train(b, sentences, Options{Beam: 8, Epochs: 1, Resume: true})
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		p.Parse(&sentences[i%len(sentences)])
	}
}
