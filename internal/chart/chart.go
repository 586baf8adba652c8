// Package chart draws the picture on a player's stats.
package chart

import (
	"fmt"
	"slices"

	"github.com/go-analyze/charts"
)

// A panel is small, so that its text stays legible when a phone scales it down.
const (
	width       = 480
	panelHeight = 200
	margin      = 12
)

// Bar is one move's share of a player's picks, from 0 to 1.
type Bar struct {
	Label string // in the Latin alphabet, which is all that the font has
	Share float64
}

// Career returns a PNG of the mix of moves, under the rating over time if
// there is one.
func Career(ratings []int, moves []Bar) ([]byte, error) {
	panels := []func(*charts.Painter) error{func(p *charts.Painter) error { return p.BarChart(mix(moves)) }}
	if len(ratings) > 0 {
		panels = slices.Insert(panels, 0, func(p *charts.Painter) error { return p.LineChart(progress(ratings)) })
	}
	picture := charts.NewPainter(charts.PainterOptions{
		OutputFormat: charts.ChartOutputPNG, Width: width, Height: panelHeight * len(panels),
	})
	for i, draw := range panels {
		box := charts.NewBox(0, i*panelHeight, width, (i+1)*panelHeight)
		if err := draw(picture.Child(charts.PainterBoxOption(box))); err != nil {
			return nil, fmt.Errorf("draw chart: %w", err)
		}
	}
	return picture.Bytes()
}

// theme has the colours of a dark Discord embed.
func theme() charts.ColorPalette {
	return charts.GetTheme(charts.ThemeDark).
		WithBackgroundColor(charts.ColorFromHex("2b2d31")).
		WithSeriesColors([]charts.Color{charts.ColorFromHex("7984f5")})
}

func progress(ratings []int) charts.LineChartOption {
	values := make([]float64, len(ratings))
	for i, rating := range ratings {
		values[i] = float64(rating)
	}
	o := charts.NewLineChartOptionWithData([][]float64{values})
	o.Theme, o.Padding, o.Title.Text = theme(), charts.NewBoxEqual(margin), "Rating, match by match"
	o.XAxis.Show = new(false)
	o.XAxis.BoundaryGap = new(false)
	o.Symbol.Shape = charts.SymbolNone
	o.LineStrokeWidth = 3
	// Round bounds, so that the three labels are whole numbers.
	const step = 20
	o.YAxis[0].Min = new(float64((slices.Min(ratings) - 1) / step * step))
	o.YAxis[0].Max = new(float64((slices.Max(ratings)/step + 1) * step))
	o.YAxis[0].LabelCount = 3
	o.YAxis[0].ValueFormatter = func(v float64) string { return fmt.Sprintf("%.0f", v) }
	return o
}

func mix(moves []Bar) charts.BarChartOption {
	labels, shares := make([]string, len(moves)), make([]float64, len(moves))
	for i, move := range moves {
		labels[i], shares[i] = move.Label, 100*move.Share
	}
	o := charts.NewBarChartOptionWithData([][]float64{shares})
	o.Theme, o.Padding, o.Title.Text = theme(), charts.NewBoxEqual(margin), "Mix of moves"
	o.CategoryAxis.Labels = labels
	o.BarSize = min(0.7, 0.2*float64(len(moves))) // a lone bar would fill the panel
	// The headroom is for the label over the tallest bar.
	o.ValueAxis = []charts.ValueAxisOption{{Show: new(false), Min: new(0.0), Max: new(1.25 * slices.Max(shares))}}
	o.SeriesList[0].Label.Show = new(true)
	o.SeriesList[0].Label.FontStyle.FontSize = 12
	o.SeriesList[0].Label.ValueFormatter = func(v float64) string { return fmt.Sprintf("%.0f%%", v) }
	return o
}
