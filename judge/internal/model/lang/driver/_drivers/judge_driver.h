// Reads and writes values for the call of a C function, which is written out for
// each solution. It includes nothing, so that it takes no name from the solution.
// With JUDGE_DEBUG, the name of a file of arguments, it prints the result.
typedef __SIZE_TYPE__ judge_size;
void judge_start(void);
void judge_get(void* data, judge_size size);
void judge_put(const void* data, judge_size size);
void judge_finish(void);
void judge_fail(const char* message);
long long judge_number(const void* node);
const void* judge_node(long long number);
void judge_forget(void);

#define JUDGE_NEW(count, item) __builtin_calloc((count) + 1, sizeof(item))

// Returns the word of the next value: a number, or a size.
static inline long long judge_word(void) {
  static long long bare;  // words that are left of a list of integers
  char tag = 'i';
  long long word;
  if (bare > 0) bare--;
  else judge_get(&tag, 1);
  judge_get(&word, sizeof word);
  if (tag == 'I') bare = word;
  return word;
}

static inline double judge_double(void) {
  union { long long word; double value; } bits = {judge_word()};
  return bits.value;
}

static inline char* judge_string(void) {
  long long size = judge_word();
  char* text = JUDGE_NEW(size, char);
  judge_get(text, size);
  return text;
}

static inline char judge_char(void) {
  char letter;
  if (judge_word() != 1) judge_fail("a char cannot hold a string whose length is not 1");
  judge_get(&letter, 1);
  return letter;
}

static inline void judge_head(char tag, long long word) {
#ifdef JUDGE_DEBUG
  if (tag == 'i' || tag == 'b') __builtin_printf("%lld ", word);
  if (tag == '[') __builtin_printf("\n");
#else
  judge_put(&tag, 1);
  judge_put(&word, sizeof word);
#endif
}

static inline void judge_write_double(double value) {
  union { double value; long long word; } bits = {value};
  judge_head('d', bits.word);
#ifdef JUDGE_DEBUG
  __builtin_printf("%f ", value);
#endif
}

static inline void judge_write_text(char tag, const char* text, judge_size size) {
#ifdef JUDGE_DEBUG
  __builtin_printf("%.*s ", (int)size, text);
#else
  judge_head(tag, size);
  judge_put(text, size);
#endif
}

static inline void judge_write_string(const char* text) {
  if (text) judge_write_text('s', text, __builtin_strlen(text));
  else judge_write_text('?', "NULL", 4);
}

static inline void judge_write_char(char letter) { judge_write_text('s', &letter, 1); }

// A list has one link, which stands for both first and second.
#define JUDGE_NODES(Node, tag, links, first, second)                                           \
  static struct Node* judge_read_##Node(void) {                                                \
    judge_word();                                                                              \
    long long count = judge_word() / (1 + links);                                              \
    struct Node** nodes = JUDGE_NEW(count, *nodes);                                            \
    for (long long i = 1; i <= count; i++) nodes[i] = JUDGE_NEW(0, struct Node);               \
    for (long long i = 1; i <= count; i++) {                                                   \
      nodes[i]->val = judge_word();                                                            \
      nodes[i]->first = nodes[judge_word()];                                                   \
      if (links == 2) nodes[i]->second = nodes[judge_word()];                                  \
    }                                                                                          \
    return nodes[count > 0];                                                                   \
  }                                                                                            \
  static void judge_write_##Node(const struct Node* node) {                                    \
    long long count = 0;                                                                       \
    judge_forget();                                                                            \
    for (judge_number(node); (node = judge_node(count + 1)); count++) {                        \
      judge_number(node->first);                                                               \
      judge_number(node->second);                                                              \
    }                                                                                          \
    judge_head(tag, 0);                                                                        \
    judge_head('[', count * (1 + links));                                                      \
    for (long long i = 1; (node = judge_node(i)); i++) {                                       \
      judge_head('i', node->val);                                                              \
      JUDGE_LINK(node->first);                                                                 \
      if (links == 2) JUDGE_LINK(node->second);                                                \
    }                                                                                          \
  }

#ifdef JUDGE_DEBUG
#define JUDGE_LINK(node) (void)0
#else
#define JUDGE_LINK(node) judge_head('i', judge_number(node))
#endif
