package toolcall_test

import (
	"testing"

	"git-ws/hooks/toolcall"
	"git-ws/review"
)

func TestARuleAgainstReadingCoversWhatShowsTheFile(t *testing.T) {
	site := newSite(t)
	rules := rulesOf(review.DenyRule, `^Read\(auth/\.env\)$`)
	expectMatching(t, site, rules, rules, append(lines(
		`cat auth/.env`, `cd auth && head -n 3 ./.env`, `sed -n 1,9p auth/.env`, `rg -n KEY auth/.env`,
		`grep -e KEY auth/.env`, `tr a b <auth/.env`, `bash -lc 'nl -ba auth/.env | tail'`,
	), toolcall.Grepping("KEY", "auth/.env", ""), toolcall.Grepping("KEY", "auth", ".env"))...)
	expectMatching(t, site, rules, nil, append(lines(
		`cat .env`, `ls auth/.env`, `echo auth/.env`, `grep auth/.env .gitignore`, `grep -r KEY auth`,
	), toolcall.Grepping("auth/.env", "", ""))...)
	expectMatching(t, site, rulesOf(review.AllowRule, `Read\(`), nil, bash(`cat auth/.env`))
}
