package player

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tickshot/tickshot/harness/internal/tour"
	"github.com/tickshot/tickshot/internal/website"
)

func TestTheWebBuildFindsTheSameTours(t *testing.T) {
	folder := fstest.MapFS{
		"walk.tour": {}, "web/Run.TOUR": {}, "odd.tour/in.tour": {}, "two.dots.tour": {},
		".tour": {}, ".#walk.tour": {}, ".old/walk.tour": {}, "walk.tour~": {}, "tour": {},
	}
	want, wantErr := tour.Folder{FS: folder}.Files()
	got, err := website.TourFiles(folder)
	if err != nil || wantErr != nil || len(want) != 4 || !slices.Equal(got, want) {
		t.Errorf("tickshot web finds %q (%v), and the harness %q (%v)", got, err, want, wantErr)
	}
}
