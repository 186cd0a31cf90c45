package input

func (r *reader) readList(n *node) (Value, *Error) {
	start := r.afterBlanks(r.offset)
	r.pools.restart(n)
	items, err := r.items(n)
	if err == nil && n.sentinel != nil {
		err = r.readSentinel(n)
	}
	if err != nil {
		return Value{}, err
	}
	v := r.list(items)
	if r.unchecked {
		r.noteLength(n, len(items))
		return v, nil
	}
	r.lists[n.id] = v
	index, complaint := -1, r.checkLength(n, int64(len(items)))
	if complaint == "" && n.hasRules() {
		index, complaint = checkRules(n, v, r.box)
	}
	if complaint == "" {
		return v, nil
	}
	if index < 0 {
		return v, r.errorAt(start, "%s", complaint)
	}
	return v, atIndex(r.errorAt(r.locate(n, start, index), "%s", complaint), index)
}

func (r *reader) items(n *node) ([]Value, *Error) {
	var items []Value
	var count int64
	switch {
	case n.length != nil && r.unchecked:
		count = maxValues
	case n.length != nil:
		count = max(n.length.hi.Value(r.box), 0)
	default:
		count = n.count.Value(r.box)
		// Empty rows need no text, so without its bounds a count could ask for any number of them.
		isUnfounded := r.unchecked && count > max(n.count.Bounds(r.hull).Hi, int64(len(r.text)-r.offset))
		if count < 0 || count > maxValues || isUnfounded {
			return nil, r.errorAt(r.offset, "it cannot have %s items", n.count.describe(Value{number: count}))
		}
		// The count is not trusted further than the text that is left.
		items = r.slice(int(min(count, int64(len(r.text)-r.offset)/2+1)))[:0]
	}
	totals := make([]int64, len(n.sums))
	for n.length != nil && !r.atListEnd(n) || n.length == nil && int64(len(items)) < count {
		start := r.offset
		if int64(len(items)) == count {
			return nil, r.errorAt(r.afterBlanks(start), "it has more than %s items", n.length.hi.describe(Value{number: count}))
		}
		n.startLine(r.box, len(items))
		item, err := r.row(n)
		if err != nil {
			return nil, atIndex(err, len(items))
		}
		if complaint := r.addRow(n, totals); complaint != "" && !r.unchecked {
			return nil, atIndex(r.errorAt(r.afterBlanks(start), "%s", complaint), len(items))
		}
		items = append(items, item)
	}
	if complaint := r.checkTotals(n, totals); complaint != "" && !r.unchecked {
		return nil, r.errorAt(r.offset, "%s", complaint)
	}
	return items, nil
}

func (r *reader) atListEnd(n *node) bool {
	if n.sentinel != nil {
		if _, found := r.pastSentinel(n); found {
			return true
		}
	}
	if n.layout == array {
		return r.atLineEnd()
	}
	return r.atEnd()
}

func (r *reader) row(list *node) (Value, *Error) {
	row, err := r.form(list)
	if err != nil {
		return Value{}, err
	}
	if row.isBare() {
		var last [1]Value
		err = r.fields(row, last[:])
		return last[0], err
	}
	values := r.slice(len(row.fields))
	return r.list(values), r.fields(row, values)
}

// form returns the record that describes the next row.
func (r *reader) form(list *node) (*record, *Error) {
	if list.layout != forms {
		return list.rows[0], nil
	}
	ahead := r.scanner
	word, err := ahead.word()
	if err != nil {
		return nil, err
	}
	row, complaint := list.formOf(word)
	if complaint != "" {
		return nil, r.errorAt(ahead.start, "%s", complaint)
	}
	return row, nil
}
