// Package look is the stylesheet that the report and the web page share.
package look

import _ "embed"

// CSS holds the colours, the type and the parts that both pages show. It loads nothing.
//
//go:embed look.css
var CSS string
