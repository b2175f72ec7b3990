package workdays

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/6tail/lunar-go/HolidayUtil"
	"github.com/rickar/cal/v2"
	"github.com/rickar/cal/v2/ar"
	"github.com/rickar/cal/v2/at"
	"github.com/rickar/cal/v2/au"
	"github.com/rickar/cal/v2/be"
	"github.com/rickar/cal/v2/bg"
	"github.com/rickar/cal/v2/br"
	"github.com/rickar/cal/v2/ca"
	"github.com/rickar/cal/v2/ch"
	"github.com/rickar/cal/v2/cy"
	"github.com/rickar/cal/v2/cz"
	"github.com/rickar/cal/v2/de"
	"github.com/rickar/cal/v2/dk"
	"github.com/rickar/cal/v2/ee"
	"github.com/rickar/cal/v2/es"
	"github.com/rickar/cal/v2/fi"
	"github.com/rickar/cal/v2/fr"
	"github.com/rickar/cal/v2/gb"
	"github.com/rickar/cal/v2/gr"
	"github.com/rickar/cal/v2/hr"
	"github.com/rickar/cal/v2/hu"
	"github.com/rickar/cal/v2/ie"
	"github.com/rickar/cal/v2/is"
	"github.com/rickar/cal/v2/it"
	"github.com/rickar/cal/v2/jp"
	"github.com/rickar/cal/v2/ke"
	"github.com/rickar/cal/v2/lt"
	"github.com/rickar/cal/v2/lu"
	"github.com/rickar/cal/v2/lv"
	"github.com/rickar/cal/v2/mt"
	"github.com/rickar/cal/v2/mx"
	"github.com/rickar/cal/v2/nl"
	"github.com/rickar/cal/v2/no"
	"github.com/rickar/cal/v2/nz"
	"github.com/rickar/cal/v2/pl"
	"github.com/rickar/cal/v2/pt"
	"github.com/rickar/cal/v2/ro"
	"github.com/rickar/cal/v2/rs"
	"github.com/rickar/cal/v2/ru"
	"github.com/rickar/cal/v2/se"
	"github.com/rickar/cal/v2/si"
	"github.com/rickar/cal/v2/sk"
	"github.com/rickar/cal/v2/th"
	"github.com/rickar/cal/v2/ua"
	"github.com/rickar/cal/v2/us"
	"github.com/rickar/cal/v2/za"
)

const china = "cn"

// byRule holds the countries whose holidays can be worked out for any year.
var byRule = sync.OnceValue(func() map[string][]*cal.Holiday {
	return map[string][]*cal.Holiday{
		"ar": ar.Holidays, "at": at.Holidays, "be": be.Holidays, "bg": bg.Holidays, "br": br.Holidays, "ca": ca.Holidays,
		"ch": ch.Holidays, "cy": cy.Holidays, "cz": cz.Holidays, "de": de.Holidays, "dk": dk.Holidays, "ee": ee.Holidays,
		"es": es.Holidays, "fi": fi.Holidays, "fr": fr.Holidays, "gb": gb.Holidays, "gr": gr.Holidays, "hr": hr.Holidays,
		"hu": hu.Holidays, "ie": ie.Holidays, "is": is.Holidays, "it": it.Holidays, "jp": jp.Holidays, "ke": ke.Holidays,
		"lt": lt.Holidays, "lu": lu.Holidays, "lv": lv.Holidays, "mt": mt.Holidays, "mx": mx.Holidays, "nl": nl.Holidays,
		"no": no.Holidays, "nz": nz.Holidays, "pl": pl.Holidays, "pt": pt.Holidays, "ro": ro.Holidays, "rs": rs.Holidays,
		"ru": ru.Holidays, "se": se.Holidays, "si": si.Holidays, "sk": sk.Holidays, "th": th.Holidays, "ua": ua.Holidays,
		"us": us.Holidays, "za": za.Holidays,
		"au-act": au.HolidaysACT, "au-nsw": au.HolidaysNSW, "au-nt": au.HolidaysNT, "au-qld": au.HolidaysQLD,
		"au-sa": au.HolidaysSA, "au-tas": au.HolidaysTAS, "au-vic": au.HolidaysVIC, "au-wa": au.HolidaysWA,
		// Australia's states choose their own. These are the days that they share.
		"au": {au.NewYear, au.AustraliaDay, au.GoodFriday, au.EasterMonday, au.AnzacDay, au.ChristmasDay, au.BoxingDay},
	}
})

// Countries are the ISO 3166 codes that For knows, in order.
func Countries() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq([]string{china}, maps.Keys(byRule()))))
}

// observe takes holidays off. One can be observed in the year before or after its own.
func (y *year) observe(number int, holidays []*cal.Holiday) {
	for _, holiday := range holidays {
		for own := number - 1; own <= number+1; own++ {
			actual, observed := holiday.Calc(own)
			for _, day := range []time.Time{actual, observed} {
				if !day.IsZero() && day.Year() == number {
					y.works[day.YearDay()] = false
				}
			}
		}
	}
}

// decree applies China's days off and working weekends, which are announced a
// year at a time. Outside the table, only the days that have a fixed date are known.
func (y *year) decree(number int) {
	if y.guessed = HolidayUtil.GetHolidayByYmd(number, 10, 1) == nil; y.guessed {
		for month, days := range map[time.Month]int{time.January: 1, time.May: 2, time.October: 3} {
			for day := 1; day <= days; day++ {
				y.works[date(number, month, day).YearDay()] = false
			}
		}
		return
	}
	for day := date(number, time.January, 1); day.Year() == number; day = day.AddDate(0, 0, 1) {
		if holiday := HolidayUtil.GetHoliday(day.Format(time.DateOnly)); holiday != nil {
			y.works[day.YearDay()] = holiday.IsWork()
		}
	}
}
