package build_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkWarm runs a program that keeps a table and prints its own resident
// size, which a fork shares with its host. It needs Linux.
func BenchmarkWarm(b *testing.B) {
	for _, test := range []struct{ language, source string }{
		{"java", `import java.nio.file.*;
			class Main {
				static int[] table = new int[100_000];
				public static void main(String[] args) throws Exception {
					for (String line : Files.readAllLines(Paths.get("/proc/self/status")))
						if (line.startsWith("VmRSS:")) System.out.println(line);
				}
			}`},
		{"python", "table = [0] * 10_000\nprint(*(line for line in open('/proc/self/status') if line.startswith('VmRSS:')))"},
	} {
		b.Run(test.language, func(b *testing.B) {
			r := newRig(b, test.language)
			r.builder.Searching = true
			b.Cleanup(r.runner.Close)
			program := r.build(nil, test.source)
			var sizes []int // KiB
			fresh := 0
			for b.Loop() {
				seen, warm := r.search(program, "", false)
				sizes = append(sizes, must(strconv.Atoi(strings.Trim(seen.output, "VmRS: \tkB\n")))(b))
				if !warm {
					fresh++
				}
			}
			b.ReportMetric(float64(slices.Max(sizes[:(len(sizes)+9)/10]))/1024, "MiB-first-tenth")
			b.ReportMetric(float64(slices.Max(sizes))/1024, "MiB-peak")
			b.ReportMetric(float64(fresh), "fresh-runs")
		})
	}
}
