package toolcall

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxLine bounds the parser's recursion. Linux passes no longer argument to a shell.
	maxLine = 128 << 10
	// maxWrapping bounds how far a command is followed through env, sh -c and the like.
	maxWrapping = 16
)

// script is what a shell line does, as far as reading it can tell.
type script struct {
	// typed has the line's own commands as they were typed, unless it is opaque.
	typed []string
	// checks has those of them that run another as a check.
	checks map[string]typedCheck
	// commands has all that would run, at any depth.
	commands []command
	// read and written are the full paths of its redirections.
	read, written []string
	// opaque says that it may do more than its commands' words show: it has a
	// substitution, writes through a redirection, or could not be parsed.
	opaque bool
}

// reader collects a script from a line, or from a line within it.
type reader struct {
	*script
	site  Site
	scope scope
	line  string
	depth int
}

// script reads the line of a call of [Bash].
func (c Call) script(site Site) *script {
	site.Dir = absolute(site.Dir, c.Dir)
	r := reader{script: &script{}, site: site, scope: newScope(site)}
	r.readLine(c.Argument)
	if r.opaque {
		r.typed = nil
	}
	return r.script
}

// readLine works on a copy of the reader, so that a cd ends with its line.
func (r reader) readLine(line string) {
	r.line = line
	if len(line) <= maxLine {
		if file, err := syntax.NewParser().Parse(strings.NewReader(line), ""); err == nil {
			syntax.Walk(file, r.visit)
			return
		}
	}
	// A shell runs what comes before a mistake, and may know syntax that the parser does not.
	r.opaque = true
	for piece := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(";&|(){}`\n", c) }) {
		r.run(strings.FieldsFunc(piece, func(c rune) bool { return strings.ContainsRune(" \t\r'\"", c) }), "")
	}
}

func (r reader) readSubshell(statements []*syntax.Stmt) {
	for _, statement := range statements {
		syntax.Walk(statement, r.visit)
	}
}

func (r *reader) visit(node syntax.Node) (descend bool) {
	switch node := node.(type) {
	case *syntax.Subshell:
		r.readSubshell(node.Stmts)
		return false
	case *syntax.CmdSubst:
		r.opaque = true
		r.readSubshell(node.Stmts)
		return false
	case *syntax.ProcSubst:
		r.opaque = true
		r.readSubshell(node.Stmts)
		return false
	case *syntax.Stmt:
		r.readStatement(node)
	case *syntax.Assign:
		if node.Name != nil && node.Value != nil {
			r.scope.set(node.Name.Value, r.text(node.Value))
		}
	case *syntax.WordIter:
		if len(node.Items) > 0 {
			r.scope.set(node.Name.Value, r.text(node.Items[0]))
		}
	}
	return true
}

func (r *reader) readStatement(statement *syntax.Stmt) {
	input := ""
	for _, redirect := range statement.Redirs {
		input = cmp.Or(r.readRedirect(redirect), input)
	}
	switch cmd := statement.Cmd.(type) {
	case *syntax.CallExpr:
		r.noteTyped(cmd)
		r.noteCheck(cmd)
		r.run(r.texts(cmd.Args), input)
	case *syntax.DeclClause:
		r.noteTyped(cmd)
		r.run([]string{cmd.Variant.Value}, "")
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		r.noteTyped(cmd)
	}
}

func (r *reader) noteTyped(cmd syntax.Command) {
	if r.depth == 0 {
		r.typed = append(r.typed, r.source(cmd))
	}
}

// readRedirect notes a redirection's file, or returns the text that it feeds in.
func (r *reader) readRedirect(redirect *syntax.Redirect) (input string) {
	target := r.text(redirect.Word)
	switch op := redirect.Op; {
	case op == syntax.Hdoc, op == syntax.DashHdoc:
		return r.text(redirect.Hdoc)
	case op == syntax.WordHdoc:
		return target
	case op == syntax.RdrIn:
		r.read = append(r.read, r.scope.path(target))
	case op == syntax.DplIn, op == syntax.DplOut && strings.Trim(target, "0123456789-") == "":
	case !wordSet("/dev/null /dev/stdout /dev/stderr").has(target):
		r.opaque = true
		r.written = append(r.written, r.scope.path(target))
	}
	return ""
}

func (r *reader) source(node syntax.Node) string {
	end := min(node.End().Offset(), uint(len(r.line)))
	return r.line[min(node.Pos().Offset(), end):end]
}
