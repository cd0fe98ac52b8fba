// This file keeps the goldens out of the tickshot module's zip.
module github.com/tickshot/tickshot/gallery/testdata/golden

go 1.26.0
