package review

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// The two values of a checkbox.
const (
	Checked   = "yes"
	Unchecked = "no"
)

// How Org spells them.
const (
	orgChecked   = "[X]"
	orgUnchecked = "[ ]"
)

// Parse reads a value as a person types it, and returns the one way in which it is shown. A blank
// text is no value, and gives "". With a zero time, words such as "today" are refused.
func (f Field) Parse(typed string, now time.Time) (string, error) {
	text := strings.TrimSpace(typed)
	switch length := utf8.RuneCountInString(text); {
	case text == "":
		return "", nil
	case !utf8.ValidString(text):
		return "", refuse(BadInput, "The value of %s is not UTF-8: %s", f.Name, shortQuote(text))
	case strings.ContainsAny(text, "\r\n"):
		return "", refuse(BadInput, "The value of %s must be one line: %s", f.Name, shortQuote(text))
	case length > longestFieldValue:
		return "", refuse(BadInput, "The value of %s is %d characters; the limit is %d, so cut %d.", f.Name, length, longestFieldValue, length-longestFieldValue)
	}
	switch f.Type {
	case NumberField:
		if number, isNumber := parseNumber(text); isNumber {
			return number, nil
		}
		return "", refuse(BadInput, "%s takes a number, and %s is not one. Write it as 1200, -3 or 2.5.", f.Name, shortQuote(text))
	case DateField:
		date, err := parseDate(singleSpaced(text), now)
		if err != nil {
			return "", refuse(BadInput, "%s takes a date, and %s %v.", f.Name, shortQuote(text), err)
		}
		return date, nil
	case CheckboxField:
		switch strings.ToLower(singleSpaced(text)) {
		case Checked, "y", "true", "t", "on", "1", "x", "[x]", "checked":
			return Checked, nil
		case Unchecked, "n", "false", "nil", "off", "0", "[]", orgUnchecked, "unchecked":
			return Unchecked, nil
		}
		return "", refuse(BadInput, "%s is a checkbox, and takes yes or no, not %s.", f.Name, shortQuote(text))
	case SelectField:
		if slices.Contains(f.Options, text) {
			return text, nil
		} else if i := f.optionIndex(singleSpaced(text)); i >= 0 {
			return f.Options[i], nil
		}
		return "", refuse(BadInput, "%s has no option %s. Its options are %s.", f.Name, shortQuote(text), strings.Join(f.Options, ", "))
	default:
		return text, nil
	}
}

// parseNumber keeps every digit that counts, which a float would not.
func parseNumber(text string) (string, bool) {
	sign := ""
	if rest := strings.TrimPrefix(strings.TrimPrefix(text, "-"), "−"); rest != text {
		sign, text = "-", rest
	} else {
		text = strings.TrimPrefix(text, "+")
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if digits := whole + fraction; digits == "" || strings.Trim(digits, "0123456789") != "" || len(digits)+len("-0.") > longestFieldValue {
		return "", false
	}
	number := strings.TrimSuffix(cmp.Or(strings.TrimLeft(whole, "0"), "0")+"."+strings.TrimRight(fraction, "0"), ".")
	if number == "0" {
		return number, true
	}
	return sign + number, true
}

// compareNumbers orders two that parseNumber gave.
func compareNumbers(one, other string) int {
	a, aIsNegative := strings.CutPrefix(one, "-")
	b, bIsNegative := strings.CutPrefix(other, "-")
	switch {
	case aIsNegative && bIsNegative:
		a, b = b, a
	case aIsNegative:
		return -1
	case bIsNegative:
		return 1
	}
	return cmp.Or(cmp.Compare(strings.Index(a+".", "."), strings.Index(b+".", ".")), strings.Compare(a, b))
}

// stored spells a value that [Field.Parse] gave as Org does.
func (f Field) stored(value string) string {
	switch {
	case f.Type == CheckboxField && value == Checked:
		return orgChecked
	case f.Type == CheckboxField && value == Unchecked:
		return orgUnchecked
	case f.Type == DateField && value != "":
		return orgTimestamp(value)
	}
	return value
}

// Compare orders two values that fit the field: options as they are declared, a checked box first, and text in any case.
func (f Field) Compare(one, other string) int {
	switch f.Type {
	case NumberField:
		return compareNumbers(one, other)
	case SelectField:
		return cmp.Compare(slices.Index(f.Options, one), slices.Index(f.Options, other))
	case CheckboxField:
		return strings.Compare(other, one)
	case TextField, DateField:
	}
	return strings.Compare(strings.ToLower(one), strings.ToLower(other))
}

// FieldValue is what one heading has in one field.
type FieldValue struct {
	Field Field
	// Text is the value as [Field.Parse] gives it, or as the file has it if it is unfit. It is "" for none.
	Text string
	// IsDefault means that the heading has no value of its own, so that Text is the field's default.
	IsDefault bool
	// Unfit means that the field does not take the value, which a pull or an earlier declaration has left.
	Unfit bool
}

// String is the value in a list, such as "severity=nit".
func (v FieldValue) String() string {
	if v.Unfit {
		return string(v.Field.Name) + "=" + Shorten(v.Text, longestOption) + " (does not fit)"
	}
	return string(v.Field.Name) + "=" + v.Text
}

// JSON gives a number as a number and a checkbox as a boolean. Any other value, and one that is unfit, is a string.
func (v FieldValue) JSON() json.RawMessage {
	switch {
	case v.Unfit || v.Text == "":
	case v.Field.Type == NumberField:
		return json.RawMessage(v.Text)
	case v.Field.Type == CheckboxField:
		return strconv.AppendBool(nil, v.Text == Checked)
	}
	quoted, _ := json.Marshal(v.Text) // Every string has a JSON form.
	return quoted
}

// TakesFields reports whether the heading is of a kind that has fields: a question, a subject, a fact or a note.
func (h Heading) TakesFields() bool {
	if h.IsEntry() {
		return false
	}
	kind := h.otherKind()
	return kind == "" || kind == NoteKind || kind == HeldKind
}

// Value returns what the heading has in a field.
func (h Heading) Value(field Field) FieldValue {
	if !h.TakesFields() {
		return FieldValue{Field: field}
	}
	stored := h.storedValue(field.Name)
	text, err := field.Parse(stored, time.Time{})
	switch {
	case err != nil:
		return FieldValue{Field: field, Text: stored, Unfit: true}
	case text == "":
		return FieldValue{Field: field, Text: field.Default, IsDefault: field.Default != ""}
	}
	return FieldValue{Field: field, Text: text}
}

// Values returns the heading's values, defaults included, in the order of the fields. A field in which it has none is left out.
func (h Heading) Values() (values []FieldValue) {
	for _, field := range h.Fields() {
		if value := h.Value(field); value.Text != "" {
			values = append(values, value)
		}
	}
	return values
}

// OwnValues spells the heading's values that are not defaults, as in "severity=nit".
func (h Heading) OwnValues() (words []string) {
	for _, value := range h.Values() {
		if !value.IsDefault {
			words = append(words, value.String())
		}
	}
	return words
}

// Fields returns the fields that the heading can have: its workspace's, if it takes any.
func (h Heading) Fields() Fields {
	if fields := h.ws.Fields(); len(fields) > 0 && h.TakesFields() {
		return fields
	}
	return nil
}

// setValue stores a value that [Field.Parse] gave, in place of every line that the heading has for the field.
func (h Heading) setValue(field Field, value string) {
	if h.linesOf(field.Name) > 1 || value == "" {
		h.node.TakeProperties(h.ws.doc.NewHeading(1, ""), func(key string) bool { return strings.EqualFold(key, string(field.Name)) })
	}
	h.node.SetProperty(string(field.Name), field.stored(value))
}

// storedValue is the heading's property for a field. The zero value, which stands for no heading, has none.
func (h Heading) storedValue(name FieldName) string {
	if h.node == nil {
		return ""
	}
	return h.node.Property(string(name))
}

// linesOf counts the heading's properties for a field.
func (h Heading) linesOf(name FieldName) (count int) {
	if h.node == nil {
		return 0
	}
	for key := range h.node.Properties {
		if strings.EqualFold(key, string(name)) {
			count++
		}
	}
	return count
}
