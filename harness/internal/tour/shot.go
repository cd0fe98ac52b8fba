package tour

import (
	"slices"
	"strconv"
	"strings"
)

func (p *parser) shot(args []word) {
	if !p.count(args, 1, many) {
		return
	}
	p.step.Name = args[0].text
	if err := CheckName("shot", p.step.Name); err != nil {
		p.fail("%v", err)
	}
	key := strings.ToLower(p.step.Name)
	switch earlier, taken := p.shots[key]; {
	case !taken:
		p.shots[key] = p.step
	case earlier.Name == p.step.Name:
		p.fail("shot %s was taken on line %d (give each shot its own name)", quote(earlier.Name), earlier.Line)
	default:
		p.fail("shot %s differs only in letter case from %s on line %d, and some file systems cannot tell them apart (rename one)",
			quote(p.step.Name), quote(earlier.Name), earlier.Line)
	}
	subjects, draw, tolerance := shotClauses(args[1:])
	if len(subjects) > 0 {
		p.subjects(subjects)
	}
	if len(draw) > 0 && p.count(draw, 2, 2) {
		p.step.Draw = p.length(draw[1])
	}
	if slices.ContainsFunc(tolerance, func(w word) bool { return w.is("draw") }) {
		p.misuse("draw comes before tolerance")
	} else if len(tolerance) > 0 {
		p.tolerance(tolerance[1:])
	}
	p.pictures += 1 + len(p.step.Subjects)
	if p.allows(p.pictures, maxPictures, "pictures") {
		p.add(Shot, 0)
	}
}

func (p *parser) subjects(args []word) {
	if !args[0].is("subjects") && !args[0].is("subject") {
		p.misuse("unexpected " + quote(args[0].text))
		return
	}
	p.count(args, 2, many)
	seen := map[string]bool{}
	for _, w := range args[1:] {
		if err := CheckName("subject", w.text); err != nil {
			p.fail("%v", err)
		} else if seen[strings.ToLower(w.text)] {
			p.fail("subject %q is named twice, letter case aside (name it once)", w.text)
		}
		seen[strings.ToLower(w.text)] = true
		p.step.Subjects = append(p.step.Subjects, w.text)
	}
}

// shotClauses parts the words after a shot's name. Each clause keeps its keyword.
func shotClauses(args []word) (subjects, draw, tolerance []word) {
	cut := func(words []word, keyword string) (before, from []word) {
		if i := slices.IndexFunc(words, func(w word) bool { return w.is(keyword) }); i >= 0 {
			return words[:i], words[i:]
		}
		return words, nil
	}
	args, tolerance = cut(args, "tolerance")
	subjects, draw = cut(args, "draw")
	return subjects, draw, tolerance
}

// SourceDrawing returns the line of a shot that was parsed, with "draw ticks" in
// place of any draw that it has.
func (s *Step) SourceDrawing(ticks int64) string {
	words, _, _ := splitWords(s.Source)
	subjects, _, tolerance := shotClauses(words[2:])
	var line []string
	for _, w := range slices.Concat(words[:2], subjects, []word{{text: "draw"}, {text: strconv.FormatInt(ticks, 10)}}, tolerance) {
		if w.quoted {
			w.text = strconv.Quote(w.text)
		}
		line = append(line, w.text)
	}
	return strings.Join(line, " ")
}
