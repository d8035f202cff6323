package catalogue

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// MaxDownloadBytes limits one downloaded file.
const MaxDownloadBytes = 2 << 30

// attempts is how often in a row a download may fail without getting further.
const attempts = 5

var (
	firstPause = time.Second // before a retry; it doubles with each failure
	patience   = time.Minute // with a server that sends nothing
)

// A refusal is a failure that trying again will not mend.
type refusal struct{ error }

// download completes the file at path, from however much of it is there.
func (f Fetcher) download(ctx context.Context, p part, path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path+".part", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	t := transfer{part: p, file: file, report: f.report}
	if t.done, err = file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	furthest := t.done
	for failures := 0; ; {
		err := t.attempt(ctx)
		if err == nil {
			break
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if t.done > furthest {
			furthest, failures = t.done, 0
		}
		if _, refused := errors.AsType[refusal](err); refused {
			return fmt.Errorf("%s: %w", p.address.Redacted(), err)
		}
		failures++
		if failures == attempts {
			return fmt.Errorf("%s failed %d times: %w; fetch again to resume, or name a --mirror", p.address.Redacted(), attempts, err)
		}
		f.report(Progress{File: p.name, Done: t.done, Total: -1, Retry: err})
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(firstPause << (failures - 1)):
		}
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// A transfer appends a response's body to a file.
type transfer struct {
	part
	file        *os.File
	report      func(Progress)
	done, total int64
	watchdog    *time.Timer
}

var errTooLarge = refusal{fmt.Errorf("the file is larger than the limit of %d GiB", MaxDownloadBytes>>30)}

func (t *transfer) attempt(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t.watchdog = time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %v", patience)) })
	defer t.watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.address.String(), nil)
	if err != nil {
		return refusal{err}
	}
	if t.done > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.done))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	resumed := strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", t.done))
	switch code := response.StatusCode; {
	case code == http.StatusPartialContent && resumed:
	case code == http.StatusOK: // the server cannot resume, as GitHub cannot for a repository's archive
		if err := t.restart(); err != nil {
			return err
		}
	case code == http.StatusPartialContent, code == http.StatusRequestedRangeNotSatisfiable:
		return errors.Join(errors.New("the server cannot resume here"), t.restart())
	case code >= 500, code == http.StatusTooManyRequests, code == http.StatusRequestTimeout:
		return fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	default:
		return refusal{fmt.Errorf("the server answered %d %s", code, http.StatusText(code))}
	}
	if response.ContentLength > MaxDownloadBytes-t.done {
		return errTooLarge
	}
	t.total = response.ContentLength
	if t.total >= 0 {
		t.total += t.done
	}
	_, err = io.Copy(t, response.Body)
	return err
}

func (t *transfer) restart() error {
	t.done = 0
	if err := t.file.Truncate(0); err != nil {
		return refusal{err}
	}
	return nil
}

func (t *transfer) Write(b []byte) (int, error) {
	if t.done+int64(len(b)) > MaxDownloadBytes {
		return 0, errTooLarge
	}
	n, err := t.file.Write(b)
	if err != nil {
		return n, refusal{err}
	}
	t.done += int64(n)
	t.watchdog.Reset(patience)
	t.report(Progress{File: t.name, Done: t.done, Total: t.total})
	return n, nil
}
