// Package theme has the colours and type that the report and the player's page share.
package theme

import _ "embed"

// CSS goes before a page's own styles.
//
//go:embed theme.css
var CSS string
