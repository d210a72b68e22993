package place

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// program is made-up code in which every line has an identity, so that a test
// knows what became of it without comparing any text. Like real code, much of
// it is the same few lines over and over.
type program struct {
	random    *rand.Rand
	functions []function
	serial    int
}

// function is a list of statements, of which the first opens it and the last closes it.
type (
	function  []statement
	statement []codeLine
	codeLine  struct {
		id   int
		text string
		// source is the id of the line that this one is a copy of, or its own.
		source int
	}
)

func newProgram(seed uint64) *program {
	p := &program{random: rand.New(rand.NewPCG(seed, 1))}
	for range 4 + p.random.IntN(6) {
		p.functions = append(p.functions, p.function())
	}
	return p
}

func (p *program) name() string {
	words := strings.Fields("open read parse count store check merge token limit queue cache index frame batch")
	p.serial++
	return fmt.Sprint(words[p.random.IntN(len(words))], p.serial)
}

func (p *program) written(texts ...string) statement {
	var lines statement
	for _, text := range texts {
		p.serial++
		lines = append(lines, codeLine{p.serial, text, p.serial})
	}
	return lines
}

func (p *program) statement() statement {
	if p.random.IntN(3) == 0 {
		return p.written(fmt.Sprintf("\t%s, err := %s(ctx)", p.name(), p.name()), "\tif err != nil {", "\t\treturn err", "\t}")
	}
	return p.written(fmt.Sprintf("\t%s = %s(%s)", p.name(), p.name(), p.name()))
}

func (p *program) function() function {
	f := function{p.written("func " + p.name() + "(ctx context.Context) error {")}
	for range 2 + p.random.IntN(5) {
		f = append(f, p.statement())
	}
	return append(f, p.written("\treturn nil", "}", ""))
}

// edit makes one random change of a kind that a programmer would.
func (p *program) edit() {
	i, spot := p.random.IntN(len(p.functions)), p.random.IntN(len(p.functions))
	f := p.functions[i]
	inner := 1 + p.random.IntN(len(f)-1)
	switch kind := p.random.IntN(10); {
	case kind == 0:
		p.functions = slices.Insert(p.functions, spot, p.function())
	case kind == 1 && len(p.functions) > 2:
		p.functions = slices.Delete(p.functions, i, i+1)
	case kind == 2:
		p.functions = slices.Insert(slices.Delete(p.functions, i, i+1), spot, f)
	case kind == 3:
		twin := function{p.function()[0]}
		for _, s := range f[1:] {
			copied := p.written(texts(s)...)
			for j := range copied {
				copied[j].source = s[j].source
			}
			twin = append(twin, copied)
		}
		p.functions = slices.Insert(p.functions, spot, twin)
	case kind <= 5 && inner < len(f)-1:
		p.functions[i] = slices.Delete(f, inner, inner+1)
	case kind <= 7:
		p.functions[i] = slices.Insert(f, inner, p.statement())
	default:
		f[inner][p.random.IntN(len(f[inner]))].text += " // " + p.name()
	}
}

func (p *program) lines() []codeLine {
	return slices.Concat(slices.Concat(p.functions...)...)
}

func texts(lines []codeLine) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = line.text
	}
	return out
}

// isNowAt reports whether l is at a line of code, unedited. To copy a line and
// delete the first one is to move it.
func (l codeLine) isNowAt(code []codeLine, number int) bool {
	there := code[number-1]
	deleted := !slices.ContainsFunc(code, func(other codeLine) bool { return other.id == l.id })
	return there == l || deleted && there.source == l.id && there.text == l.text
}
