package agenttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const codexConfig = ".codex/config.toml"

// Codex drives Codex. In a terminal it runs as it does by default, with all of a home's sessions in one daemon.
func Codex() Client {
	return Client{
		Name:    "codex",
		Dialect: Responses{},
		Prepare: prepareCodex,
		Connect: connectCodex,
		Agent:   ".bin/codex-acp",
		Model:   "gpt-6.2-sol",
		Command: codexCommand,
		Greet:   trustCodexHooks,
		Ready:   " default · ",
		Ours:    func(tool string, args Args) Reply { return Reply{Tool: "mcp__ws." + tool, Args: args} },
		// A login shell would lose the sandbox's PATH.
		Shell: func(line string) Reply { return Reply{Tool: "exec_command", Args: Args{"cmd": line, "login": false}} },
		Write: func(path, line string) Reply {
			patch := "*** Begin Patch\n*** Add File: " + path + "\n+" + line + "\n*** End Patch"
			return Reply{Tool: "exec_command", Args: Args{"cmd": "apply_patch <<'END'\n" + patch + "\nEND", "login": false}}
		},
	}
}

func codexProgram(s *Sandbox) string { return s.Tool("@openai/codex-linux-*/vendor/*/bin/codex") }

func prepareCodex(s *Sandbox) {
	s.tb.Helper()
	s.Home.Write(codexConfig, `model_provider = "scripted"
check_for_update_on_startup = false

[tui]
disable_paste_burst = true # or an Enter that soon follows the text is part of it

[model_providers.scripted]
name = "scripted"
base_url = ""
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[projects.`+strconv.Quote(s.Dir)+`]
trust_level = "trusted"
`)
	// Left to itself the daemon takes a minute to stop in a turn, and starts an updater that outlives it.
	s.Home.Write(".codex/app-server-daemon/settings.json", `{"shutdownGraceSeconds": 0, "updater": {"autoUpdateEnabled": false}}`)
	// Waking runs codex by its name.
	s.Env = append(s.Env, "SCRIPTED_KEY="+DummyKey, "PATH="+filepath.Dir(codexProgram(s))+":"+os.Getenv("PATH"))
	s.tb.Cleanup(func() { stopCodexDaemon(s) })
}

func stopCodexDaemon(s *Sandbox) {
	s.tb.Helper()
	if said, err := s.Command(codexProgram(s), "app-server", "daemon", "stop").CombinedOutput(); err != nil {
		s.tb.Errorf("stop Codex's daemon: %v\n%s", err, said)
	}
}

func readCodexConfig(s *Sandbox) string {
	s.tb.Helper()
	config, err := os.ReadFile(s.Home.Path(codexConfig))
	check(s.tb, err)
	return string(config)
}

func connectCodex(s *Sandbox, modelURL string) []string {
	s.tb.Helper()
	// The daemon reads the file anew for each conversation.
	address := regexp.MustCompile(`base_url = ".*"`)
	s.Home.Write(codexConfig, address.ReplaceAllLiteralString(readCodexConfig(s), "base_url = "+strconv.Quote(modelURL+"/v1")))
	return nil
}

func codexCommand(s *Sandbox, launch Launch) *exec.Cmd {
	s.tb.Helper()
	cmd := s.Command(codexProgram(s))
	switch {
	case launch.Prompt != "":
		// With no terminal, nobody can be asked for trust.
		cmd.Args = append(cmd.Args, "exec", "--dangerously-bypass-hook-trust", "--json")
	case launch.Bind != "":
		cmd.Args = append(cmd.Args, "--no-daemon") // The daemon has an environment of its own.
	}
	if launch.Resume {
		stopCodexDaemon(s) // It would still have the conversation loaded, with the last model's address.
		cmd.Args = append(cmd.Args, "resume", "--last")
	}
	if launch.Prompt != "" {
		cmd.Args = append(cmd.Args, launch.Prompt)
	}
	return cmd
}

// trustCodexHooks answers as the user does, on the first run after a set-up.
func trustCodexHooks(s *Sandbox, terminal *Terminal) {
	s.tb.Helper()
	if !strings.Contains(readCodexConfig(s), "trusted_hash") {
		terminal.Await("2. Trust all and continue")
		awaitText(s.tb, "› 2.", func() string { // Codex drops the keys that come too soon.
			terminal.Press("2")
			return terminal.Screen()
		})
		terminal.Press("Enter")
		terminal.AwaitGone("Trust all and continue")
	}
}
