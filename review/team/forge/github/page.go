package github

import (
	"errors"
	"fmt"
	"strings"
)

// page is a part of a list. It may be empty and not be the last.
type page[Node any] struct {
	Nodes    []*Node
	PageInfo struct {
		HasNextPage bool
		EndCursor   *string
	}
}

const pageInfo = `pageInfo { hasNextPage endCursor }`

// list gathers pages.
type list[Node any] struct {
	nodes []Node
	after *string
	done  bool
}

var errNoProgress = errors.New("a list has a next page, and no way to it")

// add takes no page for a list that is done.
func (l *list[Node]) add(p *page[Node]) error {
	if l.done {
		return nil
	}
	if p == nil {
		return errors.New("a list is missing")
	}
	for _, node := range p.Nodes {
		if node != nil {
			l.nodes = append(l.nodes, *node)
		}
	}
	next := p.PageInfo.EndCursor
	if p.PageInfo.HasNextPage && (next == nil || l.after != nil && *next == *l.after) {
		return errNoProgress
	}
	l.after, l.done = next, !p.PageInfo.HasNextPage
	return nil
}

// batch is many fields in one request. Each has an alias, and its values go in variables.
type batch struct {
	declared, fields []string
	given            variables
}

// variable returns the name by which a field can use a value.
func (b *batch) variable(kind string, value any) string {
	if b.given == nil {
		b.given = variables{}
	}
	name := fmt.Sprint("v", len(b.declared))
	b.declared, b.given[name] = append(b.declared, "$"+name+": "+kind), value
	return "$" + name
}

func (b *batch) add(field string) { b.fields = append(b.fields, alias(len(b.fields))+": "+field) }

func alias(index int) string { return fmt.Sprint("f", index) }

func (b *batch) text(operation string) string {
	return fmt.Sprintf("%s(%s) {\n%s\n}", operation, strings.Join(b.declared, ", "), strings.Join(b.fields, "\n"))
}
