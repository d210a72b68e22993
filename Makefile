PREFIX ?= $(HOME)/.local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

GOLANGCI_LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
E2E_PACKAGES = @modelcontextprotocol/inspector@2.12.0 @anthropic-ai/claude-code@2.1.358 \
	@openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5 \
	@agentclientprotocol/claude-agent-acp@0.117.1 @agentclientprotocol/codex-acp@2.14.1

BINARIES = git-ws git-ws--serve
LDFLAGS = -s -w -X git-ws/cmd/internal/cli.version=$(VERSION)
TOOLS = $(CURDIR)/.tools

# A static binary starts sooner.
export CGO_ENABLED = 0
# Property tests see the same inputs on every run, unless another seed is named.
export RAPID_SEED ?= 1

.PHONY: build demo install uninstall test lint fuzz e2e stress bench capture clean

build:
	go build -ldflags '$(LDFLAGS)' -o bin/ $(addprefix ./cmd/,$(BINARIES))

demo: build
	@bin/git-ws demo

install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install $(addprefix bin/,$(BINARIES)) '$(DESTDIR)$(PREFIX)/bin'
	@case ":$$PATH:" in *':$(PREFIX)/bin:'*) ;; *) echo 'Add $(PREFIX)/bin to your PATH, so that git finds git-ws.' ;; esac

uninstall:
	rm -f $(foreach binary,$(BINARIES),'$(DESTDIR)$(PREFIX)/bin/$(binary)')

# Needs only Go and git. The log is verbose so that what was skipped can be listed, with the reason.
PACKAGES ?= ./...
test:
	@mkdir -p bin
	@go test -v -count 1 $(PACKAGES) >bin/test.log 2>&1; status=$$?; awk -f .ci/summary.awk bin/test.log; exit $$status

lint:
	go run $(GOLANGCI_LINT) run ./...
	GOOS=darwin go vet ./...
	GOOS=windows go build ./...

# Go fuzzes one target at a time, and by default spends up to a minute on shrinking each new input.
FUZZ ?= .
FUZZTIME ?= 10s
fuzz:
	@set -e; for file in $$(grep -rl --include '*_test.go' '^func Fuzz' */); do \
		for target in $$(sed -n 's/^func \(Fuzz[^(]*\).*/\1/p' $$file | grep -E '$(FUZZ)'); do \
			echo "$$file: $$target"; \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x ./$$(dirname $$file); \
		done; \
	done

# Runs real clients from npm, which need Node 24. The agents also need Linux, unshare and tmux.
E2E ?= E2E
e2e:
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix '$(TOOLS)' $(E2E_PACKAGES)
	GIT_WS_E2E_TOOLS='$(TOOLS)' PATH="$(TOOLS)/node_modules/.bin:$$PATH" go test -tags e2e -run '$(E2E)' -count 1 -timeout 40m ./...

# The reliability trials at full size. See docs/reliability.md.
TRIAL ?= Trial
stress:
	GIT_WS_STRESS=1 go test -v -p 1 -run '$(TRIAL)' -count 1 -timeout 60m ./...

BENCH ?= .
bench:
	go test -run '^$$' -bench '$(BENCH)' -benchtime 31x -timeout 60m ./cmd/internal/bench

# The README's picture: the demo, with one answer finished and the next being worked on.
capture: build
	go run ./cmd/internal/tui/tuitest/capture --width 102 --height 23 y see:CLOSING y see:WORKING -- bin/git-ws demo >bin/terminal-ui.svg
	mv bin/terminal-ui.svg docs/terminal-ui.svg

clean:
	rm -rf bin .tools
