//go:build unix

package main_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/gitstore/gittest"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// runScene is a repository with the workspace login, in which scripted agents are run.
type runScene struct {
	*gittest.Repo
	t *testing.T
}

func newRunScene(t *testing.T) runScene {
	s := runScene{gittest.New(t), t}
	s.Write("login.go", "package login\n")
	s.Commit("Start")
	s.Git("ws", "new", "login")
	return s
}

func (s runScene) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s runScene) raise(writer, script string) string {
	s.t.Helper()
	var raised struct{ ID string }
	s.check(json.Unmarshal([]byte(s.Git("ws", "raise", "--json", "--for", writer, script)), &raised))
	return raised.ID
}

// matches checks a text against each pattern, and returns the last group of the last.
func (s runScene) matches(text string, patterns ...string) (group string) {
	s.t.Helper()
	for _, pattern := range patterns {
		match := regexp.MustCompile("(?m)" + pattern).FindStringSubmatch(text)
		if match == nil {
			s.t.Fatalf("no match for %q in:\n%s", pattern, text)
		}
		group = match[len(match)-1]
	}
	return group
}

func (s runScene) fails(pattern string, args ...string) {
	s.t.Helper()
	_, err := s.Try(append([]string{"ws"}, args...)...)
	if err == nil {
		s.t.Fatalf("git ws %q did not fail", args)
	}
	s.matches(err.Error(), pattern)
}

// streaming is a command that is read as it prints.
type streaming struct {
	runScene
	command *exec.Cmd
	out     *bufio.Reader
}

func (s runScene) stream(args ...string) streaming {
	s.t.Helper()
	out, in, err := os.Pipe()
	s.check(err)
	s.t.Cleanup(func() { s.check(out.Close()) })
	s.check(out.SetReadDeadline(time.Now().Add(time.Minute)))
	command := exec.CommandContext(s.t.Context(), "git-ws", args...)
	command.Dir, command.Stdout, command.Stderr = s.Dir, in, os.Stderr
	s.check(command.Start())
	s.check(in.Close())
	return streaming{s, command, bufio.NewReader(out)}
}

// until returns what is printed up to a line that matches.
func (s streaming) until(pattern string) (printed string) {
	s.t.Helper()
	for wanted := regexp.MustCompile(pattern); ; {
		line, err := s.out.ReadString('\n')
		if printed += line; wanted.MatchString(line) {
			return printed
		} else if err != nil {
			s.t.Fatalf("no match for %q (%v) in:\n%s", pattern, err, printed)
		}
	}
}

// interrupt returns the rest of what is printed.
func (s streaming) interrupt() string {
	s.t.Helper()
	s.check(s.command.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(s.out)
	s.check(err)
	s.check(s.command.Wait())
	return string(rest)
}

func TestARunPrintsItsOutputAndTheLogKeepsIt(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	// The agent waits for an answer at each end, so that the runner sees which question it holds.
	s.Git("ws", "rule", "add", "allow", "Bash(true)")
	held := func(steps string) string { return "permit true; " + steps + "; permit true" }
	first := s.raise("ada", held("say Red \u202etext; think Hmm; run make test"))
	s.matches(s.Git("ws", "run", "ada", "--once"),
		`\Aada is running in login`, `^ada on `+first, `^  \d\d:\d\d:\d\d Red \\u202etext$`, `Hmm$`, `Bash\(make test\)$`, `\(\d[.\dms]+\)$`)

	s.Git("ws", "answer", first, held("say Again"))
	second := s.raise("ada", held("say Elsewhere"))
	if again := s.Git("ws", "run", "--once"); regexp.MustCompile(`\d Hmm`).MatchString(again) {
		t.Errorf("a run prints the output of the one before:\n%s", again)
	}
	s.matches(s.Git("ws", "run", "--log"), `Hmm$`, `Elsewhere$`)
	s.matches(s.Git("ws", "run", "--log", first[:5]), `\Aada on `+first+`.*\n(  .*\n)*  .* Again\n(  .*\n)*2 turns, [.\dms]+\z`)
	s.Git("ws", "drop", second)
	s.matches(s.Git("ws", "run", "--log", second, "--json"), `"text":"Elsewhere".*"question":\{"id":"`+second+`","turns":1,`)
	s.matches(s.Git("ws", "writers"), `\Aada  not running\n     2 turns, `)
}

func TestPermitRefusesOnceARequestThatTookThePlaceOfThePrintedOne(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	s.raise("ada", "permit make test; permit make deploy; hang")
	run := s.stream("run", "ada", "--json")
	awaitRequest := func(call string) writers.PermissionID {
		repo, err := workspace.Open(s.Dir)
		s.check(err)
		defer func() { s.check(repo.Close()) }()
		ws, err := repo.Select("")
		s.check(err)
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			snapshot, err := ws.Read()
			s.check(err)
			status, err := writers.StatusOf(ws, snapshot)
			s.check(err)
			if len(status.Writers) == 0 || status.Writers[0].Permission == nil || status.Writers[0].Permission.Call != call {
				continue
			}
			if call == "Bash(make test)" { // It is printed, and then answered in a screen.
				s.matches(s.Git("ws", "status"), `make test`)
				_, err = writers.Permit(ws, status.Writers[0].Permission.ID, writers.Permitted)
				s.check(err)
			}
			return status.Writers[0].Permission.ID
		}
		t.Fatalf("ada never asked for %s", call)
		return ""
	}
	awaitRequest("Bash(make test)")
	id := awaitRequest("Bash(make deploy)")
	s.fails(`ada asks to run Bash\(make deploy\)\n.*--id `+string(id)+`(?s:.*)Nothing was done`, "permit")
	s.matches(s.Git("ws", "permit"), `\Aallowed ada: Bash\(make deploy\)\z`)
	run.interrupt()
}

func TestAForegroundRunSaysHowToPermitAndPrintsToItsEnd(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	s.raise("ada", "permit make deploy; say Deployed; hang")
	run := s.stream("run", "ada")
	s.matches(run.until("git ws -w login permit ada"), `^ada asks to run Bash\(make deploy\)$`)
	s.Git("ws", "rename", "login", "renamed")
	s.matches(s.Git("ws", "permit"), `\Aallowed ada: Bash\(make deploy\)\z`)
	s.matches(run.until("Deployed\n"), `Bash\(make deploy\)  allowed$`)
	s.matches(run.interrupt(), `\(\d[.\dms]+\)$`) // The turn's end is logged only as it stops.
}

func TestRequestsOfDetachedWritersAreAnsweredOneByOne(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	s.raise("ada", "edit notes.txt")
	log := s.stream("run", "--log", "-f")
	s.matches(s.Git("ws", "run", "--detach"), `\Aada is running in the background`)
	log.until("ada asks to run")
	runtest.Writer(t, s.Repo, "bo")
	s.raise("bo", "permit make deploy")
	s.matches(s.Git("ws", "run", "bo", "--detach", "--json"), `\A\{"writer":"bo","running":true\}\z`)
	log.until("bo asks to run")

	s.matches(s.Git("ws", "status"), `^    bo +waiting for a permission, on .*\n +Bash\(make deploy\)\n +.git ws -w login permit bo`)
	s.fails(`several writers.*\n.*ada: \w+\(notes.txt\)\n.*bo: Bash\(make deploy\)\nhint: Name one`, "permit")
	id := s.matches(s.Git("ws", "permit", "ada", "--show"), `^  \+\+\+ .*notes.txt\n  @@.*\n  \+.`, `permit --id (\w+)`)
	s.matches(s.Git("ws", "permit", "--id", id, "--json"), `\A\{"writer":"ada",.*"verdict":"permitted"\}\z`)
	s.fails("answered or withdrawn", "permit", "--id", id)
	s.matches(s.Git("ws", "permit", "--deny"), `\Adenied bo: Bash\(make deploy\)\z`)
	log.until(`make deploy\)  denied`)

	s.matches(s.Git("ws", "run", "--stop"), `^ada has stopped.$`, `^bo has stopped.$`)
	log.interrupt()
}

func TestAFinishStopsARunnerInTheMiddleOfItsWork(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	s.raise("ada", "permit make deploy")
	log := s.stream("run", "--log", "-f")
	s.Git("ws", "run", "--detach")
	log.until("ada asks to run")
	s.Git("ws", "finish", "--yes")
	if status := s.Git("ws", "status", "--all", "--json"); strings.Contains(status, `"running":true`) || !strings.Contains(status, `"working":0`) {
		t.Errorf("the writer goes on: %s", status)
	}
	s.fails("is finished", "run", "--detach")
	log.interrupt()
}

func TestAFollowedLogIsAnEntryToALineAsJSON(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	s.raise("ada", "say Hello")
	s.Git("ws", "run", "--once")
	log := s.stream("run", "--log", "--follow", "--json")
	var entry writers.Output
	s.check(json.Unmarshal([]byte(s.matches(log.until(`"Hello"`), `^.*"Hello".*$`)), &entry))
	if entry.Kind != writers.Said || entry.Writer != "ada" {
		t.Errorf("got %+v", entry)
	}
}

func TestTroubleAndPartsAreShown(t *testing.T) {
	s := newRunScene(t)
	runtest.Writer(t, s.Repo, "ada")
	runtest.Writer(t, s.Repo, "bo", "-no-login")
	s.Git("config", "ws.writer.ada.delegates", "bo")
	whole := s.raise("ada", "delegate bo Cover the lockout")
	log := s.stream("run", "--log", "-f")
	s.Git("ws", "run", "ada", "--detach")
	log.until(`\(\d[.\dms]+\)\n`)
	s.matches(s.Git("ws", "list"), `Cover the lockout · for bo · part of `+whole+`$`)

	s.fails("log", "run", "bo")
	s.matches(s.Git("ws", "status"), `^    bo +not running\n +\S.*log`)
	s.matches(s.Git("ws", "writers"), `^bo +not running\n +\S.*log`)
}
