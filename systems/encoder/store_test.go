package encoder

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"testing"
)

func TestFromHalfFollowsIEEE754(t *testing.T) {
	for bits := range 1 << 16 {
		exponent, fraction := bits>>10&31, float64(bits&1023)/1024
		want := math.Ldexp(1+fraction, exponent-15)
		switch exponent {
		case 31:
			continue
		case 0:
			want = math.Ldexp(fraction, -14)
		}
		if bits>>15 == 1 {
			want = -want
		}
		if got := fromHalf(uint16(bits)); float64(got) != want {
			t.Fatalf("%04x is %g, want %g", bits, got, want)
		}
	}
}

func TestSentenceIDsNeverChange(t *testing.T) {
	want := sha256.Sum256([]byte("3:New5:Köln"))
	if got := idOf([]string{"New", "Köln"}); got != hex.EncodeToString(want[:16]) {
		t.Errorf("the id is %s; a change encodes every user's sentences again", got)
	}
}
