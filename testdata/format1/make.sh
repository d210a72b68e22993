#!/usr/bin/env bash
# Made stored.tar.gz: a clone, its remote and its local state, as the first release left them.
# Later releases must open that archive, so add another rather than make it again.
#
#   git worktree add ../released f22b657 && make -C ../released build
#   testdata/format1/make.sh ../released/bin
#
# It needs GNU tar and sed, and util-linux's script.
set -euo pipefail
archive=$(realpath "$(dirname "$0")")/stored.tar.gz
# Local state holds absolute paths. The test puts one of the same length in the place of this.
root=/tmp/format1/$(printf '_%.0s' {1..147})
export PATH=$(realpath "$1"):$PATH HOME=$root/home GIT_CONFIG_NOSYSTEM=1 TZ=UTC TERM=xterm
mkdir /tmp/format1
trap 'rm -rf /tmp/format1' EXIT
mkdir -p "$HOME" "$root/said"
cd "$root"
git config --global init.defaultBranch main
git config --global init.templateDir ''
git config --global user.name 'Ada Example'
git config --global user.email ada@example.org

# as NAME COMMAND... notes the id that a command prints, for the test and for later commands.
as() {
	declare -g "$1=$("${@:2}" | grep -oP '("id":"|added )\K\w+' | head -n 1)"
	echo "$1 ${!1}" >>"$root/said/ids"
}
propose() {
	git ws mcp -w login --as claude <<-END
		{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"script","version":"1"}}}
		{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"propose_change","arguments":{"label":"Change $1?","note":["why :: it reads better"],"actions":[{"action":"edit","file":"$1","old":"old","new":"new"}]}}}
	END
}
lines() { seq -f "$1 line %g" 12; }

git init -q --bare hub
git init -q ada
cd ada
git remote add origin ../hub
lines login >login.go
lines gone >gone.go
echo old | tee applied.txt undecided.txt >rejected.txt
printf '.env\nprivate.svg\n' >.gitignore
echo '<svg xmlns="http://www.w3.org/2000/svg" id="shared"/>' >shared.svg
printf '\0\1' >data.bin
git add . && git commit -qm 'Start'
git switch -qc login
sed -i 's/^login line 6$/\tif failures >= 5 {/' login.go
git rm -q gone.go && git commit -qam 'Count failures'
git push -q origin main login

git ws new login --goal 'Harden the login'
git ws rule add deny '^Bash\(git push' Pushing is mine.
git ws rule add steer 'Edit\(a :: b' Mind the tests.
git ws rule add allow '^Bash\(go test'
as asked git ws ask 'Lock the account?' --note 'why :: guesses' --option Always --option Never --at login.go:6 --rev main...HEAD --url https://example.org/limits --json
as fact git ws fact 'Counters are in memory' --note 'therefore :: a restart forgets them' --about "$asked" --at login.go:2-3 --json
git ws pin "$fact"
git ws priority "$asked" A
as unheard git ws ask 'Keep these?' --note 'why :: they are odd' --at gone.go:3 --at shared.svg --at data.bin --rev main...HEAD --json
git ws answer "$unheard" $'yes, a first wording'
git ws ask 'Keep all of these?' --note 'why :: they are odd' --at gone.go:3 --at shared.svg --at data.bin --id "$unheard" ||
	git ws ask 'Keep all of these?' --note 'why :: they are odd' --at gone.go:3 --at shared.svg --at data.bin --id "$unheard"
git ws answer "$unheard" $'not yet heard\n* DONE x\n#+end_src\n:END:'
as settled git ws raise 'TODO is no state here :nor:a:tag:' --json
git ws settle "$settled"
as later git ws raise 'Some other day' --for codex --json
git ws later "$later"
as undecided propose undecided.txt
as applied propose applied.txt
as rejected propose rejected.txt
git ws apply "$applied" -m 'Go ahead'
git ws reject "$rejected" -m 'Leave it'
git ws push --yes

# A teammate's question and rule wait to be accepted.
git clone -q -c user.name='Bob Example' -c user.email=bob@example.org ../hub ../bob
git ws -C ../bob pull
as pulled git ws -C ../bob raise 'From Bob' --json
git ws -C ../bob rule add deny '^Read\(secret'
git ws -C ../bob push
git ws pull

# Private copies: of an uncommitted file, of an ignored file's lines, and of an ignored picture.
lines draft >draft.go
lines secret >.env
echo '<svg xmlns="http://www.w3.org/2000/svg" id="private"/>' >private.svg
as private git ws raise 'Look at these' --at draft.go:6 --at .env:6 --at private.svg --json
sed -i '1i inserted' draft.go .env login.go
rm private.svg

as closing git ws raise 'Add a test' --json
git ws act "$closing" work --as helper
git ws act "$closing" close --as helper || true

git ws new first --goal 'Renamed later'
git ws push
git ws rename first second
git ws new deleted --goal 'Deleted later'
git ws delete deleted --yes
git ws switch login

# A watched file, saved once from a buffer that has not been loaded again since.
git-ws edit --watch ../watched.org &
sleep 2
echo '* Typed in the buffer' | cat ../watched.org - >../buffer.org
cp ../buffer.org ../watched.org
sleep 2
kill $! && wait $!

# Drafts: of the whole file, of an answer in the editor, and of a subject in the terminal UI.
GIT_EDITOR='f() { echo "* Left in the editor" >>"$1"; false; }; f' git ws edit || true
GIT_EDITOR='f() { sed -i "1s/^/half an answer/" "$1"; false; }; f' script -qec "git ws answer $asked" /dev/null || true
{ sleep 3; printf c; sleep 1; printf 'half a subject'; sleep 3; } | timeout 6 script -qec 'stty rows 30 cols 100; git ws' /dev/null >/dev/null || true

git ws goal 'Ship the login'
git ws show --json >../said/show.json
git ws log --json >../said/log.json
git ws rule list --json >../said/rules.json
git ws accept --json >../said/waiting.json
cd ..
tar --create --gzip --file "$archive" --sort=name --owner=0 --group=0 --numeric-owner ada hub said watched.org buffer.org
