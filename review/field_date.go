package review

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A date is shown in one of these two ways, which sort as text. It has no zone: it is the same on every calendar and clock.
const (
	dayLayout    = time.DateOnly
	minuteLayout = dayLayout + " 15:04"
)

var errNoDate = errors.New("is not one. Write it as 2027-01-31, 2027-01-31 14:30, today or now")

// These are compiled when they are needed, since every start of a hook would pay for it.
var (
	// Year first, then perhaps a weekday in any language, and a time.
	yearFirst = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?: ([\pL\pM.]+))?(?:[ t](\d\d?):(\d\d)(?::[0-5]\d)?)?$`)
	})
	yearLast = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{4})$`) })
)

// parseDate reads a day, or a minute of one. Its error goes on from the text, as in `"x" is not one`.
func parseDate(text string, now time.Time) (string, error) {
	brackets := text[:1] + text[len(text)-1:]
	isTimestamp := brackets == "<>" || brackets == "[]"
	if isTimestamp {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	text = strings.ToLower(text)
	if parts := yearFirst().FindStringSubmatch(text); parts != nil {
		date, err := dateOf(parts[1], parts[2], parts[3], parts[5], parts[6])
		// Org passes over a timestamp's weekday. Any other word might change the meaning.
		if err == nil && !isTimestamp && !strings.HasPrefix(strings.ToLower(weekdayOf(date)), parts[4]) {
			return "", errNoDate
		}
		return date, err
	}
	if parts := yearLast().FindStringSubmatch(text); parts != nil {
		return dateWithYearLast(parts[1], parts[2], parts[3])
	}
	if days, isNear := map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1}[text]; isNear && !now.IsZero() {
		return now.AddDate(0, 0, days).Format(dayLayout), nil
	}
	if text == "now" && !now.IsZero() {
		return now.Format(minuteLayout), nil
	}
	if moment, err := time.Parse(time.RFC3339, strings.ToUpper(text)); err == nil {
		return parseDate(moment.In(now.Location()).Format(minuteLayout), now)
	}
	for _, layout := range []string{"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"} {
		if day, err := time.Parse(layout, strings.ReplaceAll(text, ",", "")); err == nil {
			return day.Format(dayLayout), nil
		}
	}
	return "", errNoDate
}

// dateOf takes digits. The hour and the minute may both be "".
func dateOf(year, month, day, hour, minute string) (string, error) {
	date, err := time.Parse("2006-1-2", year+"-"+month+"-"+day)
	if err != nil {
		first, err := time.Parse("2006-1", year+"-"+month)
		if err != nil {
			return "", errors.New("is no real day: the month comes after the year, and goes from 1 to 12")
		}
		return "", errors.New("is no real day: " + first.Format("January 2006") + " has the days 1 to " + strconv.Itoa(first.AddDate(0, 1, -1).Day()))
	}
	if hour == "" {
		return date.Format(dayLayout), nil
	}
	if date, err = time.Parse(minuteLayout, date.Format(dayLayout)+" "+hour+":"+minute); err != nil {
		return "", errors.New("has no real time: that goes from 00:00 to 23:59")
	}
	return date.Format(minuteLayout), nil
}

// dateWithYearLast takes a day and a month in either order, if only one of those gives a real day.
func dateWithYearLast(first, second, year string) (string, error) {
	if len(year) < len("2006") {
		return "", errors.New("is ambiguous: any of its parts could be the year. Write it as 2027-01-31")
	}
	var days []string
	for _, order := range [][2]string{{first, second}, {second, first}} {
		if day, err := dateOf(year, order[0], order[1], "", ""); err == nil && !slices.Contains(days, day) {
			days = append(days, day)
		}
	}
	switch len(days) {
	case 0:
		return "", errors.New("is no real day. Write it as 2027-01-31")
	case 1:
		return days[0], nil
	}
	return "", fmt.Errorf("is ambiguous: either number could be the month. Write %s or %s", days[0], days[1])
}

// orgTimestamp spells what parseDate gave as an inactive timestamp, which stays off Org's agenda.
func orgTimestamp(date string) string {
	return "[" + date[:len(dayLayout)] + " " + weekdayOf(date)[:len("Mon")] + date[len(dayLayout):] + "]"
}

func weekdayOf(date string) string {
	day, _ := time.Parse(dayLayout, date[:len(dayLayout)]) // parseDate gave it.
	return day.Weekday().String()
}
