package function

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Chain is the value of a ListNode: the values of its nodes.
type Chain []int64

// Tree is the value of a TreeNode, as LeetCode writes it: level by level, with
// NoNode for each missing child of a node, but for those at the end.
type Tree []int64

// NoNode is the null of a Tree. A node's value has 32 bits.
const NoNode = math.MinInt64

// Node is one of a slice whose first is the root. Left and Right count from 1,
// and 0 is no child.
type Node struct {
	Value       int64
	Left, Right int
}

// Nodes lists the tree's nodes, level by level.
func (t Tree) Nodes() (nodes []Node) {
	for i, value := range t {
		if value == NoNode {
			continue
		}
		nodes = append(nodes, Node{Value: value})
		if i%2 == 1 {
			nodes[(i-1)/2].Left = len(nodes)
		} else if i > 0 {
			nodes[(i-1)/2].Right = len(nodes)
		}
	}
	return nodes
}

// TreeOf writes out the nodes below root, which counts from 1. They must have no cycle.
func TreeOf(nodes []Node, root int) Tree {
	tree := Tree{}
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == 0 {
			tree = append(tree, NoNode)
			continue
		}
		node := nodes[queue[0]-1]
		tree, queue = append(tree, node.Value), append(queue, node.Left, node.Right)
	}
	return tree.trimmed()
}

func (t Tree) trimmed() Tree {
	for len(t) > 0 && t[len(t)-1] == NoNode {
		t = t[:len(t)-1]
	}
	return t
}

// InOrder lists the tree's values from left to right, with their depths.
func (t Tree) InOrder() (values, depths []int64) {
	nodes := t.Nodes()
	var visit func(number int, depth int64)
	visit = func(number int, depth int64) {
		if number > 0 {
			node := nodes[number-1]
			visit(node.Left, depth+1)
			values, depths = append(values, node.Value), append(depths, depth)
			visit(node.Right, depth+1)
		}
	}
	visit(min(1, len(nodes)), 0)
	return values, depths
}

// TreeInOrder is the reverse of InOrder, for any depths at all: the least is the
// root's, and so on to each side of it. Equal ones give a balanced tree.
func TreeInOrder(values, depths []int64) Tree {
	isAbove := func(a, b int) bool {
		return cmp.Or(cmp.Compare(depths[a-1], depths[b-1]), bits.TrailingZeros(uint(b))-bits.TrailingZeros(uint(a))) < 0
	}
	nodes := make([]Node, len(values))
	var spine []int // from the root to the rightmost node
	for i, value := range values {
		nodes[i].Value = value
		for len(spine) > 0 && isAbove(i+1, spine[len(spine)-1]) {
			nodes[i].Left, spine = spine[len(spine)-1], spine[:len(spine)-1]
		}
		if len(spine) > 0 {
			nodes[spine[len(spine)-1]-1].Right = i + 1
		}
		spine = append(spine, i+1)
	}
	if len(spine) == 0 {
		return Tree{}
	}
	return TreeOf(nodes, spine[0])
}

// Draw returns the lines of a picture of the tree, or nil if that is empty or
// would not fit a terminal.
func (t Tree) Draw() (lines []string) {
	const mostLevels, widest = 8, 70
	values, depths := t.InOrder()
	if len(values) == 0 || len(values) > widest/2 || slices.Max(depths) >= mostLevels {
		return nil
	}
	// Each node has columns of its own, and a line to its parent's from above them.
	starts := make([]int, len(values)+1)
	for i, value := range values {
		starts[i+1] = starts[i] + len(strconv.FormatInt(value, 10)) + 1
	}
	if starts[len(values)] > widest {
		return nil
	}
	rows := make([][]rune, slices.Max(depths)+1)
	for i := range rows {
		rows[i] = slices.Repeat([]rune{' '}, widest)
	}
	for i, value := range values {
		row := rows[depths[i]]
		for _, side := range []struct {
			step   int
			corner rune
		}{{-1, '┌'}, {1, '┐'}} {
			for j := i + side.step; j >= 0 && j < len(values) && depths[j] > depths[i]; j += side.step {
				if depths[j] == depths[i]+1 {
					copy(row[min(starts[i], starts[j]):max(starts[i], starts[j])], slices.Repeat([]rune{'─'}, widest))
					row[starts[j]] = side.corner
				}
			}
		}
		copy(row[starts[i]:], []rune(strconv.FormatInt(value, 10)))
	}
	for _, row := range rows {
		lines = append(lines, strings.TrimRight(string(row), " "))
	}
	return lines
}

// AsList returns a Tree or a Chain as the list that it is written as, and any other value as it is.
func AsList(value any) any {
	var words []int64
	switch nodes := value.(type) {
	case Tree:
		words = nodes
	case Chain:
		words = nodes
	default:
		return value
	}
	items := make([]any, len(words))
	for i, word := range words {
		if word != NoNode {
			items[i] = word
		}
	}
	return items
}

// nodes reads a Tree or a Chain.
func (p *parser) nodes(t Type) (any, *Error) {
	words := []int64{}
	places := 1 // for the root, and for the children of the nodes so far
	err := p.items(t, func(int) *Error {
		if t.Kind == TreeNode && p.accept("null") {
			words = append(words, NoNode)
			return nil
		}
		if len(words) >= places {
			p.skipSpace()
			return p.failf("%s has no parent; a tree is written level by level, with null for each missing child", p.found())
		}
		value, err := p.value(Type{Kind: Int})
		if err == nil {
			words, places = append(words, value.(int64)), places+2
		}
		return err
	})
	if t.Kind == TreeNode {
		return Tree(words).trimmed(), err
	}
	return Chain(words), err
}
