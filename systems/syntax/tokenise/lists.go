package tokenise

import "strings"

func set(words string) map[string]bool {
	s := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}

var (
	// prefixes keep their hyphen.
	prefixes = set(`e x anti bi co counter cross de ex extra inter intra macro micro mid mini multi neo non
		over pan post pre pro pseudo psycho quasi re semi socio sub super trans tri ultra un vice`)

	// titles are the abbreviations that never end a sentence.
	titles = set(`mr mrs ms messrs dr drs prof rev sen rep reps gov gen lt col sgt capt cmdr adm mt vs cf e.g i.e`)

	abbreviations = set(`etc inc corp ltd co bros jr sr st ave blvd rd dept univ approx esp attn ext ft yrs vol pp eq al
		jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri calif fla`)

	// capitalised are abbreviations that are words in lower case.
	capitalised = set(`Mar Jun Jul Mon Wed Sat Fig Sec Mass Conn`)

	// openers start a sentence, when they are capitalised after an abbreviation.
	openers = set(`The A An This That These Those There He She It We They You I His Her Its Our Their My
		But And However Then In If When What Why How Please`)

	// contractions gives the length of the first of two words that are spelt as one.
	contractions = map[string]int{
		"cannot": 3, "gonna": 3, "wanna": 3, "gotta": 3, "lemme": 3, "gimme": 3, "outta": 3,
		"dont": 2, "doesnt": 4, "didnt": 3, "isnt": 2, "arent": 3, "wasnt": 3, "cant": 2, "wont": 2,
		"couldnt": 5, "wouldnt": 5, "shouldnt": 6, "havent": 4, "im": 1, "ive": 1, "thats": 4, "whats": 4,
	}
)
