package tour

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ConditionKind is what a condition looks at.
type ConditionKind int

// The kinds of condition.
const (
	FieldIs   ConditionKind = iota // Field, Operator, Value
	ScreenIs                       // Value, Negated
	TextShown                      // Value, Negated
)

// Condition is what follows "expect" or "until".
type Condition struct {
	Kind     ConditionKind
	Negated  bool
	Field    string
	Operator string
	Value    string

	// Value as a number, read once because until compares at every tick.
	isNumber, isInt bool
	number          float64
	integer         int64
}

var (
	operators  = []string{"==", "!=", "<", "<=", ">", ">=", "contains"}
	spellings  = map[string]string{"=": "==", "is": "==", "≠": "!=", "≤": "<=", "≥": ">="}
	comparison = regexp.MustCompile(`^([^=!<>≠≤≥]*)([=!<>≠≤≥]+)(.*)$`)
)

// ParseCondition reads what follows "expect", and returns it without any comment too.
func ParseCondition(text string, v Vocabulary) (_ Condition, plain string, _ error) {
	const verb = "expect "
	t, mistakes := parse("", "", []byte(verb+strings.NewReplacer("\r", " ", "\n", " ").Replace(text)), v)
	if len(mistakes) > 0 {
		return Condition{}, "", errors.New(mistakes[0].Cause)
	}
	return t.Steps[0].Condition, strings.TrimSpace(strings.TrimPrefix(t.Steps[0].Source, verb)), nil
}

// splitOperators gives "wood>=3" the three words of "wood >= 3".
func splitOperators(args []word) []word {
	var out []word
	for _, w := range args {
		m := comparison.FindStringSubmatch(w.text)
		if w.quoted || m == nil {
			out = append(out, w)
			continue
		}
		for _, part := range m[1:] {
			if part != "" {
				out = append(out, word{text: part})
			}
		}
	}
	return out
}

// condition sets the step's condition.
func (p *parser) condition(args []word) {
	args = splitOperators(args)
	c := &p.step.Condition
	if len(args) > 1 && (args[0].is("no") || args[0].is("not")) {
		c.Negated, args = true, args[1:]
	}
	if !p.count(args, 1, many) {
		return
	}
	// A field may be called "text" or "screen": an operator tells them apart.
	compares := len(args) > 1 && !args[1].quoted && slices.Contains(operators, operator(args[1]))
	switch {
	case args[0].is("text") && !compares:
		c.Kind, c.Value = TextShown, Fold(p.text(args[1:]))
		if c.Value == "" && len(args) == 2 && args[1].text != "" {
			p.misuse("the text is blank")
		}
	case args[0].is("screen") && !compares:
		c.Kind, c.Value = ScreenIs, p.text(args[1:])
	case args[0].quoted:
		p.misuse("a quoted text is not a field")
	case len(args) == 1:
		c.Field, c.Operator, c.Value = args[0].text, "==", "true"
	case !compares:
		p.fail("%s is not an operator (write FIELD OPERATOR VALUE, with one of %s)", quote(args[1].text), strings.Join(operators, " "))
	case p.count(args, 3, 3):
		c.Field, c.Operator = args[0].text, operator(args[1])
		c.setValue(p.enumerated(c.Field, args[2]))
		if (c.Operator[0] == '<' || c.Operator[0] == '>') && !c.isNumber {
			p.fail("%s is not a number (%s compares a field with a number, such as 3 or -0.5)", quote(c.Value), c.Operator)
		}
	}
}

func operator(w word) string {
	text := strings.ToLower(w.text)
	return cmp.Or(spellings[text], text)
}

func (c *Condition) setValue(w word) {
	c.Value = w.text
	if w.quoted || !numberForm.MatchString(w.text) {
		return
	}
	var err error
	c.number, err = strconv.ParseFloat(w.text, 64)
	c.isNumber = err == nil
	c.integer, err = strconv.ParseInt(w.text, 10, 64)
	c.isInt = err == nil
}

// Holds compares a field's value, which is a bool, int64, uint64, float64 or
// string, as a FieldIs condition says. It is an error when the two could never
// be compared, such as a number and a word.
func (c *Condition) Holds(field any) (bool, error) {
	holds, err := c.compare(field)
	return holds != c.Negated, err
}

func (c *Condition) compare(field any) (bool, error) {
	equality := c.Operator == "==" || c.Operator == "!="
	switch v := field.(type) {
	case string:
		switch {
		case c.Operator == "contains":
			return strings.Contains(Fold(v), Fold(c.Value)), nil
		case equality:
			return (Fold(v) == Fold(c.Value)) == (c.Operator == "=="), nil
		}
		return false, c.mismatch("a text", "compare it with ==, != or contains")
	case bool:
		want := strings.EqualFold(c.Value, "true")
		if !equality || !want && !strings.EqualFold(c.Value, "false") {
			return false, c.mismatch("true or false", "compare it with == true or == false")
		}
		return (v == want) == (c.Operator == "=="), nil
	}
	if !c.isNumber && equality {
		return false, c.mismatch("a number", "compare it with a number, or name its values: [enums] in tickshot.toml, or Game.Enums")
	}
	if !c.isNumber || c.Operator == "contains" {
		return false, c.mismatch("a number", "compare it with a number")
	}
	return c.compareNumber(field), nil
}

func (c *Condition) compareNumber(field any) bool {
	var order int
	switch v := field.(type) {
	case int64:
		order = cmp.Compare(float64(v), c.number)
		if c.isInt {
			order = cmp.Compare(v, c.integer)
		}
	case uint64:
		order = cmp.Compare(float64(v), c.number)
		if exact, err := strconv.ParseUint(c.Value, 10, 64); err == nil {
			order = cmp.Compare(v, exact)
		}
	case float64:
		if math.IsNaN(v) {
			return c.Operator == "!="
		}
		order = cmp.Compare(v, c.number)
	}
	switch c.Operator {
	case "==":
		return order == 0
	case "!=":
		return order != 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	}
	return order >= 0
}

func (c *Condition) mismatch(kind, advice string) error {
	return fmt.Errorf("%s is %s, and cannot be tested with %s %s (%s)", c.Field, kind, c.Operator, c.Value, advice)
}

// Shown reports whether a TextShown condition's value is in text as whole
// words, so that "3 wood" is not found in "13 wood".
func (c *Condition) Shown(text string) bool {
	text = Fold(text)
	first, _ := utf8.DecodeRuneInString(c.Value)
	last, _ := utf8.DecodeLastRuneInString(c.Value)
	for from := 0; ; from++ {
		i := strings.Index(text[from:], c.Value)
		if i < 0 {
			return false
		}
		from += i
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(c.Value):])
		if !oneWord(before, first) && !oneWord(last, after) {
			return true
		}
	}
}

// oneWord reports whether two neighbouring letters belong to one word. In
// scripts that have no letter case there may be no spaces either.
func oneWord(a, b rune) bool {
	inWord := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }
	return inWord(a) && inWord(b)
}
