// Package markup reads the folders of XML files in which FrameNet and PropBank
// are released.
//
// FrameNet's examples alone are 700 MB of XML, of which a reader wants a few
// attributes. So no tree is built: [Scan] visits each start tag, and an
// attribute is decoded only when it is asked for.
package markup

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/orisano/gosax"

	"reprise/data"
)

// MaxFileBytes limits the size of one XML file. FrameNet's have a few MiB.
const MaxFileBytes = 256 << 20

// An Element is the start tag that is being visited. It is valid until the
// visit returns.
type Element struct {
	file    data.File
	content bytes.Buffer
	events  *gosax.Reader
	offset  int      // of the first byte of content that has not been scanned
	open    [][]byte // the names of the enclosing elements, and then of this one
	tag     []byte
	err     error
}

var elements = sync.Pool{New: func() any { return &Element{events: gosax.NewReaderSize(nil, 256<<10)} }}

// Scan calls visit with every element of a file, in order, and stops at the
// first fault. The outermost element must be named root.
func Scan(file data.File, root string, visit func(e *Element)) error {
	e := elements.Get().(*Element)
	defer elements.Put(e)
	if err := e.load(file); err != nil {
		return err
	}
	found := false
	for e.err == nil {
		switch kind, _ := e.next(); kind {
		case gosax.EventStart:
			if len(e.open) == 1 && !e.Is(root) {
				e.Failf("found <%s> where <%s> should begin; is the file in the right folder?", e.open[0], root)
				break
			}
			found = true
			visit(e)
		case gosax.EventEOF:
			if !found {
				e.Failf("found no <%s>; fetch the corpus again", root)
			}
			return e.err
		}
	}
	return e.err
}

func (e *Element) load(file data.File) error {
	r, err := file.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	e.file, e.offset, e.open, e.tag, e.err = file, 0, e.open[:0], nil, nil
	e.content.Reset()
	if _, err := e.content.ReadFrom(io.LimitReader(r, MaxFileBytes+1)); err != nil {
		return file.Errorf(0, "the file is cut off or damaged: %v", err)
	}
	if e.content.Len() > MaxFileBytes {
		return file.Errorf(0, "the file is larger than the limit of %d MiB", MaxFileBytes>>20)
	}
	if !utf8.Valid(e.content.Bytes()) || bytes.IndexByte(e.content.Bytes(), 0) >= 0 {
		return file.Errorf(0, "these bytes are not UTF-8 text; use the files as they were released")
	}
	e.events.Reset(bytes.NewReader(e.content.Bytes()))
	return nil
}

// next reads one event and keeps track of the open elements.
func (e *Element) next() (kind uint8, raw []byte) {
	if bytes.HasSuffix(e.tag, []byte("/>")) {
		e.open = e.open[:len(e.open)-1]
		e.tag = nil
		return gosax.EventEnd, nil
	}
	event, err := e.events.Event()
	if errors.Is(err, io.EOF) || err == nil && event.Type() == gosax.EventEOF && len(e.open) > 0 {
		err = errors.New("the file is cut off")
	}
	if err != nil {
		e.Failf("%v; fetch the corpus again", err)
		return gosax.EventEOF, nil
	}
	// The tokenizer reuses its window, so names are kept as parts of the content.
	raw = e.content.Bytes()[e.offset:][:len(event.Bytes)]
	e.offset += len(raw)
	switch event.Type() {
	case gosax.EventStart:
		name, _ := gosax.Name(raw)
		e.open, e.tag = append(e.open, name), raw
	case gosax.EventEnd:
		if name, _ := gosax.Name(raw); len(e.open) == 0 || !bytes.Equal(name, e.open[len(e.open)-1]) {
			e.Failf("</%s> closes no such element; fetch the corpus again", name)
			return gosax.EventEOF, nil
		}
		e.open = e.open[:len(e.open)-1]
	}
	return event.Type(), raw
}

// Failf stops the scan with an error at the element's line.
func (e *Element) Failf(format string, args ...any) {
	if e.err == nil {
		e.err = e.file.Errorf(1+bytes.Count(e.content.Bytes()[:e.offset], []byte("\n")), format, args...)
	}
}

// Is reports whether the element has this name.
func (e *Element) Is(name string) bool { return string(e.open[len(e.open)-1]) == name }

// In reports whether the element's parent has this name.
func (e *Element) In(name string) bool {
	return len(e.open) > 1 && string(e.open[len(e.open)-2]) == name
}

// Attr returns the value of an attribute, or "" if the element lacks it.
func (e *Element) Attr(key string) string {
	_, rest := gosax.Name(e.tag)
	for len(rest) > 0 {
		a, more, err := gosax.NextAttribute(rest)
		if err != nil || len(a.Key) > 0 && len(a.Value) < 2 {
			e.Failf("an attribute of %s has no quoted value; fetch the corpus again", e.tag)
			break
		}
		if string(a.Key) == key {
			return e.unescape(a.Value[1 : len(a.Value)-1])
		}
		rest = more
	}
	return ""
}

// Need returns the value of an attribute that the element must have.
func (e *Element) Need(key string) string {
	value := e.Attr(key)
	if value == "" {
		e.Failf("%s has no %s; fetch the corpus again", e.tag, key)
	}
	return value
}

// Int returns the value of an attribute that is a whole number, if it is there.
func (e *Element) Int(key string) (n int, ok bool) {
	value := e.Attr(key)
	if value == "" {
		return 0, false
	}
	n, err := strconv.Atoi(value)
	if err != nil {
		e.Failf("%s is %q, which is no whole number; fetch the corpus again", key, value)
	}
	return n, err == nil
}

// Text returns all the text within the element, whose children are then not
// visited. It is the last use of the element.
func (e *Element) Text() string {
	var text strings.Builder
	for depth := len(e.open); len(e.open) >= depth && e.err == nil; {
		switch kind, raw := e.next(); kind {
		case gosax.EventText:
			text.WriteString(e.unescape(raw))
		case gosax.EventCData:
			text.Write(bytes.TrimPrefix(raw[:len(raw)-len("]]>")], []byte("<![CDATA[")))
		}
	}
	return text.String()
}

func (e *Element) unescape(raw []byte) string {
	if !bytes.ContainsAny(raw, "&\r") {
		return string(raw)
	}
	text, err := gosax.Unescape(bytes.Clone(raw))
	if err != nil {
		e.Failf("%v; fetch the corpus again", err)
	}
	return string(text)
}
