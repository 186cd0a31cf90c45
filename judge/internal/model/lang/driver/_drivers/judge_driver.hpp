// Calls a solution's function with the parameter types that it declares.
//
// This comes before the solution, out of its macros' reach. It includes little,
// since every further header takes names, such as map or visit, from a solution
// that says "using namespace std". The rest is in judge_runtime.c.
#include <string>
#include <type_traits>
#include <vector>

extern "C" {
void judge_start();
void judge_get(void* data, std::size_t size);
void judge_put(const void* data, std::size_t size);
[[noreturn]] void judge_finish();
[[noreturn]] void judge_fail(const char* message);
long long judge_number(const void* node);
const void* judge_node(long long number);
void judge_forget();
}

namespace judge_driver {

template <class T, class = void> constexpr bool isTree = false;
template <class T> constexpr bool isTree<T*, std::void_t<decltype(T::val), decltype(T::left), decltype(T::right)>> = true;

template <class... T> struct Types {};
template <class T> using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

template <class T, class U> constexpr bool is = std::is_same_v<T, U>;
template <class T> constexpr bool isNumber = std::is_arithmetic_v<T> && !is<T, bool> && !is<T, char>;
template <class T, class = void> constexpr bool isList = false;
template <class T>
constexpr bool isList<T, std::void_t<typename T::value_type, decltype(std::declval<T>().begin())>> = !is<T, std::string>;

// Whether the solution's T can stand for the problem's Wanted.
template <class T, class Wanted, bool isResult> constexpr bool fits() {
  if constexpr (isList<T> && isList<Wanted>) return fits<typename T::value_type, typename Wanted::value_type, isResult>();
  else if constexpr (std::is_pointer_v<Wanted>) return is<T, Wanted> || is<T, const std::remove_pointer_t<Wanted>*>;
  else if constexpr (is<Wanted, std::string>) return is<T, Wanted> || is<T, char> || (is<T, std::vector<char>> && !isResult);
  else if constexpr (!isNumber<T> || !isNumber<Wanted>) return is<T, Wanted>;
  else if constexpr (isResult) return true;
  else if constexpr (is<Wanted, double>) return std::is_floating_point_v<T>;
  else return sizeof(T) >= sizeof(Wanted) && (std::is_integral_v<T> || is<Wanted, int>);
}

template <class T> T next() {
  T value;
  judge_get(&value, sizeof value);
  return value;
}

// Returns the word after a tag that is known.
inline long long nextHead() {
  next<char>();
  return next<long long>();
}

template <class Node, class F> void eachLink(Node* node, F visit) {
  if constexpr (isTree<Node*>) visit(node->left), visit(node->right);
  else visit(node->next);
}

template <class Node> Node* readNodes() {
  next<long long>();
  std::vector<Node*> nodes(1 + nextHead() / (isTree<Node*> ? 3 : 2));
  for (std::size_t i = 1; i < nodes.size(); i++) {
    if constexpr (std::is_default_constructible_v<Node>) nodes[i] = new Node();
    else nodes[i] = new Node(0);
  }
  for (std::size_t i = 1; i < nodes.size(); i++) {
    nodes[i]->val = next<long long>();
    judge_driver::eachLink(nodes[i], [&](auto& link) { link = nodes[next<long long>()]; });
  }
  return nodes[nodes.size() > 1];
}

template <class T> T read(char tag) {
  if constexpr (std::is_pointer_v<T>) {
    return readNodes<std::remove_const_t<std::remove_pointer_t<T>>>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    if (tag == 'd') return static_cast<T>(next<double>());
    long long word = next<long long>();
    if (tag == 's' && word != 1) judge_fail("a char cannot hold a string whose length is not 1");
    return static_cast<T>(tag == 's' ? next<char>() : word);
  } else {
    T items(next<long long>(), typename T::value_type());
    if constexpr (is<T, std::string> || is<T, std::vector<char>>) {
      if (tag == 's') return judge_get(items.data(), items.size()), items;
    }
    for (auto&& item : items) item = read<typename T::value_type>(tag == 'I' ? 'i' : next<char>());
    return items;
  }
}

template <class Word> void head(char tag, Word word) {
  judge_put(&tag, 1);
  judge_put(&word, sizeof word);
}

template <class T> void write(const T& value);

template <class Node> void writeNodes(const Node* root) {
  std::vector<long long> words;
  judge_forget();
  judge_number(root);
  for (long long number = 1; auto node = static_cast<const Node*>(judge_node(number)); number++) {
    words.push_back(node->val);
    judge_driver::eachLink(node, [&](const void* link) { words.push_back(judge_number(link)); });
  }
  head<long long>(isTree<Node*> ? 'T' : 'L', 0);
  judge_driver::write(words);
}

template <class T> void write(const T& value) {
  if constexpr (std::is_pointer_v<T>) {
    judge_driver::writeNodes(value);
  } else if constexpr (is<T, std::string>) {
    head<long long>('s', value.size());
    judge_put(value.data(), value.size());
  } else if constexpr (isList<T>) {
    head<long long>('[', value.size());
    for (const typename T::value_type& item : value) judge_driver::write(item);
  } else if constexpr (is<T, char>) {
    judge_driver::write(std::string(1, value));
  } else if constexpr (std::is_floating_point_v<T>) {
    head<double>('d', value);
  } else {
    head<long long>(is<T, bool> ? 'b' : 'i', value);
  }
}

// Tag only delays the look at the function, so that an overloaded one is no error.
template <class Tag, class R, class... A> Types<A...> parameters(Tag, R (*)(A...));
template <class Tag, class R, class C, class... A> Types<A...> parameters(Tag, R (C::*)(A...));
template <class Tag, class R, class C, class... A> Types<A...> parameters(Tag, R (C::*)(A...) const);

// Reads an argument for each Wanted, passes them to function and writes its
// result. Declared may be longer, where parameters have default values.
template <class Result, class F, class... Declared> void call(F function, Types<>, Types<Declared...>) {
  using Returned = Plain<decltype(function())>;
  if constexpr (is<Result, void>) {
    function();
    head<long long>('?', 0);
  } else {
    static_assert(fits<Returned, Result, true>(), "judge: the result has another type");
    if constexpr (fits<Returned, Result, true>()) judge_driver::write<Returned>(function());
  }
}

template <class Result, class F, class W, class... Wanted> void call(F, Types<W, Wanted...>, Types<>) {
  static_assert(sizeof(F) == 0, "judge: there are too few parameters");
}

template <class Result, class F, class W, class... Wanted, class D, class... Declared>
void call(F function, Types<W, Wanted...>, Types<D, Declared...>) {
  static_assert(fits<Plain<D>, W, false>(), "judge: a parameter has another type");
  if constexpr (fits<Plain<D>, W, false>()) {
    Plain<D> argument = read<Plain<D>>(next<char>());
    auto bound = [&](auto&&... rest) -> decltype(auto) {
      return function(static_cast<D&&>(argument), static_cast<decltype(rest)>(rest)...);
    };
    judge_driver::call<Result>(bound, Types<Wanted...>(), Types<Declared...>());
  }
}

template <class Result, class... Wanted, class Inspect, class F> void callAs(Inspect inspect, F function) {
  if constexpr (std::is_invocable_v<Inspect, int>) judge_driver::call<Result>(function, Types<Wanted...>(), decltype(inspect(0))());
  else judge_driver::call<Result>(function, Types<Wanted...>(), Types<Wanted&...>());
}

template <int index, class T, class... Rest> auto& nth(T& first, Rest&... rest) {
  if constexpr (index == 0) return first;
  else return judge_driver::nth<index - 1>(rest...);
}

// Gives make the name of each of a class's calls.
template <class F> void eachCall(F make) {
  long long count = nextHead();
  for (head('[', count); count > 0; count--) {
    std::string name = judge_driver::read<std::string>(next<char>());
    nextHead();
    make(name);
  }
}

// A Run is the solution's last global. It ends the program once the others
// are made, so a main of the solution's own never starts.
struct Run {
  explicit Run(void (*work)()) {
    judge_start();
    work();
    judge_finish();
  }
};

}  // namespace judge_driver
