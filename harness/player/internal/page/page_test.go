package page

import (
	"regexp"
	"testing"
)

// With no build step, nothing else would notice a file or an id that is missing.
func TestEachLinkGivesAWholePage(t *testing.T) {
	fileUse := regexp.MustCompile(`(?:from "\./|Worker\("|src="|href=")([\w-]+\.(?:js|css))"`)
	idUse := regexp.MustCompile(`\$\("([\w-]+)"\)`)
	idDefinition := regexp.MustCompile(`\bid(?:=|: )"([\w-]+)"`)
	markup := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|document\.write`)
	for link, other := range map[Link]Link{Server: Wasm, Wasm: Server} {
		t.Run(string(link), func(t *testing.T) {
			files, err := Files(link)
			if err != nil {
				t.Fatal(err)
			}
			if _, ok := files[string(other)]; ok {
				t.Errorf("the page has %s too", other)
			}
			ids := map[string]bool{}
			for _, file := range files {
				for _, match := range idDefinition.FindAllSubmatch(file.Data, -1) {
					ids[string(match[1])] = true
				}
			}
			uses := 0
			for name, file := range files {
				if file.Type == "" {
					t.Errorf("%s has no type", name)
				}
				if found := markup.Find(file.Data); found != nil {
					t.Errorf("%s uses %s, which would read a game's text as markup", name, found)
				}
				for _, match := range fileUse.FindAllSubmatch(file.Data, -1) {
					uses++
					if _, ok := files[string(match[1])]; !ok {
						t.Errorf("%s needs %s, which is missing", name, match[1])
					}
				}
				for _, match := range idUse.FindAllSubmatch(file.Data, -1) {
					if !ids[string(match[1])] {
						t.Errorf("%s needs #%s, which is missing", name, match[1])
					}
				}
			}
			if uses < len(files)-1 {
				t.Errorf("found %d uses of %d files", uses, len(files))
			}
		})
	}
}
