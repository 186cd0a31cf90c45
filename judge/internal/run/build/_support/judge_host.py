"""Runs Python programs again and again, each time in a fork of this process.

Package job describes the descriptors. A request is a script and its arguments.
"""

import sys

del sys.path[0]
STARTED_WITH = set(sys.modules)

import atexit  # noqa: E402
import builtins  # noqa: E402
import functools  # noqa: E402
import gc  # noqa: E402
import marshal  # noqa: E402
import os  # noqa: E402
from types import CodeType, ModuleType  # noqa: E402

REQUESTS, REPLIES = 4, 5
PYC_HEADER_SIZE = 16
FAILED = 255
RSS_UNITS_PER_KIB = 1024 if sys.platform == "darwin" else 1
# Importing these changes nothing else. No program runs in this process, so each
# fork finds them as new.
COMMON_MODULES = {
    "array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "fractions", "functools",
    "heapq", "itertools", "json", "math", "operator", "queue", "random", "re", "statistics", "string",
    "threading", "typing",
}


def read_code(path: str) -> CodeType:
    with open(path, "rb") as stream:
        data = stream.read()
    if path.endswith(".py"):
        return compile(data, path, "exec", dont_inherit=True)
    code: CodeType = marshal.loads(data[PYC_HEADER_SIZE:] if path.endswith(".pyc") else data)
    return code


def names_in(code: CodeType) -> "set[str]":
    return set(code.co_names).union(*(names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


@functools.lru_cache(maxsize=128)
def prepare(path: str) -> "tuple[CodeType, set[str]]":
    """Returns a script's code and the modules beside it, and imports the common ones that they name."""
    folder = os.path.dirname(path)
    files = os.listdir(folder)
    code = read_code(path)
    named = names_in(code)
    for file in files:
        if file.endswith((".py", ".code")) and not file.endswith("judge_prepare.py"):
            try:
                named |= names_in(read_code(os.path.join(folder, file)))
            except (SyntaxError, ValueError):
                pass  # The script may never import it.
    for name in sorted(named & COMMON_MODULES):
        __import__(name)
    if hasattr(gc, "freeze"):
        gc.freeze()  # A fork's collector would otherwise copy every page.
    return code, {file.partition(".")[0] for file in files} - STARTED_WITH


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
        if stream and not getattr(stream, "closed", False):
            stream.flush()


def shut_down(module: ModuleType) -> None:
    """Does the part of the interpreter's exit that a program can notice."""
    threading = sys.modules.get("threading")
    if threading:
        threading._shutdown()
    atexit._run_exitfuncs()
    flush()
    vars(module).clear()  # That closes the files which were left open.
    if hasattr(gc, "freeze"):
        gc.collect()
    flush()


def run(code: CodeType, own_modules: "set[str]", arguments: "list[str]") -> int:
    os.close(REQUESTS)
    os.close(REPLIES)
    for name in own_modules:
        sys.modules.pop(name, None)
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=arguments[0], __builtins__=builtins, __annotations__={}, __cached__=None)
    sys.argv = arguments
    sys.path.insert(0, os.path.dirname(arguments[0]))
    status: object = None
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        status = ending.code
    shut_down(module)
    if status is None:
        return 0
    return status & 0xff if isinstance(status, int) else FAILED


def read_exactly(size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(REQUESTS, size - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def serve() -> None:
    status = peak_kib = 0
    while True:
        os.write(REPLIES, bytes((status, 0)) + peak_kib.to_bytes(4, "big"))
        request = read_exactly(int.from_bytes(read_exactly(4), "big"))
        arguments = os.fsdecode(request).split("\0")
        code, own_modules = prepare(arguments[0])
        child = os.fork()
        if child == 0:
            status = FAILED
            try:
                status = run(code, own_modules, arguments)
            finally:
                os._exit(status)
        _, ending, usage = os.wait4(child, 0)
        peak_kib = usage.ru_maxrss // RSS_UNITS_PER_KIB
        status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else FAILED


HOST = sys.modules["__main__"]  # It must outlive its place there.
serve()
