package player

import (
	"cmp"
	"fmt"
	"strings"
)

func (c command) help(r *request) string {
	var names []string
	for _, g := range c.games {
		names = append(names, g.Name)
	}
	start := c.program
	if len(c.games) != 1 {
		start += " GAME"
	}
	help := fmt.Sprintf(`Usage: %[1]s --tour FILE [FLAGS]
       %[1]s --replay FILE [FLAGS]
       %[1]s --shot TICK [FLAGS]
       %[1]s --pace game [FLAGS]

Plays a game as fast as it can, draws only the shots, and prints the result line.
With --pace game it opens a page in which you watch the run, or play and record.
`, start)
	if len(c.games) != 1 {
		help += fmt.Sprintf("\nGames: %s\n  %s --help adds a game's own words and flags.\n", strings.Join(names, ", "), start)
	}
	help += "\nFlags:\n" + listFlags(r.flags())
	if g := r.game; g != nil {
		if len(g.Flags) > 0 {
			help += fmt.Sprintf("\nFlags of %s:\n%s", g.Name, listFlags(r.gameFlags()))
		}
		var verbs []string
		for _, v := range g.Verbs {
			verbs = append(verbs, cmp.Or(v.Usage, v.Name))
		}
		if words := listWords("actions", g.Actions) + listWords("axes", g.Axes) + listWords("verbs", verbs); words != "" {
			help += fmt.Sprintf("\nTours of %s may use:\n%s", g.Name, words)
		}
	}
	return help + "\nExit status: 0 the tour holds; 1 it fails; 2 it could not be played.\n"
}

func listFlags(flags []option) (list string) {
	for _, o := range flags {
		list += fmt.Sprintf("  %-17s %s\n", "--"+o.name+" "+o.value, o.usage)
	}
	return list
}

func listWords(kind string, words []string) string {
	if len(words) == 0 {
		return ""
	}
	return fmt.Sprintf("  %-17s %s\n", kind, strings.Join(words, ", "))
}
