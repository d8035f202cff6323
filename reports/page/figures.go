package page

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"reprise/reports/chart"
	"reprise/reports/plot"
	"reprise/reports/table"
)

// A download is a file that the page holds, so that it is still there when the page is mailed.
type download struct {
	Format, FileName string
	Address          template.URL
}

func dataURL(mediaType string, content []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))
}

func textDownload(format, fileName, text string) download {
	return download{format, fileName, dataURL("application/octet-stream", []byte(text))}
}

type tableView struct {
	Name      string
	HTML      template.HTML
	Detail    bool
	Downloads []download
}

// newTableView lists the start of a very long table, and holds all of it only as CSV.
func newTableView(t *table.Table, detail bool) tableView {
	v := tableView{Name: t.Name, Detail: detail}
	listed := *t
	if len(t.Rows) > listedRows {
		note := fmt.Sprintf("These are the first %d of %d rows; the CSV file has them all.", listedRows, len(t.Rows))
		listed.Rows, listed.Notes = t.Rows[:listedRows], append(slices.Clone(t.Notes), note)
	} else {
		v.Downloads = []download{textDownload("LaTeX", t.Name+".tex", t.LaTeX()), textDownload("Markdown", t.Name+".md", t.Markdown())}
	}
	v.Downloads = append(v.Downloads, textDownload("CSV", t.Name+".csv", t.CSV()))
	v.HTML = template.HTML(listed.HTML())
	return v
}

type plotView struct {
	Name, Caption string
	Source        template.URL
	Narrow        template.Srcset // drawn again for a phone, where a shrunken plot is illegible
	Notes         []string
	Downloads     []download // the script adds SVG and PNG, from Source
}

// narrowHeatMap is the number of columns of a heat map that fit a phone. A wider one scrolls.
const narrowHeatMap = 8

func newPlotView(c chart.Chart) (plotView, error) {
	svg, err := c.SVG()
	if err != nil {
		return plotView{}, err
	}
	pdf, err := c.PDF()
	if err != nil {
		return plotView{}, err
	}
	v := plotView{Name: c.Name, Caption: c.Caption, Source: dataURL("image/svg+xml", svg), Notes: c.Notes}
	v.Downloads = []download{{"PDF", c.Name + ".pdf", dataURL("application/pdf", pdf)}, textDownload("CSV", c.Name+".csv", c.Numbers().CSV())}
	if c.Size == plot.Column || c.Form == plot.Heat && len(c.Groups) > narrowHeatMap {
		return v, nil
	}
	narrow := *c.Plot
	narrow.Size = plot.Column
	svg, err = narrow.SVG()
	v.Narrow = template.Srcset(dataURL("image/svg+xml", svg))
	return v, err
}
