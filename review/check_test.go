package review

import (
	"testing"
	"time"
)

func FuzzCheckReadsBack(f *testing.F) {
	f.Add("tests", -1)
	f.Add("x :status 0 :tree abc :run y", 2)
	f.Fuzz(func(t *testing.T, name string, status int) {
		if parsed := parseCheck(labelled(name)); parsed.Status < NoStatus {
			t.Errorf("%q has the status %d", name, parsed.Status)
		}
		check := Check{Run: "r", Name: "a" + name + "z", Command: "go …", Status: max(status, NoStatus), At: time.Unix(1e9, 0).UTC(), By: Person{"Ada", "ada@example.org"}}
		if got := parseCheck(labelled(check.encode())); got != check {
			t.Errorf("got %+v, want %+v", got, check)
		}
	})
}
