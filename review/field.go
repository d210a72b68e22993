package review

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The limits on fields, in characters unless named otherwise.
const (
	longestFieldName  = 40
	longestOption     = 60
	longestFieldValue = 200
	mostFields        = 50
	mostFieldOptions  = 100
)

// FieldName is a field's name, in lower case. It is also the key of its property.
type FieldName string

// ByState is the name that groups and sorts by state, which no field may have.
const ByState FieldName = "state"

// FieldType says which values a field takes.
type FieldType string

// The types of field.
const (
	TextField     FieldType = "text"
	NumberField   FieldType = "number"
	DateField     FieldType = "date"
	CheckboxField FieldType = "checkbox"
	SelectField   FieldType = "select"
)

// FieldTypes returns every type of field.
func FieldTypes() []FieldType {
	return []FieldType{TextField, NumberField, DateField, CheckboxField, SelectField}
}

// Field is a typed property that a workspace declares for its headings. The JSON keys are a public interface.
type Field struct {
	Name FieldName `json:"name"`
	Type FieldType `json:"type"`
	// Options are a select's, in the order in which they sort.
	Options []string `json:"options,omitempty"`
	// Default is the value of a heading that has none of its own.
	Default string `json:"default,omitempty"`
}

// NewField reads a field as a person gives it: a name, a type such as "select(a, b)", and a default or "".
func NewField(name, typed, fallback string, now time.Time) (field Field, err error) {
	if field.Name, err = parseFieldName(name); err != nil {
		return Field{}, err
	}
	kind, list, hasList := strings.Cut(strings.TrimSpace(typed), "(")
	list, closed := strings.CutSuffix(list, ")")
	field.Type = FieldType(strings.ToLower(strings.TrimSpace(kind)))
	switch {
	case !slices.Contains(FieldTypes(), field.Type) || hasList && field.Type != SelectField:
		return Field{}, refuse(BadInput, "%s is not a type of field. Use text, number, date, checkbox or select(a, b, c).", shortQuote(typed))
	case field.Type == SelectField && (!closed || strings.TrimSpace(list) == ""):
		return Field{}, refuse(BadInput, "%s does not list its options in parentheses. Write it as select(a, b, c).", shortQuote(typed))
	case field.Type == SelectField:
		for option := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSpace(list), ","), ",") {
			if field, err = field.withOption(option); err != nil {
				return Field{}, err
			}
		}
	}
	if field.Default, err = field.Parse(fallback, now); err != nil {
		return Field{}, refuse(BadInput, "The default does not fit. %v", err)
	}
	return field, nil
}

// ParseField reads a declaration as [Field.String] writes it: NAME TYPE, and then = DEFAULT if there is one.
func ParseField(declaration string, now time.Time) (Field, error) {
	name, rest := cutFieldName(declaration)
	if name == "" || rest == "" {
		return Field{}, refuse(BadInput, "%s is not a name and a type. Write it as: severity select(blocker, major, nit) = major", shortQuote(declaration))
	}
	end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		return NewField(name, rest, "", now)
	}
	if strings.HasPrefix(strings.TrimSpace(rest[end:]), "(") {
		end = cmp.Or(strings.Index(rest, ")")+1, len(rest))
	}
	after := strings.TrimSpace(rest[end:])
	for _, opening := range []string{"=", "--default=", "--default ", "default "} {
		if fallback, found := strings.CutPrefix(after, opening); found {
			return NewField(name, rest[:end], fallback, now)
		}
	}
	if after != "" {
		return Field{}, refuse(BadInput, "%s is not a type of field. Use text, number, date, checkbox or select(a, b, c), and put = before a default.", shortQuote(rest))
	}
	return NewField(name, rest, "", now)
}

// cutFieldName splits a declaration after its name, which a colon or an equals sign may follow.
func cutFieldName(declaration string) (name, rest string) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || r == ':' || r == '=' }
	declaration = strings.TrimSpace(declaration)
	end := strings.IndexFunc(declaration, separates)
	if end < 0 {
		return declaration, ""
	}
	return declaration[:end], strings.TrimLeftFunc(declaration[end:], separates)
}

// Shape is the type as it is declared, with a select's options.
func (f Field) Shape() string {
	if f.Type == SelectField {
		return "select(" + strings.Join(f.Options, ", ") + ")"
	}
	return string(f.Type)
}

// String is the field's declaration, such as "severity select(blocker, major, nit) = major".
func (f Field) String() string {
	if f.Default == "" {
		return string(f.Name) + " " + f.Shape()
	}
	return string(f.Name) + " " + f.Shape() + " = " + f.Default
}

// Equal reports whether two fields are declared alike.
func (f Field) Equal(other Field) bool { return f.String() == other.String() }

// Choices are all the values that a select or a checkbox takes. Other types have none.
func (f Field) Choices() []string {
	if f.Type == CheckboxField {
		return []string{Checked, Unchecked}
	}
	return slices.Clone(f.Options)
}

func (f Field) withOption(typed string) (Field, error) {
	option := singleSpaced(typed)
	switch {
	case option == "":
		return f, refuse(BadInput, "An option of %s is empty. Give it a word, or remove it.", f.Name)
	case !utf8.ValidString(option) || strings.ContainsAny(option, ",()") || strings.ContainsFunc(option, unicode.IsControl):
		return f, refuse(BadInput, "The option %s has a comma, a parenthesis or a character that is not text. Take that out.", shortQuote(option))
	case utf8.RuneCountInString(option) > longestOption:
		return f, refuse(BadInput, "The option %s is over the limit of %d characters. Shorten it.", shortQuote(option), longestOption)
	case f.optionIndex(option) >= 0:
		return f, refuse(BadInput, "%s has the option %s already.", f.Name, shortQuote(f.Options[f.optionIndex(option)]))
	case len(f.Options) >= mostFieldOptions:
		return f, refuse(BadInput, "%s is at the limit of %d options. Use a text field instead.", f.Name, mostFieldOptions)
	}
	f.Options = append(slices.Clip(f.Options), option)
	return f, nil
}

func (f Field) optionIndex(option string) int {
	return slices.IndexFunc(f.Options, func(known string) bool { return strings.EqualFold(known, option) })
}

// singleSpaced leaves one plain space between words, and none around them. It spells each accent in one way.
func singleSpaced(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

func foldFieldName(name string) FieldName { return FieldName(singleSpaced(strings.ToLower(name))) }

// The properties that mean something to git-ws or to Org. One that ends in _ stands for all that open on it.
var (
	ownProperties = []string{
		propID, propWriter, propBy, propAt, propHeldBy, propFor, propAsker, propPartOf, propRevspec, propBase, propTip, propHead, propBranch,
		propBlobs, propAfter, propReworded, propDecided, propPatch, propResult, propQuotes, propTo, propDigest, propTrace, propWork,
		propPlan, "PLAN_", "STATE", "WORK_", "READ_", "WS_", "FORGE_",
	}
	orgProperties = []string{
		"ALLTAGS", "BLOCKED", "CLOCKSUM", "CLOCKSUM_T", "CLOSED", "DEADLINE", "FILE", "ITEM", "PRIORITY", "SCHEDULED", "TAGS", "TIMESTAMP",
		"TIMESTAMP_IA", "TODO", "PROPERTIES", "END", "ARCHIVE", "ARCHIVE_", "ATTACH_", "CATEGORY", "COLUMNS", "COOKIE_DATA", "CUSTOM_ID", "DIR",
		"EXPORT_", "HEADER-ARGS", "LAST_REPEAT", "LOGGING", "LOG_INTO_DRAWER", "NOBLOCKING", "ORDERED", "REPEAT_TO_STATE", "UNNUMBERED", "VISIBILITY",
	}
)

func isAmongProperties(key string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return key == name || strings.HasSuffix(name, "_") && strings.HasPrefix(key, name)
	})
}

func parseFieldName(typed string) (FieldName, error) {
	name := foldFieldName(typed)
	key := strings.ToUpper(string(name))
	switch {
	// A property is found in any case, so the name must keep its length in upper case.
	case strings.IndexFunc(key, unicode.IsLetter) != 0 || strings.ContainsFunc(key, isNoPartOfName) || !strings.EqualFold(key, string(name)) || len(key) != len(name):
		return "", refuse(BadInput, "%s cannot be a field's name. Start with a letter, and use only letters, digits, - and _.", shortQuote(typed))
	case utf8.RuneCountInString(key) > longestFieldName:
		return "", refuse(BadInput, "The name %s is over the limit of %d characters. Shorten it.", shortQuote(typed), longestFieldName)
	case isAmongProperties(key, ownProperties):
		return "", refuse(BadInput, "The name %s has a meaning in git-ws already. Choose another, such as my-%s.", shortQuote(string(name)), name)
	case strings.HasSuffix(key, choicesSuffix):
		return "", refuse(BadInput, "To Org, a name that ends in _all lists the choices of another. Choose one without that ending.")
	case isAmongProperties(key, orgProperties):
		return "", refuse(BadInput, "The name %s has a meaning in Org already. Choose another, such as my-%s.", shortQuote(string(name)), name)
	}
	return name, nil
}

func isNoPartOfName(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && r != '-' && r != '_'
}

// Fields are a workspace's fields, in the order of their declarations.
type Fields []Field

// Get returns the field of a name.
func (all Fields) Get(name FieldName) (Field, bool) {
	if i := slices.IndexFunc(all, func(field Field) bool { return field.Name == name }); i >= 0 {
		return all[i], true
	}
	return Field{}, false
}

// Find returns the field of a name in any case, or says which there are.
func (all Fields) Find(name FieldName) (Field, error) {
	if field, found := all.Get(foldFieldName(string(name))); found {
		return field, nil
	}
	if len(all) == 0 {
		return Field{}, refuse(UnknownField, "There is no field %s: the workspace has no fields.", shortQuote(string(name)))
	}
	return Field{}, refuse(UnknownField, "There is no field %s. The fields are %s.", shortQuote(string(name)), Join(all.Names(), ", "))
}

// Names returns the fields' names.
func (all Fields) Names() []FieldName {
	names := make([]FieldName, len(all))
	for i, field := range all {
		names[i] = field.Name
	}
	return names
}
