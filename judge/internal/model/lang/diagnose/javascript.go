package diagnose

var (
	nodeError = pattern(`(?m)^(\w*Error\b.*)\n(?:.*\n)*?    at `)
	nodeFrame = pattern(`(?m)^    at (?:(?P<function>[^(\n]*) \()?(?P<file>.*):(?P<line>\d+):(?P<column>\d+)\)?(?: \{)?$`)
)

// JavaScript returns the kit for Node.
func JavaScript() *Kit { return &Kit{ReadCrash: readNodeTrace} }

func readNodeTrace(stderr string) *Crash {
	errors := nodeError().FindAllStringSubmatchIndex(stderr, -1)
	if errors == nil {
		return nil
	}
	last := errors[len(errors)-1]
	return thrown(stderr[last[2]:last[3]], framesIn(stderr[last[3]:], nodeFrame()), []wording{
		{`^RangeError: Maximum call stack.*`, Recursion, "${0}"},
		{`^TypeError: Cannot (read|set) propert.*`, Null, "${0}"},
	})
}
