"""Calls the function that judge_prepare.py compiled.

Usage: judge_driver.pyc OWNER NAME, where OWNER is a class or empty.
"""

import gc
import marshal
import os
import sys
from _imp import _fix_co_filename  # type: ignore[attr-defined]
from _struct import Struct, pack  # Built in, so a solution called struct.py cannot hide it.

RESULT_DESCRIPTOR = 3
HEAD = Struct("=cq")
DOUBLE = Struct("=cd")


def read_arguments() -> "list[object]":
    with open(0, "rb", closefd=False) as stream:
        data = stream.read()
    view, at = memoryview(data), 0

    def read() -> object:
        nonlocal at
        tag, word = HEAD.unpack_from(data, at)
        at = start = at + HEAD.size
        if tag == b"I":
            at += 8 * word
            return view[start:at].cast("q").tolist()
        if tag == b"s":
            at += word
            return data[start:at].decode(errors="surrogateescape")
        if tag == b"[":
            return [read() for _ in range(word)]
        if tag == b"d":
            return DOUBLE.unpack_from(data, start - HEAD.size)[1]
        return bool(word) if tag == b"b" else word

    gc.disable()  # It would walk the growing lists again and again.
    arguments = []
    while at < len(data):
        arguments.append(read())
    gc.enable()
    view.release()
    data = b""  # The function's memory limit should not pay for it.
    return arguments


def write_text(out: bytearray, tag: bytes, text: str) -> None:
    data = text.encode(errors="surrogatepass")
    out += HEAD.pack(tag, len(data)) + data


def write_list(out: bytearray, items: "list[object] | tuple[object, ...]") -> None:
    if set(map(type, items)) == {int}:
        try:
            out += pack(f"=cq{len(items)}q", b"I", len(items), *items)
            return
        except Exception:
            pass  # An item is too large, and write says which.
    out += HEAD.pack(b"[", len(items))
    for item in items:
        write(out, item)


def write(out: bytearray, value: object) -> None:
    if isinstance(value, (list, tuple)):
        write_list(out, value)
    elif isinstance(value, str):
        write_text(out, b"s", value)
    elif isinstance(value, bool):
        out += HEAD.pack(b"b", value)
    elif isinstance(value, int) and -2**63 <= value < 2**63:
        out += HEAD.pack(b"i", value)
    elif isinstance(value, int) and value.bit_length() > 256:
        write_text(out, b"?", f"an integer of {value.bit_length()} bits")
    elif isinstance(value, float):
        out += DOUBLE.pack(b"d", value)
    elif hasattr(value, "tolist"):  # NumPy's numbers and arrays
        write(out, value.tolist())
    else:
        write_text(out, b"?", repr(value)[:200])


def main() -> None:
    owner, name = sys.argv[1:3]
    del sys.argv[1:]
    arguments = read_arguments()
    if hasattr(sys, "set_int_max_str_digits"):  # Programmers accepts solutions that convert any number of digits.
        sys.set_int_max_str_digits(0)
    here = os.path.dirname(__file__)
    with open(os.path.join(here, "judge_solution.code"), "rb") as stream:
        code = marshal.loads(stream.read())
    # Not __main__, so that a block which tries the samples stays idle.
    module = sys.modules["__solution__"] = type(sys)("__solution__")
    module.__file__ = os.path.join(here, os.path.basename(code.co_filename))
    _fix_co_filename(code, module.__file__)  # The folder has moved, and traces quote the file.
    out = bytearray()
    try:
        exec(code, vars(module))
        write(out, getattr(getattr(module, owner)() if owner else module, name)(*arguments))
    finally:
        for printed in sys.stdout, sys.stderr:
            if printed and not printed.closed:
                printed.flush()
    with open(RESULT_DESCRIPTOR, "wb") as result:
        result.write(out)
    os._exit(0)


main()
