package framenet

import (
	"fmt"
	"slices"
	"strings"
)

// UnseenByDas is the category of the test targets of release 1.5 that Das et al.
// (2014) count as unseen. The Unseen column of Hermann et al. (2014) scores those.
const UnseenByDas = "unseen_by_das"

// markUnseenByDas gives the category to the targets at the listed characters.
func (s sentence) markUnseenByDas(listed []string) {
	for i := range s.annotations {
		a := &s.annotations[i]
		if len(listed) > 0 && slices.Contains(listed, a.characters()) {
			a.categories = []string{UnseenByDas}
		}
	}
}

// characters spells the target's offsets as [unseenByDas15] does.
func (a *annotation) characters() string {
	var pieces []string
	for _, l := range slices.SortedFunc(slices.Values(a.target), func(a, b label) int { return a.first - b.first }) {
		pieces = append(pieces, fmt.Sprintf("%d-%d", l.first, l.last))
	}
	return strings.Join(pieces, ",")
}

// unseenByDas15 lists 133 targets by sentence, each as the first and last character
// of its pieces.
//
// Das et al.'s parser, SEMAFOR, calls a target unseen if its automatic lemma is
// missing from training/data/framenet.original.map (Noahs-ARK/semafor at be1f087).
// The list comes from that rule, with the map's words lemmatised by WordNet and the
// targets' lemmas from the published parses. The printed figures fit 143 targets,
// so the list is close to the paper's and not the same.
var unseenByDas15 = map[string][]string{
	"ANC__110CYL067-2":                                   {"5-16"},
	"ANC__110CYL067-3":                                   {"30-41"},
	"ANC__110CYL067-14":                                  {"32-38"},
	"ANC__110CYL069-5":                                   {"18-22"},
	"ANC__110CYL069-8":                                   {"10-14"},
	"ANC__110CYL069-9":                                   {"14-18"},
	"ANC__110CYL069-14":                                  {"207-215", "217-226"},
	"ANC__110CYL069-18":                                  {"109-117"},
	"ANC__110CYL069-22":                                  {"76-86"},
	"ANC__110CYL069-36":                                  {"78-82"},
	"ANC__112C-L013-3":                                   {"36-47"},
	"ANC__112C-L013-15":                                  {"51-60"},
	"ANC__112C-L013-16":                                  {"48-54"},
	"ANC__112C-L013-20":                                  {"95-100"},
	"ANC__112C-L013-23":                                  {"38-43"},
	"ANC__112C-L013-25":                                  {"55-66"},
	"ANC__IntroHongKong-14":                              {"4-13"},
	"ANC__IntroHongKong-27":                              {"42-45"},
	"ANC__StephanopoulosCrimes-6":                        {"68-77"},
	"ANC__StephanopoulosCrimes-9":                        {"36-41", "79-84"},
	"ANC__StephanopoulosCrimes-10":                       {"11-18"},
	"ANC__StephanopoulosCrimes-12":                       {"185-199"},
	"ANC__StephanopoulosCrimes-15":                       {"80-83"},
	"ANC__StephanopoulosCrimes-34":                       {"111-120"},
	"ANC__WhereToHongKong-2":                             {"265-272"},
	"ANC__WhereToHongKong-5":                             {"27-35"},
	"ANC__WhereToHongKong-7":                             {"21-22"},
	"ANC__WhereToHongKong-8":                             {"117-126"},
	"ANC__WhereToHongKong-11":                            {"128-136"},
	"ANC__WhereToHongKong-14":                            {"55-63"},
	"ANC__WhereToHongKong-18":                            {"56-66"},
	"ANC__WhereToHongKong-24":                            {"43-47"},
	"ANC__WhereToHongKong-25":                            {"107-109", "37-41"},
	"ANC__WhereToHongKong-27":                            {"0-4"},
	"ANC__WhereToHongKong-30":                            {"30-35"},
	"ANC__WhereToHongKong-32":                            {"28-29"},
	"ANC__WhereToHongKong-35":                            {"77-80"},
	"ANC__WhereToHongKong-38":                            {"9-12"},
	"ANC__WhereToHongKong-41":                            {"27-37"},
	"ANC__WhereToHongKong-42":                            {"9-12"},
	"ANC__WhereToHongKong-43":                            {"11-14", "28-32"},
	"ANC__WhereToHongKong-44":                            {"10-13"},
	"ANC__WhereToHongKong-51":                            {"150-156", "158-162"},
	"ANC__WhereToHongKong-55":                            {"152-156"},
	"ANC__WhereToHongKong-57":                            {"19-28"},
	"ANC__WhereToHongKong-58":                            {"36-40"},
	"ANC__WhereToHongKong-65":                            {"60-65", "77-82"},
	"ANC__WhereToHongKong-69":                            {"164-170"},
	"ANC__WhereToHongKong-72":                            {"22-30"},
	"ANC__WhereToHongKong-73":                            {"64-72"},
	"ANC__WhereToHongKong-76":                            {"103-109"},
	"ANC__WhereToHongKong-77":                            {"4-10"},
	"ANC__WhereToHongKong-93":                            {"25-31"},
	"ANC__WhereToHongKong-96":                            {"13-19"},
	"ANC__WhereToHongKong-98":                            {"160-171"},
	"ANC__WhereToHongKong-102":                           {"204-205", "22-28"},
	"ANC__WhereToHongKong-117":                           {"84-91"},
	"ANC__WhereToHongKong-118":                           {"99-105"},
	"ANC__WhereToHongKong-122":                           {"68-70,82-86"},
	"ANC__WhereToHongKong-123":                           {"56-62"},
	"ANC__WhereToHongKong-124":                           {"71-75,77-78"},
	"ANC__WhereToHongKong-125":                           {"61-67"},
	"ANC__WhereToHongKong-143":                           {"85-86"},
	"ANC__WhereToHongKong-145":                           {"0-7"},
	"ANC__WhereToHongKong-146":                           {"70-77"},
	"ANC__WhereToHongKong-150":                           {"136-141"},
	"ANC__WhereToHongKong-161":                           {"40-55"},
	"KBEval__Brandeis-17":                                {"40-47"},
	"KBEval__Brandeis-60":                                {"13-23"},
	"KBEval__Brandeis-63":                                {"13-23"},
	"KBEval__Stanford-32":                                {"103-107"},
	"KBEval__Stanford-84":                                {"120-131"},
	"KBEval__utd-icsi-101":                               {"41-51"},
	"KBEval__utd-icsi-113":                               {"30-40"},
	"LUCorpus-v0.3__20000410_nyt-NEW-4":                  {"204-214", "228-241"},
	"LUCorpus-v0.3__20000410_nyt-NEW-9":                  {"89-92"},
	"LUCorpus-v0.3__AFGP-2002-602187-Trans-11":           {"128-136"},
	"LUCorpus-v0.3__AFGP-2002-602187-Trans-16":           {"56-61"},
	"LUCorpus-v0.3__AFGP-2002-602187-Trans-17":           {"30-36"},
	"LUCorpus-v0.3__AFGP-2002-602187-Trans-19":           {"57-65"},
	"LUCorpus-v0.3__AFGP-2002-602187-Trans-27":           {"7-11"},
	"LUCorpus-v0.3__AFGP-2002-602187-Trans-29":           {"18-28"},
	"LUCorpus-v0.3__IZ-060316-01-Trans-1-24":             {"172-177"},
	"LUCorpus-v0.3__IZ-060316-01-Trans-1-48":             {"196-206"},
	"LUCorpus-v0.3__IZ-060316-01-Trans-1-49":             {"60-65"},
	"LUCorpus-v0.3__SNO-525-25":                          {"51-56"},
	"LUCorpus-v0.3__SNO-525-31":                          {"16-19,21-22"},
	"LUCorpus-v0.3__SNO-525-42":                          {"12-13,15-22"},
	"LUCorpus-v0.3__enron-thread-159550-41":              {"26-32"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-12":  {"45-52"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-23":  {"40-48"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-26":  {"250-257", "84-88", "98-102"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-31":  {"290-294"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-38":  {"60-64"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-67":  {"233-237"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-75":  {"158-162"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-78":  {"69-74"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-90":  {"26-34"},
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW-102": {"22-33", "5-13"},
	"NTI__NorthKorea_Introduction-5":                     {"0-12"},
	"NTI__NorthKorea_Introduction-26":                    {"302-314"},
	"NTI__NorthKorea_Introduction-41":                    {"80-85"},
	"NTI__NorthKorea_Introduction-43":                    {"29-41"},
	"NTI__NorthKorea_Introduction-48":                    {"64-69,71-75"},
	"NTI__Syria_NuclearOverview-14":                      {"24-29"},
	"NTI__Syria_NuclearOverview-25":                      {"135-144"},
	"NTI__Syria_NuclearOverview-42":                      {"40-50"},
	"NTI__Syria_NuclearOverview-47":                      {"22-27"},
	"NTI__Syria_NuclearOverview-49":                      {"49-55"},
	"NTI__Syria_NuclearOverview-53":                      {"81-86"},
	"PropBank__AetnaLifeAndCasualty-1":                   {"124-130", "47-49"},
	"PropBank__AetnaLifeAndCasualty-2":                   {"12-17", "36-38"},
	"PropBank__AetnaLifeAndCasualty-3":                   {"22-27", "56-58"},
	"PropBank__AetnaLifeAndCasualty-8":                   {"100-107", "49-52"},
	"PropBank__AetnaLifeAndCasualty-9":                   {"0-5", "103-108"},
	"PropBank__AetnaLifeAndCasualty-10":                  {"117-122"},
	"PropBank__AetnaLifeAndCasualty-12":                  {"21-23"},
}
