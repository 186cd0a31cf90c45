"""Checks and compiles a solution, once, so that no case pays for it.

Usage: judge_prepare.py OWNER NAME COUNT SOURCE [NAME COUNT]..., where OWNER is a class or empty.
"""

from __future__ import annotations

import sys

del sys.path[0]  # The solution lies there, and may be called ast.py or string.py.

import ast  # noqa: E402
import builtins  # noqa: E402
import dis  # noqa: E402
import importlib  # noqa: E402
import marshal  # noqa: E402
import os  # noqa: E402
import py_compile  # noqa: E402
from types import CodeType  # noqa: E402

# LeetCode imports these, and all that is in them. The first to have a name gives it.
PREIMPORTED = (
    "collections", "typing", "heapq", "bisect", "itertools", "functools", "math", "string",
    "operator", "random", "copy", "re", "statistics", "datetime", "json", "sys",
)
SUPPLIED = ("TreeNode", "ListNode")  # by the driver
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def global_names(code: CodeType, action: str, top: bool = True) -> set[str]:
    """Returns the module's names that code may LOAD, or STORE."""
    operations = {action + "_GLOBAL"}
    if top or action == "LOAD":
        operations.add(action + "_NAME")
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= global_names(constant, action, top=False)
    return names


def compiled(body: list[ast.stmt], path: str) -> CodeType:
    return compile(ast.Module(body, []), path, "exec", dont_inherit=True)


def is_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, DEFINITIONS) or (
        isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda))


def without_owner(statement: ast.stmt, target: str) -> ast.stmt:
    """Reduces `target.table = value`, which prepares target and does not try it, to the value."""
    if isinstance(statement, ast.Assign) and all(
            isinstance(t, ast.Attribute) and isinstance(t.value, ast.Name) and t.value.id == target
            for t in statement.targets):
        return ast.copy_location(ast.Expr(statement.value), statement)
    return statement


def without_trials(body: list[ast.stmt], target: str, path: str) -> list[ast.stmt]:
    """Leaves out the statements that call target, or use what such a call gave."""
    codes = [compiled([without_owner(statement, target)], path) for statement in body]
    uses = [(global_names(code, "LOAD"), global_names(code, "STORE")) for code in codes]
    tainted, kept = {target}, []
    for statement, (loads, stores) in zip(body, uses):
        known = 0
        while known < len(tainted):
            known = len(tainted)
            for other, (needs, gives) in zip(body, uses):
                if is_definition(other) and needs & tainted:
                    tainted |= {other.name} if isinstance(other, DEFINITIONS) else gives
        if is_definition(statement) or target in stores or not loads & tainted:
            kept.append(statement)
        else:
            # What a kept statement has set is still there for the others.
            tainted |= stores - global_names(compiled(kept, path), "STORE")
    return kept


def preimports(code: CodeType) -> list[ast.stmt]:
    """Imports just the names that code lacks, since all of them take 50 ms."""
    missing = global_names(code, "LOAD") - global_names(code, "STORE") - set(vars(builtins))
    lines = [f"import {name}" for name in sorted(missing) if name in PREIMPORTED]
    missing = {name for name in missing if name not in PREIMPORTED + SUPPLIED and name[0] != "_"}
    for module in PREIMPORTED:
        if missing:
            found = missing & set(dir(importlib.import_module(module)))
            lines += [f"from {module} import {name}" for name in sorted(found)]
            missing -= found
    for name in sorted(missing & {"SortedList", "SortedKeyList", "SortedDict", "SortedSet"}):
        lines.append(f"from sortedcontainers import {name}")
    return ast.parse(";".join(lines)).body


def is_method(statement: ast.stmt) -> bool:
    return isinstance(statement, (ast.FunctionDef, ast.Expr, ast.Pass))


def check(body: list[ast.stmt], owner: str, name: str, count: int, subject: str) -> None:
    """Exits if the last definition of name cannot take count arguments."""
    classes = [s for s in body if isinstance(s, ast.ClassDef) and s.name == owner]
    if owner:
        body = classes[-1].body if classes else []
    found = [s for s in body if isinstance(s, ast.FunctionDef) and s.name == name]
    if not found:
        if classes and not classes[-1].bases and name != "__init__" and all(map(is_method, body)):
            print(f"it has no method {name}")
            sys.exit(3)
        return
    function = found[-1]
    decorators = {d.id for d in function.decorator_list if isinstance(d, ast.Name)}
    parameters = function.args
    most = len(parameters.posonlyargs + parameters.args)
    if owner and "staticmethod" not in decorators:
        most -= 1
    least = most - len(parameters.defaults)
    if count < least or count > most and not parameters.vararg or None in parameters.kw_defaults:
        besides = " besides self" if owner else ""
        print(f"{subject} takes {max(most, 0)} argument{'' if most == 1 else 's'}{besides}")
        sys.exit(3)  # driver.ExitWrongSignature


def main() -> None:
    owner, name, count, file, *methods = sys.argv[1:]
    here = os.path.dirname(os.path.abspath(__file__))
    path = os.path.join(here, file)
    with open(path, "rb") as source:
        body = ast.parse(source.read(), path).body
    check(body, owner, name, int(count), "it")
    for method, count in zip(methods[::2], methods[1::2]):
        check(body, owner, method, int(count), method)
    body = without_trials(body, owner or name, path)
    if owner:
        futures = [i + 1 for i, statement in enumerate(body)
                   if isinstance(statement, ast.ImportFrom) and statement.module == "__future__"]
        at = max(futures, default=0)
        body[at:at] = preimports(compiled(body, path))
    with open(os.path.join(here, "judge_solution.code"), "wb") as out:
        marshal.dump(compiled(body, path), out)
    driver = os.path.join(here, "judge_driver.py")
    py_compile.compile(driver, driver + "c", "judge_driver.py", doraise=True)


main()
