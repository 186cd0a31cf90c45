//go:build linux

// Bench measures the judge against baselines. Each row runs the judge and its
// baseline in turn, so that both meet the same machine, and prints the medians,
// their ratio and the judge's peak memory. docs/speed.md explains the rows.
//
//	go run ./cmd/bench [-only REGEXP] [-before BINARY] [-go-judge http://127.0.0.1:5050]
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"
)

func main() {
	only := flag.String("only", "", "measure only the rows whose name matches this `regexp`")
	peer := flag.String("go-judge", "", "also measure the go-judge that listens at this `URL`")
	binary := flag.String("judge", "", "measure this `binary` (default: build ./cmd/judge)")
	before := flag.String("before", "", "also measure harden against this earlier `binary`")
	isolation := flag.String("isolation", "namespaces", "the judge's isolation `level`")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, chosen, &lab{judge: *binary, before: *before, isolation: *isolation, peer: *peer})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, chosen *regexp.Regexp, l *lab) error {
	defer l.close()
	if err := l.open(ctx); err != nil {
		return err
	}
	fmt.Printf("%s, isolation %s\n", hardware(), l.isolation)
	measured := 0
	for _, r := range l.rows() {
		if !chosen.MatchString(r.name) {
			continue
		}
		measured++
		if measured == 1 {
			printHeading()
		}
		result, err := l.measure(ctx, r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		printRow(r, result)
	}
	for _, s := range goBenchmarks() {
		if !chosen.MatchString(s.name) {
			continue
		}
		measured++
		if err := s.run(ctx); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	if measured == 0 {
		return fmt.Errorf("no row's name matches %q; docs/speed.md lists them", chosen)
	}
	return nil
}
