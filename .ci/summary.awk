# Boils the log of `go test -v` down to each package's result, the whole output of
# the tests that failed, and the tests that were skipped with their reasons.
/^=== (RUN|CONT|NAME|PAUSE) / { test = $3; next }
/^ *--- PASS: / { passed++; next }
/^ *--- FAIL: / { failed++; printf "%s\n%s", $0, output[$3]; next }
/^ *--- SKIP: / {
	skipped++
	reason = last[$3]
	sub(/^ *[^ ]+\.go:[0-9]+: /, "", reason)
	skips = skips "skipped " $3 ": " reason "\n"
	next
}
/^(PASS|FAIL)$/ || /^\? / { test = ""; next }
/^(ok  |FAIL)\t/ { print; test = ""; split("", output); next }
/^(panic|fatal error): / { printf "%s", output[test]; test = "" }
test == "" { print; next }
{ output[test] = output[test] $0 "\n"; last[test] = $0 }
END { printf "%s%d passed, %d failed, %d skipped\n", skips, passed, failed, skipped }
