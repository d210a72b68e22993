package prompt

import "git-ws/review"

// The tool for the tour.
const (
	TourTool = "set_workspace_tour"
	TourHelp = "Give a large change its reading order: up to 12 stops, key ones first. Replaces the last tour."
	RiskHelp = "What could break, if anything."
)

// tourRow gives a tour whole, since a writer can only change it by sending all of it again.
func tourRow(tour review.Heading) string {
	body := tour.Outline()
	rows := append([]string{"tour " + string(tour.ID()) + " — " + tour.Title()}, bodyLines("  ", body, tour)...)
	for i, place := range body.Places {
		stop := review.StopAt(i, place)
		rows = append(rows, "  - "+join(" · ", []string{stop.Title(), place.String(), stop.Warning()}))
	}
	return joinSafe(rows)
}
