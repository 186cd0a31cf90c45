// The names that LeetCode gives a JavaScript solution. Its own definitions hide them.
// WRAPS, defined above, says that it expects the older queues, which return {element, priority}.

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

class Sized {
  isEmpty() {
    return this.size() === 0;
  }
  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

class PriorityQueue extends Sized {
  constructor(compare, values = []) {
    super();
    this.heap = [];
    this.compare = compare.compare || compare;
    for (const value of values) this.enqueue(value);
  }
  static fromArray(values, order) {
    const queue = new this(order);
    for (const value of values) queue.enqueue(value);
    return queue;
  }
  enqueue(value) {
    const heap = this.heap;
    let at = heap.length;
    for (; at > 0 && this.compare(heap[(at - 1) >> 1], value) > 0; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = value;
    return this;
  }
  dequeue() {
    const heap = this.heap;
    if (heap.length <= 1) return heap.pop() ?? null;
    const first = heap[0];
    const last = heap.pop();
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  }
  push(...values) {
    return this.enqueue(...values);
  }
  pop() {
    return this.dequeue();
  }
  front() {
    return this.heap[0] ?? null;
  }
  back() {
    return this.isEmpty() ? null : this.heap.reduce((a, b) => (this.compare(b, a) > 0 ? b : a));
  }
  size() {
    return this.heap.length;
  }
  clear() {
    this.heap = [];
  }
  contains(test) {
    return this.heap.some((value) => test(value));
  }
  remove(test) {
    const all = this.toArray();
    this.heap = all.filter((value) => !test(value));
    return all.filter((value) => test(value));
  }
  toArray() {
    return [...this.heap].sort((a, b) => (this.compare(a, b) > 0) - (this.compare(b, a) > 0));
  }
}

const orderedBy = (sign) =>
  class extends PriorityQueue {
    constructor(options, values = []) {
      const keyOf = typeof options === "function" ? options : options?.priority || ((value) => value);
      const wraps = !options?.compare && (WRAPS || Boolean(options?.priority));
      const key = wraps ? (entry) => entry.priority : keyOf;
      super(options?.compare || ((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))));
      this.wrap = wraps && ((element, priority = keyOf(element)) => ({ priority, element }));
      for (const value of values) this.enqueue(value);
    }
    enqueue(value, priority) {
      return super.enqueue(this.wrap ? this.wrap(value, priority) : value);
    }
  };

class Deque extends Sized {
  constructor(values = []) {
    super();
    this.clear();
    for (const value of values) this.pushBack(value);
  }
  static fromArray(values) {
    return new this(values);
  }
  clear() {
    this.items = new Map();
    this.start = 0;
  }
  size() {
    return this.items.size;
  }
  front() {
    return this.items.get(this.start) ?? null;
  }
  back() {
    return this.items.get(this.start + this.size() - 1) ?? null;
  }
  pushFront(value) {
    this.items.set(--this.start, value);
    return this;
  }
  pushBack(value) {
    this.items.set(this.start + this.size(), value);
    return this;
  }
  popFront() {
    const value = this.front();
    this.items.delete(this.start++);
    return value;
  }
  popBack() {
    const value = this.back();
    this.items.delete(this.start + this.size() - 1);
    return value;
  }
  toArray() {
    return Array.from({ length: this.size() }, (_, i) => this.items.get(this.start + i));
  }
}

class Queue extends Deque {}
const { pushBack, popFront } = Deque.prototype;
Object.assign(Queue.prototype, { enqueue: pushBack, push: pushBack, dequeue: popFront, pop: popFront });

Object.assign(globalThis, { TreeNode, ListNode, Queue, Deque, PriorityQueue, MinPriorityQueue: orderedBy(1), MaxPriorityQueue: orderedBy(-1) });
