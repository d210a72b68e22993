# Boils the log of `go test -v` down to each package's result, the whole output of
# the tests that failed, and the tests that were skipped with their reasons.
# Lines are kept one by one, since joining them takes time that grows with their square.
function show(name, i) { for (i = 1; i <= count[name]; i++) print output[name, i] }
/^=== (RUN|CONT|NAME|PAUSE) / { test = $3; next }
/^ *--- PASS: / { passed++; next }
/^ *--- FAIL: / { failed++; print; show($3); next }
/^ *--- SKIP: / {
	skipped++
	reason = output[$3, count[$3]]
	sub(/^ *[^ ]+\.go:[0-9]+: /, "", reason)
	skips = skips "skipped " $3 ": " reason "\n"
	next
}
/^(PASS|FAIL)$/ || /^\? / { test = ""; next }
/^(ok  |FAIL)\t/ { print; test = ""; split("", output); split("", count); next }
/^(panic|fatal error): / { show(test); test = "" }
test == "" { print; next }
{ output[test, ++count[test]] = $0 }
END { printf "%s%d passed, %d failed, %d skipped\n", skips, passed, failed, skipped }
