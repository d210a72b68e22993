package place

import (
	"strings"
	"testing"
	"unicode/utf16"

	"git-ws/review"
)

func TestFilesAreReadAsGitConvertsThem(t *testing.T) {
	t.Parallel()
	inUTF16 := func(text string) string {
		data := []byte{0xff, 0xfe}
		for _, unit := range utf16.Encode([]rune(text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return string(data)
	}
	for attributes, onDisk := range map[string]func(string) string{
		"working-tree-encoding=windows-1252":          strings.NewReplacer("ö", "\xf6").Replace,
		"working-tree-encoding=windows-1252 eol=crlf": strings.NewReplacer("ö", "\xf6", "\n", "\r\n").Replace,
		"working-tree-encoding=UTF-16LE-BOM":          inUTF16,
		"eol=crlf":                                    strings.NewReplacer("\n", "\r\n").Replace,
		"ident":                                       strings.NewReplacer("$Id$", "$Id: 0123 $").Replace,
	} {
		t.Run(attributes, func(t *testing.T) {
			t.Parallel()
			const line = "schön $Id$"
			p, text := newProject(t), "first\n"+line+"\nlast\n"
			p.Write(".gitattributes", "*.txt "+attributes+"\n")
			p.Write("a.txt", onDisk(text))
			origin := p.Commit("base")
			var places []review.Place
			for _, revspec := range []string{"", "HEAD", "HEAD^!"} {
				anchor := p.pin(revspec, Request{File: "a.txt", Line: 2})
				if places = append(places, anchor.Place); len(anchor.Lines) != 1 || anchor.Lines[0] != line {
					t.Errorf("at %q the line is %q", revspec, anchor.Lines)
				}
				p.wantPosition(anchor.Place, origin, "same a.txt:2")
				p.wantPosition(p.pin(revspec, Request{File: "a.txt"}).Place, origin, "same a.txt:0")
			}
			p.Write("a.txt", onDisk("new\n"+text))
			for _, place := range places {
				p.wantPosition(place, origin, "moved a.txt:3")
			}
		})
	}
}

func TestAnExcerptWithReplacedBytesStillFitsItsFile(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.txt", "first\ncaf\xe9\nlast\n")
	origin := p.Commit("base")
	place := p.pin("", Request{File: "a.txt", Line: 2}).Place
	place.Excerpt.Lines[1] = "caf\uFFFD"
	p.Write("a.txt", "new\nfirst\ncaf\xe9\nlast\n")
	p.wantPosition(place, origin, "moved a.txt:3")
}

func TestAFileOfTooManyLines(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.txt", "one\n")
	place := p.pin("", Request{File: "a.txt", Line: 1}).Place
	p.Write("a.txt", strings.Repeat("\n", maxLines+1))
	p.wantPosition(place, "", "changed a.txt:1")
	p.Commit("base")
	for _, revspec := range []string{"", "HEAD^!"} {
		p.wantRefusal(revspec, Request{File: "a.txt", Line: 1}, "2 million lines")
		wantExcerpt(t, p.pin(revspec, Request{File: "a.txt"}), review.LargeFile, "")
	}
	p.Write("a.txt", "one\n")
	p.wantRefusal("HEAD", Request{File: "a.txt", Line: 1}, "leave the revspec out")
}
