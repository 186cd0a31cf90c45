/* Writes the program's stack to standard error for each 10 ms of its CPU time.
 * It is compiled as C or as C++, and calls nothing that a solution's global of a
 * common name, such as write or time, would replace. */
#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <sys/uio.h>

#ifdef __cplusplus
extern "C"
#endif
void __sanitizer_symbolize_pc(void *pc, const char *format, char *out, size_t size);

enum { MOST_FRAMES = 64, HANDLER_FRAMES = 2 };

static void tell(const char *line) {
  struct iovec parts[2] = {{(void *)line, strlen(line)}, {(void *)"\n", 1}};
  writev(2, parts, 2);
}

/* Each sample sets the timer anew, so that its own time does not count. */
static void set_timer(void) {
  struct itimerval once = {{0, 0}, {0, 10000}};
  setitimer(ITIMER_PROF, &once, 0);
}

static void sample(int signal_number) {
  static void *stack[MOST_FRAMES];
  static char places[1 << 16];
  int saved = errno, depth = backtrace(stack, MOST_FRAMES), i;
  tell("\njudge-sample");
  for (i = HANDLER_FRAMES; i < depth; i++) {
    /* The library takes any address for one after a call, and steps back. */
    char *pc = (char *)stack[i] + (i == HANDLER_FRAMES), *place;
    memset(places, 0, sizeof places);
    __sanitizer_symbolize_pc(pc, "%f\t%s:%l", places, sizeof places - 2);
    /* An inlined call has a place for each of its callers. */
    for (place = places; *place; place += strlen(place) + 1) tell(place);
  }
  set_timer();
  errno = saved;
}

/* A function's driver runs among the constructors, so this one comes first. */
__attribute__((constructor(101))) static void start(void) {
  static struct sigaction action;
  void *first;
  char place[256];
  /* The library sets itself up at its first report, so here is a harmless one. */
  volatile int none = 0;
  char empty[none];
  /* The first calls load libraries and allocate, which a handler must not. */
  backtrace(&first, 1);
  __sanitizer_symbolize_pc(first, "%l", place, sizeof place);
  action.sa_handler = sample;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, 0);
  set_timer();
}
