package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"reprise/runner"
)

// A progress shows the runner's work: as bars on a terminal, otherwise as a line for
// each job that ends.
type progress struct {
	stderr   io.Writer
	terminal bool

	mu          sync.Mutex
	total, done int
	warned      map[string]bool
	bars        *mpb.Progress // nil until there is work, and off a terminal
	overall     *mpb.Bar
}

func (a *app) newProgress() *progress {
	f, ok := a.stderr.(*os.File)
	terminal := ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
	return &progress{stderr: a.stderr, terminal: terminal, warned: map[string]bool{}}
}

func (p *progress) Add(jobs int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total += jobs
	if !p.terminal || jobs == 0 {
		return
	}
	if p.bars == nil {
		p.bars = mpb.New(mpb.WithOutput(p.stderr), mpb.WithWidth(30))
		p.overall = p.bars.AddBar(0, mpb.BarRemoveOnComplete(),
			mpb.AppendDecorators(decor.CountersNoUnit("%d of %d steps, "), decor.Elapsed(decor.ET_STYLE_GO)))
		p.overall.SetCurrent(int64(p.done))
	}
	p.overall.SetTotal(int64(p.total), false)
}

func (p *progress) Start(name string) (func(float64), func(error)) {
	const scale = 1000
	start := time.Now()
	var bar *mpb.Bar
	p.mu.Lock()
	if p.bars != nil {
		bar = p.bars.AddBar(0, mpb.AppendDecorators(decor.Name(name+", "), decor.Elapsed(decor.ET_STYLE_GO)))
		bar.SetTotal(scale, false)
	}
	p.mu.Unlock()

	var shown atomic.Int64
	advance := func(share float64) {
		n := int64(share * scale)
		if bar != nil && shown.Swap(n) != n {
			bar.SetCurrent(n)
		}
	}
	return advance, func(err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.done++
		if bar != nil {
			bar.Abort(true)
			p.overall.Increment()
		}
		switch {
		case errors.Is(err, runner.ErrReported):
		case err != nil:
			p.println(fmt.Sprintf("[%d/%d] %s FAILED: %v", p.done, p.total, name, err))
		case bar == nil:
			p.println(fmt.Sprintf("[%d/%d] %s (%.1f s)", p.done, p.total, name, time.Since(start).Seconds()))
		}
	}
}

func (p *progress) Warn(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.warned[message] {
		p.warned[message] = true
		p.println("note: " + message)
	}
}

func (p *progress) println(line string) {
	if p.bars != nil {
		fmt.Fprintln(p.bars, line)
	} else {
		fmt.Fprintln(p.stderr, line)
	}
}

// clear removes the bars, before anything else is printed.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bars != nil {
		p.overall.Abort(true)
		p.bars.Wait()
		p.bars = nil
	}
}
