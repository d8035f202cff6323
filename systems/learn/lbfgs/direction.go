package lbfgs

import (
	"cmp"
	"math"
	"slices"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// block is the number of variables in a shard. A few vectors of it fit the
// first-level cache.
const block = 1024

// A pair is a step s and the change y of the gradient along it, both in the
// variables x/Scale. While the step is being taken, s holds the direction and y
// the gradient at its start.
type pair struct {
	s, y   []float32
	sg, yg float64   // the products with the current gradient
	sy, yy []float64 // the products of the s and y of each pair, back from this one, with this y
}

type search struct {
	Settings
	Result
	f Function

	x, gradient, origin []float64
	history, spare      []*pair // the oldest first
	pending             *pair
	gg                  float64 // the squared norm of the scaled gradient

	ones    [block]float32
	scratch [][2][block]float64 // by worker
	parts   []float64           // by shard
}

func newSearch(f Function, x []float64, settings Settings) *search {
	s := &search{Settings: settings, f: f, x: x, gradient: make([]float64, len(x)), origin: make([]float64, len(x))}
	s.Memory = cmp.Or(s.Memory, 6)
	// Waking a goroutine costs as much as several shards.
	s.Workers = max(1, min(s.Workers, len(x)/(16*block)))
	s.scratch = make([][2][block]float64, s.Workers)
	for i := range s.ones {
		s.ones[i] = 1
	}
	return s
}

// sums runs do on each shard, with n zeroed sums, and returns their totals.
func (s *search) sums(n int, do func(worker, start, end int, sums []float64)) []float64 {
	const run = 8 * block // what a worker takes at once, so that it reads memory in order
	s.parts = append(s.parts[:0], make([]float64, n*shard.Count(len(s.x), run))...)
	shard.Ranges(s.Workers, len(s.x), run, func(worker, start, end int) {
		sums := s.parts[start/run*n:][:n]
		for ; start < end; start += block {
			do(worker, start, min(end, start+block), sums)
		}
	})
	totals := make([]float64, n)
	for i, part := range s.parts {
		totals[i%n] += part
	}
	return totals
}

func (s *search) sum(do func(worker, start, end int) float64) float64 {
	return s.sums(1, func(worker, start, end int, sums []float64) { sums[0] += do(worker, start, end) })[0]
}

func (s *search) scale(start, end int) []float32 {
	if s.Scale == nil {
		return s.ones[:end-start]
	}
	return s.Scale[start:end]
}

// steepest returns a shard of the gradient. With an L1 penalty that is the
// subgradient of least norm, which it writes to the buffer.
func (s *search) steepest(buffer *[block]float64, start, end int) []float64 {
	gradient := s.gradient[start:end]
	if s.L1 == 0 {
		return gradient
	}
	x, least, l1 := s.x[start:end], buffer[:len(gradient)], s.L1
	for i, g := range gradient {
		switch {
		case x[i] != 0:
			least[i] = g + math.Copysign(l1, x[i])
		case math.Abs(g) <= l1:
			least[i] = 0
		default:
			least[i] = g - math.Copysign(l1, g)
		}
	}
	return least
}

// observe adds the pending step to the history and takes, in one pass, every
// inner product that the next direction needs. It returns the norms of the
// gradient and of x.
func (s *search) observe() (gradientNorm, xNorm float64) {
	last := s.pending
	s.pending = nil
	if last != nil {
		s.history = append(s.history, last)
	}
	totals := s.sums(3+4*len(s.history), func(worker, start, end int, sums []float64) {
		scale := s.scale(start, end)
		n := len(scale)
		x, g, y := s.x[start:][:n], s.scratch[worker][0][:n], s.scratch[worker][1][:n]
		var plain, scaled, xx float64
		for i, v := range s.steepest(&s.scratch[worker][0], start, end)[:n] {
			u := float64(v * float64(scale[i]))
			g[i] = u
			plain, scaled, xx = plain+float64(v*v), scaled+float64(u*u), xx+float64(x[i]*x[i])
		}
		sums[0], sums[1], sums[2] = sums[0]+plain, sums[1]+scaled, sums[2]+xx
		if last == nil {
			return
		}
		gradient, origin, step, change := s.gradient[start:][:n], s.origin[start:][:n], last.s[start:][:n], last.y[start:][:n]
		for i, v := range scale {
			step[i] = float32(x[i]-origin[i]) / v
			change[i] = (float32(gradient[i]) - change[i]) * v
			y[i] = float64(change[i])
		}
		for k, p := range s.history {
			sg, sy := vec.DotsMixed(p.s[start:end], g, y)
			yg, yy := vec.DotsMixed(p.y[start:end], g, y)
			for j, v := range [...]float64{sg, yg, sy, yy} {
				sums[3+4*k+j] += v
			}
		}
	})
	s.gg = totals[1]
	if last != nil {
		last.sy, last.yy = last.sy[:0], last.yy[:0]
		for k, p := range slices.Backward(s.history) {
			dots := totals[3+4*k:]
			p.sg, p.yg = dots[0], dots[1]
			last.sy, last.yy = append(last.sy, dots[2]), append(last.yy, dots[3])
		}
		// A step along which the function is not convex would spoil the estimate.
		if !(last.sy[0] > 0 && finite(last.yy[0])) {
			s.history, s.spare = s.history[:len(s.history)-1], append(s.spare, last)
		}
	}
	return math.Sqrt(totals[0]), math.Sqrt(totals[2])
}

// twoLoop returns the inverse Hessian's product with the gradient as
// gamma·g + Σ a[k]·s[k] + Σ b[k]·y[k].
func (s *search) twoLoop() (gamma float64, a, b []float64) {
	h := s.history
	if len(h) == 0 {
		return 1 / math.Sqrt(s.gg), nil, nil
	}
	gamma = h[len(h)-1].sy[0] / h[len(h)-1].yy[0]
	a, b = make([]float64, len(h)), make([]float64, len(h))
	for i := len(h) - 1; i >= 0; i-- {
		sq := h[i].sg
		for j := i + 1; j < len(h); j++ {
			sq -= float64(a[j] * h[j].sy[j-i])
		}
		a[i] = sq / h[i].sy[0]
		b[i] = -gamma * a[i]
	}
	for i := range h {
		yr := float64(gamma * h[i].yg)
		for j := range h {
			yr += float64(b[j] * h[max(i, j)].yy[max(i-j, j-i)])
		}
		for j := range i {
			yr += float64(a[j] * h[i].sy[i-j])
		}
		a[i] -= yr / h[i].sy[0]
	}
	return gamma, a, b
}

// direct finds the direction and takes a full step along it. It returns the
// objective's slope at the start, and the L1 norm of the new point.
func (s *search) direct() (slope, norm float64) {
	gamma, a, b := s.twoLoop()
	used := s.history
	switch {
	case len(used) == s.Memory:
		// Each shard of the oldest pair is read before it is overwritten.
		s.pending, s.history = used[0], used[1:]
	case len(s.spare) > 0:
		s.pending, s.spare = s.spare[0], s.spare[1:]
	default:
		s.pending = &pair{s: make([]float32, len(s.x)), y: make([]float32, len(s.x))}
	}
	totals := s.sums(2, func(worker, start, end int, sums []float64) {
		scale := s.scale(start, end)
		n := len(scale)
		g, d := s.steepest(&s.scratch[worker][0], start, end)[:n], s.scratch[worker][1][:n]
		for i, v := range scale {
			d[i] = -gamma * g[i] * float64(v)
		}
		for k, p := range used {
			vec.AxpyMixed(-a[k], p.s[start:end], d)
			vec.AxpyMixed(-b[k], p.y[start:end], d)
		}
		gradient, direction, before := s.gradient[start:][:n], s.pending.s[start:][:n], s.pending.y[start:][:n]
		orthantWise, slope := s.L1 > 0, 0.0
		for i, v := range scale {
			di := float32(d[i]) * v
			descent := float64(float64(di) * g[i])
			// A variable may move only downhill.
			if orthantWise && descent >= 0 {
				di, descent = 0, 0
			}
			direction[i], before[i] = di, float32(gradient[i])
			slope += descent
		}
		copy(s.origin[start:end], s.x[start:end])
		sums[0] += slope
		sums[1] += s.move(1, start, end)
	})
	return totals[0], totals[1]
}
