package driver

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"localjudge/judge/internal/model/function"
)

// The tags of the encoding.
const (
	tagInteger  = 'i' // the word is the number
	tagDouble   = 'd' // the word is its IEEE 754 bits
	tagBool     = 'b' // the word is 0 or 1
	tagString   = 's' // as many bytes of UTF-8 follow as the word says
	tagList     = '[' // as many values follow
	tagIntegers = 'I' // as many bare words follow: a list that can be read at once
	tagTree     = 'T' // a list follows, of each node's value and links
	tagChain    = 'L' // the same for a linked list
	tagOther    = '?' // like a string, describing a result that is none of these
)

const (
	wordSize = 8
	headSize = 1 + wordSize
	// maxNesting is beyond that of any type.
	maxNesting = 64
)

// Encode writes values for a driver. Each is a tag byte, a little-endian 64-bit
// word, and whatever the tag says follows.
func Encode(values ...any) (data []byte) {
	for _, value := range values {
		data = appendValue(data, value)
	}
	return data
}

// EncodeCase writes the arguments of f. A class gets the number of calls, and then
// for each its name, the number of its arguments, and those.
func EncodeCase(f *function.Signature, args []any) []byte {
	if !f.IsClass() {
		return Encode(args...)
	}
	calls := f.Calls(args)
	data := Encode(int64(len(calls)))
	for _, call := range calls {
		data = appendValue(appendValue(data, call.Method.Name), int64(len(call.Args)))
		for _, arg := range call.Args {
			data = appendValue(data, arg)
		}
	}
	return data
}

func appendHead(data []byte, tag byte, word uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(data, tag), word)
}

func appendValue(data []byte, value any) []byte {
	switch value := value.(type) {
	case int64:
		return appendHead(data, tagInteger, uint64(value))
	case float64:
		return appendHead(data, tagDouble, math.Float64bits(value))
	case bool:
		if value {
			return appendHead(data, tagBool, 1)
		}
		return appendHead(data, tagBool, 0)
	case string:
		return append(appendHead(data, tagString, uint64(len(value))), value...)
	case function.Tree:
		return appendTree(data, value)
	case function.Chain:
		return appendChain(data, value)
	case Other:
		return append(appendHead(data, tagOther, uint64(len(value))), value...)
	}
	return appendList(data, value.([]any))
}

func appendList(data []byte, items []any) []byte {
	if slices.ContainsFunc(items, func(item any) bool { _, ok := item.(int64); return !ok }) {
		data = appendHead(data, tagList, uint64(len(items)))
		for _, item := range items {
			data = appendValue(data, item)
		}
		return data
	}
	data = slices.Grow(appendHead(data, tagIntegers, uint64(len(items))), wordSize*len(items))
	for _, item := range items {
		data = binary.LittleEndian.AppendUint64(data, uint64(item.(int64)))
	}
	return data
}

// Other is a result that no type has room for, as its language would print it:
// None, undefined, a set.
type Other string

// ErrNoResult says that a driver wrote no result, or not just one.
var ErrNoResult = errors.New("no result")

// Decode reads the result that a driver wrote. It may be of any type, and hold
// an Other: see Conform.
func Decode(data []byte) (any, error) {
	d := decoder{data: data}
	value, ok := d.value(0)
	if !ok || len(d.data) > 0 {
		return nil, ErrNoResult
	}
	return value, nil
}

type decoder struct {
	data []byte
}

func (d *decoder) take(size uint64) []byte {
	taken := d.data[:size]
	d.data = d.data[size:]
	return taken
}

func (d *decoder) word() uint64 { return binary.LittleEndian.Uint64(d.take(wordSize)) }

func (d *decoder) value(depth int) (value any, ok bool) {
	if len(d.data) < headSize {
		return nil, false
	}
	tag, word := d.take(1)[0], d.word()
	switch left := uint64(len(d.data)); {
	case tag == tagInteger:
		return int64(word), true
	case tag == tagDouble:
		return math.Float64frombits(word), true
	case tag == tagBool:
		return word != 0, true
	case (tag == tagTree || tag == tagChain) && depth < maxNesting:
		list, _ := d.value(depth + 1)
		return linked(tag, list)
	case tag == tagString && word <= left:
		return string(d.take(word)), true
	case tag == tagOther && word <= left:
		return Other(d.take(word)), true
	case tag == tagIntegers && word <= left/wordSize:
		items := make([]any, word)
		for i := range items {
			items[i] = int64(d.word())
		}
		return items, true
	case tag == tagList && word <= left/headSize && depth < maxNesting:
		// The count is only a claim, and each level of lists could repeat it.
		items := make([]any, 0, min(word, 1<<16))
		for range word {
			value, ok = d.value(depth + 1)
			if !ok {
				return nil, false
			}
			items = append(items, value)
		}
		return items, true
	}
	return nil, false
}
