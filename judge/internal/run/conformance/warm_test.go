//go:build linux || darwin

package conformance

import (
	"syscall"
	"testing"
)

func TestWarmRuntimesEndWithTheJudge(t *testing.T) {
	signals := []syscall.Signal{syscall.SIGKILL}
	if *full {
		signals = append(signals, syscall.SIGINT)
	}
	eachLevel(t, func(t *testing.T, s *site) {
		s.ownCache()
		s.write("problems/p/problem.toml", "time_limit = '20s'\ninput = 'n in 1..1e9'\n")
		endWithTheJudge := func(tool, name, source, host string) {
			s.need(t, tool)
			path := s.write(name, source)
			for _, signal := range signals {
				started := s.start("stress", "p", path, "--against", path, "-j1", "--isolation", string(s.level), "--budget", "60s")
				eventually(t, "a runtime is warm", func() bool { return s.runs(host) })
				must(t, started.cmd.Process.Signal(signal))
				started.wait()
				if signal == syscall.SIGKILL {
					eventually(t, "no process is left", func() bool { return !s.runs("") })
				} else {
					s.expectNothingLeft()
				}
			}
		}
		endWithTheJudge("python3", "echo.py", "print(input())", "judge_host.py")
		if *full {
			const echo = "class Main { public static void main(String[] a) { System.out.println(1); } }"
			endWithTheJudge("javac", "Main.java", echo, "localjudge.JudgeHost")
		}
	})
}

// runs reports whether one of the site's processes has text in its command line.
func (s *site) runs(text string) bool {
	for _, line := range processes(s.t, s.dir+"/") {
		if containsAll(line, text) {
			return true
		}
	}
	return false
}
