# The .deb. `make dist` sets the variables, and lays the files out under $TREE.
name: git-ws
version: ${VERSION}
arch: ${ARCH}
maintainer: ${MAINTAINER}
section: vcs
priority: optional
description: |
  workspace in git where coding agents ask and people answer
  You and a coding agent hand each other short questions, each pinned to its
  code. The workspace is an Org file on a git ref, so it has a history and can
  be pushed. The command is git ws.
depends: ["git (>= 1:2.31)"]
contents:
  - { src: "${TREE}", dst: /usr, type: tree, expand: true }
