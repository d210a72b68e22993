PREFIX ?= $(HOME)/.local
RELEASE = cmd/internal/release
# Unlike PREFIX, these are not taken from the environment, where they may mean something else.
VERSION := $(shell sh $(RELEASE)/version.sh)
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
MAINTAINER = git-ws

NFPM = github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0
GOLANGCI_LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
E2E_PACKAGES = @modelcontextprotocol/inspector@2.12.0 @anthropic-ai/claude-code@2.1.358 @github/copilot@1.0.102 \
	@openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5 \
	@agentclientprotocol/claude-agent-acp@0.117.1 @agentclientprotocol/codex-acp@2.14.1
E2E_EDITORS = code-server=4.114.0 helix=25.07.1
BEADS = github.com/steveyegge/beads/cmd/bd@v0.22.0
NPM_PEERS = backlog.md@1.52.0 difit@2.2.7
READERS = lazygit=0.62.1 git-delta=0.19.2

BINARIES = ./cmd/git-ws ./cmd/git-ws--serve
LDFLAGS = -s -w -X git-ws/cmd/internal/cli.version=$(VERSION)
TOOLS = $(CURDIR)/.tools
PEERS = $(TOOLS)/peers

# A static binary starts sooner.
export CGO_ENABLED = 0
# Property tests see the same inputs on every run, unless another seed is named.
export RAPID_SEED ?= 1

.PHONY: build demo share install uninstall dist test cover test-dist lint lint-editors fuzz e2e stress bench bench-peers capture clean

build:
	go build -buildvcs=false -ldflags '$(LDFLAGS)' -o bin/ $(BINARIES)

demo: build
	@bin/git-ws demo

# What is installed beside the binaries: man pages, completion scripts, plug-ins and the manual.
share:
	@rm -rf bin/share && mkdir -p bin/share/doc/git-ws bin/share/fish/vendor_conf.d
	go build -buildvcs=false -o bin/ ./$(RELEASE)
	@bin/release share bin/share '$(VERSION)'
	@cp cmd/internal/cli/shell/_git_ws bin/share/zsh/site-functions
	@cp cmd/internal/cli/shell/git-ws.fish bin/share/fish/vendor_conf.d
	@cp -R README.md CHANGELOG.md docs bin/share/doc/git-ws
	@rm bin/share/doc/git-ws/docs/*.go
	@chmod -R u=rwX,go=rX bin/share

install: build share
install uninstall:
	@$(SUDO) sh $(RELEASE)/install.sh $@ "$(PREFIX)" "$(DESTDIR)"

# An archive for each platform, and a .deb for each Linux, where zsh and man have their own ways.
dist: share
	@rm -rf dist bin/dist
	@set -e; umask 022; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=git-ws_$(VERSION)_$${os}_$$arch; tree=bin/dist/$$name; \
		echo "dist/$$name.tar.gz"; \
		GOOS=$$os GOARCH=$$arch go build -buildvcs=false -trimpath -ldflags '$(LDFLAGS)' -o $$tree/bin/ $(BINARIES); \
		cp -R bin/share $$tree; \
		bin/release archive $$tree dist/$$name.tar.gz; \
		test $$os = linux || continue; \
		mv $$tree/share/zsh/site-functions $$tree/share/zsh/vendor-completions; \
		gzip -9n $$tree/share/man/man1/*; \
		TREE=$$tree ARCH=$$arch VERSION='$(VERSION)' MAINTAINER="$(MAINTAINER)" \
			go run $(NFPM) package --config $(RELEASE)/nfpm.yaml --target dist/git-ws_$(VERSION)_$$arch.deb; \
	done
	@bin/release sums dist/*.tar.gz $$(find dist -name '*.deb' | sort) >dist/SHA256SUMS

# Needs only Go and git. The log is verbose so that what was skipped can be listed, with the reason.
PACKAGES ?= ./...
TESTS ?= .
test:
	@mkdir -p bin
	@go test -v -count 1 -timeout 30m -run '$(TESTS)' $(PACKAGES) >bin/test.log 2>&1; status=$$?; awk -f .ci/summary.awk bin/test.log; exit $$status

# The tests and the binaries that they run count into one directory. It takes -exec to name it, since go test sets GOCOVERDIR itself.
COVER = $(CURDIR)/bin/cover
cover:
	@rm -rf '$(COVER)' && mkdir -p '$(COVER)'
	@go test -count 1 -timeout 30m -coverpkg git-ws/... -exec "env 'GOCOVERDIR=$(COVER)'" $(PACKAGES) -args '-test.gocoverdir=$(COVER)' >bin/cover.log 2>&1; \
		status=$$?; grep -E '^(--- )?FAIL' bin/cover.log; \
		go tool covdata percent -i '$(COVER)' && go tool covdata textfmt -i '$(COVER)' -o bin/cover.out && exit $$status

# Installs from the archive and the .deb of this platform. It is apart from `make test` because it downloads nfpm.
test-dist:
	go test -tags dist -run Dist -count 1 -timeout 20m ./$(RELEASE)

lint:
	go run $(GOLANGCI_LINT) run ./...
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=windows go build ./...

# Each script names the tools that it needs.
lint-editors:
	@status=0; for lint in editors/*/lint; do echo "$$lint"; "$$lint" || status=1; done; exit $$status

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

# Runs real clients from npm, which need Node 24, the web page in Firefox, and editors from conda-forge.
# The agents and Firefox also need Linux and unshare, and the agents tmux.
E2E ?= E2E
e2e:
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix '$(TOOLS)' $(E2E_PACKAGES)
	if command -v micromamba >/dev/null; then .ci/conda '$(TOOLS)/editors' $(E2E_EDITORS); \
	else echo 'code-server and Helix are left out unless they are on the PATH: installing them needs micromamba.'; fi
	GIT_WS_E2E_TOOLS='$(TOOLS)' PATH="$(TOOLS)/node_modules/.bin:$$PATH$$(test ! -d '$(TOOLS)/editors' || echo ':$(CURDIR)/.ci/e2e:$(TOOLS)/editors/bin')" go test -tags e2e -run '$(E2E)' -count 1 -timeout 40m ./...

# The reliability trials at full size. See docs/reliability.md.
TRIAL ?= Trial
stress:
	GIT_WS_STRESS=1 go test -v -p 1 -run '$(TRIAL)' -count 1 -timeout 60m ./...

# The peers need npm and Linux. They run with no network, and no daemon of theirs is left.
BENCH ?= .
# A directory of Go code to make the fixtures from, in place of the Go toolchain's source.
SOURCE =
export GIT_WS_BENCH_SOURCE = $(SOURCE)
BENCHMARK = go test -run '^$$' -benchtime 31x -timeout 60m
bench:
	$(BENCHMARK) -bench '$(BENCH)' ./cmd/internal/bench
ifeq ($(BENCH),.)
	@if command -v npm >/dev/null && command -v unshare >/dev/null && command -v ip >/dev/null; then $(MAKE) bench-peers; else echo 'The peers are left out: they need npm, unshare and ip.'; fi
endif

bench-peers:
	GOBIN='$(PEERS)' go install $(BEADS)
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix '$(PEERS)' $(NPM_PEERS)
	ln -sf '$(PEERS)'/node_modules/backlog.md-linux-*/backlog '$(PEERS)'/node_modules/.bin/difit '$(PEERS)'
	if command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --prefix '$(PEERS)/conda' --channel conda-forge $(READERS) && ln -sf '$(PEERS)'/conda/bin/lazygit '$(PEERS)'/conda/bin/delta '$(PEERS)'; \
	else echo 'lazygit and delta are left out unless they are on the PATH: installing them needs micromamba.'; fi
	GIT_WS_PEERS='$(PEERS)' $(BENCHMARK) -bench 'Peers|BenchmarkReview' -exec '$(CURDIR)/.ci/isolated' ./cmd/internal/bench

# The manual's pictures, from the demo.
CAPTURE = go run ./cmd/internal/tui/tuitest/capture
capture: build
	$(CAPTURE) --width 102 --height 23 see:Asked y see:Finished y see:Working -- bin/git-ws demo >bin/terminal-ui.svg
	$(CAPTURE) --width 102 --height 22 see:Asked y see:Finished G see:Proposed -- bin/git-ws demo >bin/proposal.svg
	$(CAPTURE) --width 102 --height 20 see:Asked y see:Finished up see:'for this question' -- bin/git-ws demo >bin/work.svg
	$(CAPTURE) --width 120 --height 26 see:Asked y see:Finished d see:viewed see:session.go -- bin/git-ws demo >bin/review.svg
	mv bin/*.svg docs

clean:
	rm -rf bin dist .tools
