package plot

import (
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// heat lays out a grid whose cells carry their figures, so that it needs no
// colour scale. Column labels that do not fit their cells stand on end.
func (p *Plot) heat(width vg.Length) block {
	const space, widestCell, longestUpended vg.Length = 4, 64, 100
	var names []string
	for _, s := range p.Series {
		names = append(names, s.Name)
	}
	rows, _ := wrapAll(names, width*0.28)
	cell := vg.Point{Y: max(17, tallest(rows)+3)}
	gridHeight := cell.Y * vg.Length(len(rows))
	rowTitle := wrapped(p.Legend, labelSize, max(gridHeight, 60))
	stub := height(rowTitle, labelSize) + widest(rows) + 2*space
	cell.X = min(widestCell, (width-stub)/vg.Length(len(p.Groups)))
	gridWidth := cell.X * vg.Length(len(p.Groups))

	columnStyle := textStyle(labelSize, text.XCenter, text.YTop)
	columns, whole := wrapAll(p.Groups, cell.X-3)
	foot := tallest(columns)
	if !whole || foot > 3*leading*labelSize+1 {
		columns, _ = wrapAll(p.Groups, longestUpended)
		for length := longestUpended; tallest(columns) > cell.X && length < 4*Page; length += 20 {
			columns, _ = wrapAll(p.Groups, length)
		}
		columnStyle = textStyle(min(labelSize, cell.X/leading), text.XRight, text.YCenter)
		columnStyle.Rotation, foot = math.Pi/2, widest(columns)
	}
	title := wrapped(p.Y.Title, labelSize, width)
	columnTitle := wrapped(p.X.Title, labelSize, max(gridWidth, 60))
	head := height(title, labelSize) + space + max(0, measure(rowTitle, labelSize)-gridHeight)/2

	return block{head + gridHeight + foot + height(columnTitle, labelSize) + 2*space, func(c draw.Canvas) {
		left, top := c.Center().X+(stub-gridWidth)/2, c.Max.Y-head
		half := measure(title, labelSize) / 2
		write(c, textStyle(labelSize, text.XCenter, text.YTop), min(max(left+gridWidth/2, c.Min.X+half), c.Max.X-half), c.Max.Y, title)
		write(c, textStyle(labelSize, text.XCenter, text.YBottom), left+gridWidth/2, c.Min.Y, columnTitle)
		upended := textStyle(labelSize, text.XCenter, text.YTop)
		upended.Rotation = math.Pi / 2
		write(c, upended, left-stub, top-gridHeight/2, rowTitle)
		for i, row := range rows {
			write(c, textStyle(labelSize, text.XRight, text.YCenter), left-space, top-(vg.Length(i)+0.5)*cell.Y, row)
		}
		for k, column := range columns {
			write(c, columnStyle, left+(vg.Length(k)+0.5)*cell.X, top-gridHeight-space, column)
		}
		p.drawCells(c, vg.Point{X: left, Y: top}, cell)
		stroke(c, outline, corners(box(left, top, left+gridWidth, top-gridHeight)))
	}}
}

func (p *Plot) drawCells(c draw.Canvas, topLeft, cell vg.Point) {
	size := labelSize
	for _, s := range p.Series {
		for _, point := range s.Points {
			size = min(size, (cell.X-2)/max(1, measure(p.figureAt(point), 1)))
		}
	}
	for i, s := range p.Series {
		for k, point := range s.Points {
			x, y := topLeft.X+vg.Length(k)*cell.X, topLeft.Y-vg.Length(i)*cell.Y
			r := box(x, y, x+cell.X, y-cell.Y)
			centre := r.Min.Add(cell.Scale(0.5))
			if math.IsNaN(point.Y) {
				if point.Word != "" {
					drawCross(c, centre)
				}
				continue
			}
			c.FillPolygon(shade(point.Shade), corners(r))
			style := textStyle(size, text.XCenter, text.YCenter)
			if point.Shade > 0.6 {
				style.Color = white
			}
			write(c, style, centre.X, centre.Y, p.figureAt(point))
			if point.Framed {
				stroke(c, draw.LineStyle{Color: amber, Width: 1.6}, corners(box(x+1, y-1, x+cell.X-1, y-cell.Y+1)))
			}
		}
	}
}
