// Package units reads and writes the durations and sizes of limits.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Sizes in bytes.
const (
	KiB int64 = 1 << (10 * (iota + 1))
	MiB
	GiB
)

// The largest limits accepted.
const (
	MaxDuration = 24 * time.Hour
	MaxSize     = 1024 * GiB
)

// ParseDuration reads "2s", "500ms", "1.5 s" or a bare number of seconds.
func ParseDuration(text string) (time.Duration, error) {
	number, unit, ok := split(text)
	var scale time.Duration
	switch unit {
	case "ms", "msec", "millisecond", "milliseconds":
		scale = time.Millisecond
	case "", "s", "sec", "secs", "second", "seconds", "초":
		scale = time.Second
	case "m", "min", "minute", "minutes", "분":
		scale = time.Minute
	case "h":
		scale = time.Hour
	}
	if !ok || scale == 0 {
		return 0, fmt.Errorf(`%.40q is not a duration; write it like "2s" or "500ms"`, text)
	}
	if number*float64(scale) > float64(MaxDuration) {
		return 0, fmt.Errorf(`%.40q is more than 24 hours; write it like "2s" or "500ms"`, text)
	}
	return time.Duration(math.Round(number * float64(scale))), nil
}

// ParseSize reads "256MiB", "1 GB" or a bare number of MiB. As on online
// judges, MB means MiB.
func ParseSize(text string) (int64, error) {
	number, unit, ok := split(text)
	var scale int64
	switch unit {
	case "b", "byte", "bytes":
		scale = 1
	case "k", "kb", "kib", "kilobytes":
		scale = KiB
	case "", "m", "mb", "mib", "megabytes":
		scale = MiB
	case "g", "gb", "gib", "gigabytes":
		scale = GiB
	}
	if !ok || scale == 0 {
		return 0, fmt.Errorf(`%.40q is not a size; write it like "256MiB" or "1GiB"`, text)
	}
	if number*float64(scale) > float64(MaxSize) {
		return 0, fmt.Errorf(`%.40q is more than 1024 GiB; a bare number counts MiB, as in "256MiB"`, text)
	}
	return int64(math.Round(number * float64(scale))), nil
}

// ParseBudget is ParseDuration for a time to spend, which must be at least 1 ms.
func ParseBudget(text string) (time.Duration, error) {
	d, err := ParseDuration(text)
	if err == nil && d < time.Millisecond {
		return 0, fmt.Errorf("%.40q is too short; the least is 1ms", text)
	}
	return d, err
}

// ParseTimeLimit is ParseBudget for a limit. Other judges count milliseconds,
// so it refuses a bare number that is likelier to mean those.
func ParseTimeLimit(text string) (time.Duration, error) {
	if number, unit, ok := split(text); ok && unit == "" && number >= 1000 {
		return 0, fmt.Errorf(`a bare number counts seconds; write "%[1]gms", or "%[1]gs" if you mean that`, number)
	}
	return ParseBudget(text)
}

// ParseSizeLimit is ParseSize for a limit, which must not be zero. It refuses a
// bare number that is likelier to mean KiB.
func ParseSizeLimit(text string) (int64, error) {
	size, err := ParseSize(text)
	switch number, unit, _ := split(text); {
	case err == nil && size == 0:
		return 0, fmt.Errorf("%.40q is too small; it must be more than 0", text)
	case err == nil && unit == "" && size >= 64*GiB:
		return 0, fmt.Errorf(`a bare number counts MiB; write "%.0[1]fKiB", or "%.0[1]fMiB" if you mean that`, number)
	}
	return size, err
}

func split(text string) (number float64, unit string, ok bool) {
	text = strings.TrimSpace(norm.NFKC.String(text))
	unit = strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(text[:len(text)-len(unit)], 64)
	return number, strings.ToLower(strings.TrimSpace(unit)), err == nil
}

// Duration writes d to about three digits: "0.6 ms", "37 ms", "1.25 s".
func Duration(d time.Duration) string {
	switch ms := float64(d) / float64(time.Millisecond); {
	case ms < 10:
		return decimal(ms, 1) + " ms"
	case ms < 999.5:
		return decimal(ms, 0) + " ms"
	default:
		return decimal(d.Seconds(), 2) + " s"
	}
}

// Size writes a number of bytes: "12 B", "840 KiB", "1.5 MiB".
func Size(bytes int64) string {
	switch {
	case bytes < KiB:
		return strconv.FormatInt(bytes, 10) + " B"
	case bytes < MiB:
		return decimal(float64(bytes)/float64(KiB), 0) + " KiB"
	case bytes < GiB:
		return decimal(float64(bytes)/float64(MiB), 1) + " MiB"
	default:
		return decimal(float64(bytes)/float64(GiB), 2) + " GiB"
	}
}

// ExactDuration writes d for ParseDuration to read back: "1.5s".
func ExactDuration(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + "s"
}

// ExactSize writes a number of bytes for ParseSize to read back: "256MiB".
func ExactSize(bytes int64) string {
	return strconv.FormatFloat(float64(bytes)/float64(MiB), 'f', -1, 64) + "MiB"
}

// Count writes "1 case" or "2 cases".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func decimal(x float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', -1, 64)
}

// Grouped writes a count with a comma between its thousands.
func Grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}
