//go:build !linux && !darwin

package sandbox

import (
	"context"
	"time"
)

// Pool cannot be opened on this operating system.
type Pool struct{}

// Open returns ErrUnsupported.
func Open(Options) (*Pool, error) { return nil, ErrUnsupported }

// Running is never made.
type Running struct{}

// Start starts nothing.
func (*Pool) Start(Spec, Streams) *Running { return nil }

// Usage is always zero.
func (*Running) Usage() Usage { return Usage{} }

// Measure is always zero.
func (*Running) Measure() Usage { return Usage{} }

// Unread is always zero.
func Unread(int) int { return 0 }

// EndsWithin is always true.
func (*Running) EndsWithin(time.Duration) bool { return true }

// Wait returns ErrUnsupported.
func (*Running) Wait(context.Context) (Outcome, error) { return Outcome{}, ErrUnsupported }

// Host describes nothing.
func (*Pool) Host() Host { return Host{} }

// Close does nothing.
func (*Pool) Close() {}

// ServeIfWorker does nothing: no worker is ever started.
func ServeIfWorker() {}
