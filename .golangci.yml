version: "2"

run:
  build-tags: [e2e, dist]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Commands print through a buffer, whose Flush reports the first failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports only go down. See docs/architecture.md.
      rules:
        org-stands-alone:
          files: ["${base-path}/org/**", "!$test"]
          deny:
            - { pkg: git-ws/review, desc: org knows nothing of workspaces }
            - { pkg: git-ws/gitstore, desc: org knows nothing of git }
        gitstore-stands-alone:
          files: ["${base-path}/gitstore/**", "!$test"]
          deny:
            - { pkg: git-ws/org, desc: gitstore knows nothing of Org }
            - { pkg: git-ws/review, desc: gitstore knows nothing of questions }
        rules-are-pure:
          files:
            - "${base-path}/review/*.go"
            - "${base-path}/review/prompt/**"
            - "${base-path}/review/view/**"
            - "!$test"
          deny:
            - { pkg: os, desc: no I/O here; pass the result in }
            - { pkg: git-ws/gitstore, desc: no git here; pass the result in }
            - { pkg: git-ws/review/place, desc: excerpts are passed in }
        below-workspace:
          files: ["${base-path}/review/**", "!${base-path}/review/{workspace,viewed,code,checks,why,printed,writers,team,action,screen,editing}/**", "!$test"]
          deny: [{ pkg: git-ws/review/workspace, desc: imports only go down }]
        below-code:
          files: ["${base-path}/review/**", "!${base-path}/review/{code,checks,why,writers,team,action,screen,editing}/**", "!$test"]
          deny: [{ pkg: git-ws/review/code, desc: imports only go down }]
        below-writers:
          files: ["${base-path}/review/**", "!${base-path}/review/{writers,team,action,screen,editing}/**", "!$test"]
          deny: [{ pkg: git-ws/review/writers, desc: imports only go down }]
        below-team:
          files: ["${base-path}/review/**", "!${base-path}/review/{team,action,screen,editing}/**", "!$test"]
          deny: [{ pkg: git-ws/review/team, desc: imports only go down }]
        below-action:
          files: ["${base-path}/review/**", "!${base-path}/review/{action,screen,editing}/**", "!$test"]
          deny: [{ pkg: git-ws/review/action, desc: imports only go down }]
        below-screen:
          files: ["${base-path}/review/**", "!${base-path}/review/screen/**", "!$test"]
          deny: [{ pkg: git-ws/review/screen, desc: imports only go down }]
        below-the-interfaces:
          files: ["${base-path}/org/**", "${base-path}/gitstore/**", "${base-path}/review/**", "!$test"]
          deny:
            - { pkg: git-ws/hooks, desc: imports only go down }
            - { pkg: git-ws/cmd, desc: imports only go down }
        only-gitstore-speaks-git:
          files: ["!${base-path}/gitstore/**", "!$test"]
          deny:
            - { pkg: github.com/go-git, desc: go through gitstore }
  exclusions:
    rules:
      - linters: [staticcheck, revive]
        text: "(ST1005|error-strings)"
        path: ^review/ # Refusals are whole sentences, for people and models to read.
      - linters: [unparam]
        text: '\.apply - result 0' # An act that is never refused still implements review.Act.

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
