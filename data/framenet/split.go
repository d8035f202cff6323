package framenet

// A Split names the documents of the full text that train, develop and test.
type Split struct {
	Train     []string // nil for all that are in neither of the others
	Dev, Test []string

	unseenByDas map[string][]string // see [unseenByDas15]
}

// Split15 returns the split of release 1.5 by Hermann et al. (2014).
func Split15() Split {
	return Split{Train: train15, Dev: dev15, Test: test, unseenByDas: unseenByDas15}
}

// Split17 returns the split of release 1.7 that the field uses. It keeps the
// test documents of release 1.5.
func Split17() Split { return Split{Dev: dev17, Test: test} }

var train15 = []string{
	"ANC__110CYL068",
	"ANC__110CYL072",
	"ANC__110CYL200",
	"ANC__HistoryOfGreece",
	"ANC__HistoryOfJerusalem",
	"ANC__HistoryOfLasVegas",
	"ANC__IntroJamaica",
	"ANC__IntroOfDublin",
	"KBEval__LCC-M",
	"KBEval__MIT",
	"KBEval__lcch",
	"LUCorpus-v0.3__20000415_apw_eng-NEW",
	"LUCorpus-v0.3__20000416_xin_eng-NEW",
	"LUCorpus-v0.3__20000419_apw_eng-NEW",
	"LUCorpus-v0.3__602CZL285-1",
	"LUCorpus-v0.3__AFGP-2002-600002-Trans",
	"LUCorpus-v0.3__ENRON-pearson-email-25jul02",
	"LUCorpus-v0.3__artb_004_A1_E2_NEW",
	"LUCorpus-v0.3__wsj_1640.mrg-NEW",
	"LUCorpus-v0.3__wsj_2465",
	"NTI__BWTutorial_chapter1",
	"NTI__ChinaOverview",
	"NTI__Iran_Biological",
	"NTI__Iran_Chemical",
	"NTI__Iran_Introduction",
	"NTI__Iran_Missile",
	"NTI__Iran_Nuclear",
	"NTI__Kazakhstan",
	"NTI__NorthKorea_ChemicalOverview",
	"NTI__NorthKorea_NuclearCapabilities",
	"NTI__Russia_Introduction",
	"NTI__Taiwan_Introduction",
	"NTI__workAdvances",
	"PropBank__BellRinging",
	"PropBank__ElectionVictory",
	"PropBank__LomaPrieta",
	"PropBank__PolemicProgressiveEducation",
	"QA__IranRelatedQuestions",
	"SemAnno__Text1",
}

var dev15 = []string{
	"ANC__110CYL070",
	"ANC__EntrepreneurAsMadonna",
	"C-4__C-4Text",
	"LUCorpus-v0.3__20000420_xin_eng-NEW",
	"LUCorpus-v0.3__20000424_nyt-NEW",
	"LUCorpus-v0.3__AFGP-2002-600045-Trans",
	"LUCorpus-v0.3__CNN_AARONBROWN_ENG_20051101_215800.partial-NEW",
	"LUCorpus-v0.3__CNN_ENG_20030614_173123.4-NEW-1",
	"LUCorpus-v0.3__artb_004_A1_E1_NEW",
	"Miscellaneous__Hijack",
	"NTI__LibyaCountry1",
	"NTI__NorthKorea_NuclearOverview",
	"NTI__SouthAfrica_Introduction",
	"NTI__WMDNews_042106",
	"NTI__WMDNews_062606",
	"PropBank__TicketSplitting",
}

var dev17 = []string{
	"ANC__110CYL072",
	"KBEval__MIT",
	"LUCorpus-v0.3__20000415_apw_eng-NEW",
	"LUCorpus-v0.3__ENRON-pearson-email-25jul02",
	"Miscellaneous__Hijack",
	"NTI__NorthKorea_NuclearOverview",
	"NTI__WMDNews_062606",
	"PropBank__TicketSplitting",
}

var test = []string{
	"ANC__110CYL067",
	"ANC__110CYL069",
	"ANC__112C-L013",
	"ANC__IntroHongKong",
	"ANC__StephanopoulosCrimes",
	"ANC__WhereToHongKong",
	"KBEval__Brandeis",
	"KBEval__Stanford",
	"KBEval__atm",
	"KBEval__cycorp",
	"KBEval__parc",
	"KBEval__utd-icsi",
	"LUCorpus-v0.3__20000410_nyt-NEW",
	"LUCorpus-v0.3__AFGP-2002-602187-Trans",
	"LUCorpus-v0.3__IZ-060316-01-Trans-1",
	"LUCorpus-v0.3__SNO-525",
	"LUCorpus-v0.3__enron-thread-159550",
	"LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW",
	"Miscellaneous__Hound-Ch14",
	"Miscellaneous__SadatAssassination",
	"NTI__NorthKorea_Introduction",
	"NTI__Syria_NuclearOverview",
	"PropBank__AetnaLifeAndCasualty",
}
