package quoted

import "testing"

func TestALineIsFoundOnlyIfAllOfItsTextIsInTheFile(t *testing.T) {
	const content = "\ufeffKEY=\r\n\tone two three four\na\xf1o\nkey = \"\\x90\"\n"
	for line, found := range map[string]bool{
		"KEY=": true, "one two three four\r": true, "one two…": true, "…two…four": true, `a\xf1o`: true, "a\ufffdo": true, `key = "\x90"`: true,
		"KEY=swordfish": false, "one two": false, "one…swordfish": false, `a\xf2o`: false, `key = "\x91"`: false,
	} {
		if got := len(notIn(content, []Quote{Line("a.txt", line)})) == 0; got != found {
			t.Errorf("%q: found is %v, want %v", line, got, found)
		}
	}
}
