package driver

import (
	"fmt"
	"strconv"

	"localjudge/judge/internal/model/function"
)

// Nodes travel as a list of integers: each node's value, and then its links, which
// number the nodes from 1. So a driver only follows pointers, and never judges them.

// mostNodes bounds a result as it is written out, where a shared subtree counts each time.
const mostNodes = 10_000_000

// Malformed is a result of nodes that are no tree or list, as "a list with a cycle…".
type Malformed string

func appendChain(data []byte, chain function.Chain) []byte {
	words := make([]any, 0, 2*len(chain))
	for i, value := range chain {
		words = append(words, value, int64((i+2)%(len(chain)+1)))
	}
	return appendList(appendHead(data, tagChain, 0), words)
}

func appendTree(data []byte, tree function.Tree) []byte {
	var words []any
	for _, node := range tree.Nodes() {
		words = append(words, node.Value, int64(node.Left), int64(node.Right))
	}
	return appendList(appendHead(data, tagTree, 0), words)
}

// linked makes a Tree, a Chain or a Malformed of the list that follows tag.
func linked(tag byte, list any) (value any, ok bool) {
	width, what := 3, "a tree"
	if tag == tagChain {
		width, what = 2, "a list"
	}
	words, ok := list.([]any)
	if !ok || len(words)%width != 0 {
		return nil, false
	}
	nodes := make([]function.Node, len(words)/width)
	for i := range nodes {
		if nodes[i].Value, ok = nodeValue(words[i*width]); !ok {
			return Malformed(fmt.Sprintf("%s in which a node holds %s, and no int", what, function.Brief(words[i*width], 40))), true
		}
		for j, link := range []*int{&nodes[i].Left, &nodes[i].Right}[:width-1] {
			number, ok := words[i*width+1+j].(int64)
			if !ok || number < 0 || number > int64(len(nodes)) {
				return nil, false
			}
			*link = int(number)
		}
	}
	root := min(1, len(nodes))
	if fault := findCycle(nodes, root); fault != "" {
		return Malformed(what + fault), true
	}
	if tag == tagTree {
		return function.TreeOf(nodes, root), true
	}
	chain := function.Chain{}
	for number := root; number > 0; number = nodes[number-1].Left {
		chain = append(chain, nodes[number-1].Value)
	}
	return chain, true
}

// nodeValue takes "7" for 7, as LeetCode does.
func nodeValue(value any) (int64, bool) {
	if digits, isString := value.(string); isString {
		number, err := strconv.ParseInt(digits, 10, 32)
		return number, err == nil
	}
	value, _ = Conform(value, function.Type{Kind: function.Int})
	number, ok := value.(int64)
	return number, ok
}

// findCycle says why the nodes cannot be written out, or returns "".
func findCycle(nodes []function.Node, root int) string {
	const open = -1
	sizes := make([]int, len(nodes)+1) // by number; 0 until a node is reached
	for path := []int{root}; root > 0 && len(path) > 0; {
		number := path[len(path)-1]
		node := nodes[number-1]
		sizes[number] = open
		child := node.Left
		if child == 0 || sizes[child] > 0 {
			child = node.Right
		}
		switch size := 1 + sizes[node.Left] + sizes[node.Right]; {
		case sizes[child] == open:
			return fmt.Sprintf(" with a cycle: the node %d leads back to the node %d", node.Value, nodes[child-1].Value)
		case child > 0 && sizes[child] == 0:
			path = append(path, child)
		case size > mostNodes:
			return fmt.Sprintf(" of more than %d nodes", mostNodes)
		default:
			sizes[number], path = size, path[:len(path)-1]
		}
	}
	return ""
}
