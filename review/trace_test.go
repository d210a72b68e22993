package review_test

import (
	"reflect"
	"strings"
	"testing"

	"git-ws/review"
)

func FuzzTrace(f *testing.F) {
	f.Add("auth/login.go,4,5,ab12*,3,0a.0b.0c")
	f.Add("a+%2C%0A.go,1,1,,1,")
	f.Add("a.go,9,2147483647,,1,0a")
	f.Fuzz(func(t *testing.T, word string) {
		trace, ok := review.ParseTrace(word)
		if !ok {
			return
		}
		if trace.FirstLine < 1 || trace.EndLine-trace.FirstLine >= len(trace.Prints) {
			t.Errorf("%+v lacks its own lines", trace)
		}
		path, _, _ := strings.Cut(trace.String(), ",")
		if again, _ := review.ParseTrace(trace.String()); !reflect.DeepEqual(again, trace) || strings.ContainsAny(path, " \n") {
			t.Errorf("%+v is written as %q, which reads as %+v", trace, trace, again)
		}
	})
}
