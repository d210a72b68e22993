package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/service"
	"git-ws/gitstore"
	"git-ws/hooks"
	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

const (
	tripTimeout = 30 * time.Second
	// usersLine is a shell line that no bound writer may run.
	usersLine = "git ws settle --finished"
)

// sandbox is a throwaway repository that is its own home, so that none of the user's settings or state is touched.
type sandbox struct {
	binary, dir string
	env         []string
}

// checkRoundTrip plays a client's part against the real server, and then against each client's hook.
func checkRoundTrip(ctx context.Context, opts service.Doctor) (findings []finding.Finding) {
	const server finding.Subject = "mcp"
	ctx, cancel := context.WithTimeout(ctx, tripTimeout)
	defer cancel()
	dir, err := os.MkdirTemp("", "git-ws-doctor")
	if err != nil {
		return []finding.Finding{server.Fault("%v", err).WithFix("Set TMPDIR to a directory that you can write to.")}
	}
	defer func() {
		if err := os.RemoveAll(dir); err != nil {
			findings = append(findings, server.Note("%v", err).WithFix("Delete %s.", dir))
		}
	}()
	s := newSandbox(opts.Site.Binary, dir)
	if err = gitstore.Init(dir); err == nil {
		err = s.bound(ctx, "doctor", func(client *mcpclient.Client) error { return s.ask(ctx, client) })
	}
	if err != nil {
		return []finding.Finding{server.Fault("%v", err).WithFix(reinstall)}
	}
	findings = append(findings, server.OK("a question asked over MCP reached `git ws list`"))
	for _, installer := range opts.Installers {
		if hooked, hasHooks := installer.(install.Hooked); hasHooks && hooked.Client().Installed() {
			about := finding.Subject(hooked.Client().Name + " hook")
			if reason, err := s.denial(ctx, hooked, opts.Adapters); err != nil {
				findings = append(findings, about.Fault("%v", err).WithFix(reinstall))
			} else {
				findings = append(findings, about.OK("denied a writer `%s`: %s.", usersLine, reason))
			}
		}
	}
	return findings
}

func newSandbox(binary, dir string) sandbox {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") || strings.HasPrefix(variable, "XDG_") || strings.Contains(variable, "_PROJECT_DIR=")
	})
	return sandbox{binary, dir, append(env, "HOME="+dir, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Doctor", "GIT_AUTHOR_EMAIL=doctor@example.org")}
}

func (s sandbox) run(ctx context.Context, input []byte, args ...string) (string, error) {
	command := exec.CommandContext(ctx, s.binary, args...)
	command.Dir, command.Env, command.Stdin = s.dir, s.env, bytes.NewReader(input)
	return run(command)
}

// bound calls do while a server runs that is bound to a workspace named after its client.
func (s sandbox) bound(ctx context.Context, name string, do func(*mcpclient.Client) error) error {
	client, err := mcpclient.Start(ctx, mcpclient.Options{Binary: s.binary, Dir: s.dir, Env: s.env, Name: name})
	if err != nil {
		return err
	}
	if _, err = client.Do(ctx, prompt.SetWorkspaceTool, mcpclient.Args{"name": name}); err == nil {
		err = do(client)
	}
	return errors.Join(err, client.Close())
}

func (s sandbox) ask(ctx context.Context, client *mcpclient.Client) error {
	const label = "Does this reach you?"
	if _, err := client.Do(ctx, prompt.QuestionTool, mcpclient.Args{"label": label, "note": []string{"why :: it is a test"}}); err != nil {
		return err
	}
	listing, err := s.run(ctx, nil, "list")
	if err == nil && !strings.Contains(listing, label) {
		return errors.New("a question asked over MCP is not in `git ws list`")
	}
	return err
}

// denial plays one tool call before and after binding, and returns the first sentence of the reason that it was denied with.
func (s sandbox) denial(ctx context.Context, hooked install.Hooked, adapters []hooks.Adapter) (reason string, err error) {
	name := hooked.Client().Name
	conversation := "doctor-" + name
	introduces := slices.ContainsFunc(adapters, func(a hooks.Adapter) bool { return string(a.Traits().Name) == name && a.Traits().ServerPerConversation })
	payload, err := hooked.ShellPayload(conversation, s.dir, usersLine)
	if err != nil {
		return "", err
	}
	output, err := s.run(ctx, payload, "hook", name)
	if err != nil {
		return "", err
	}
	if output != "" {
		return "", fmt.Errorf("it steered an agent that is not bound: %s", output)
	}
	err = s.bound(ctx, name, func(client *mcpclient.Client) (err error) {
		if introduces {
			if _, err := client.Do(ctx, toolcall.IntroduceTool, mcpclient.Args{"conversation": conversation}); err != nil {
				return err
			}
		}
		output, err = s.run(ctx, payload, "hook", name)
		return err
	})
	if err != nil {
		return "", err
	}
	// Clients spell a denial in one of three ways.
	for verdict, words := range map[string]string{
		"hookSpecificOutput.permissionDecision": "hookSpecificOutput.permissionDecisionReason",
		"permissionDecision":                    "permissionDecisionReason",
		"decision":                              "reason",
	} {
		if gjson.Get(output, verdict).Str == "deny" {
			reason, _, _ = strings.Cut(gjson.Get(output, words).Str, ". ")
			return strings.TrimSuffix(reason, "."), nil
		}
	}
	return "", fmt.Errorf("it did not deny a writer `%s`, and said %q", usersLine, output)
}
