"""States as text that is the same for equal states, and is read back without running any of it."""

import ast
import dataclasses
import enum
import numbers
import re
from collections.abc import Iterator
from typing import Any

LONGEST_TEXT = 100_000
_IS_MORE_THAN_PLAIN = re.compile(r"[{<]|\w\(").search
_PLAIN = (type(None), bool, int, float, str, bytes)


def _fields(value: Any) -> list[str] | None:
    """The names of a dataclass's or a named tuple's fields."""
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.init]
    return list(value._fields) if isinstance(value, tuple) and hasattr(value, "_fields") else None


def write(value: Any) -> str:
    """As `repr`, with sets and dicts in order."""
    if type(value) in (tuple, int, str) and not _IS_MORE_THAN_PLAIN(text := repr(value)):
        return text
    if type(value) in _PLAIN:
        return repr(value)
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if (fields := _fields(value)) is not None:
        inside = ", ".join(f"{name}={write(getattr(value, name))}" for name in fields)
        return f"{type(value).__name__}({inside})"
    if isinstance(value, tuple):
        return f"({', '.join(map(write, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, list):
        return f"[{', '.join(map(write, value))}]"
    if isinstance(value, (set, frozenset)):
        return f"{type(value).__name__}([{', '.join(sorted(map(write, value)))}])"
    if isinstance(value, dict):
        pairs = sorted(f"{write(key)}: {write(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, numbers.Real):
        return repr(int(value) if isinstance(value, numbers.Integral) else float(value))
    raise TypeError(f"a state holds a {type(value).__name__}, so its rules need `write` and `read`")


def _classes(value: Any) -> Iterator[type]:
    """The enums, dataclasses and named tuples that are found in `value`."""
    fields = _fields(value)
    if fields is not None or isinstance(value, enum.Enum):
        yield type(value)
    if fields is not None:
        value = [getattr(value, name) for name in fields]
    if isinstance(value, (tuple, list, set, frozenset, dict)):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _classes(part)


def _build(node: ast.expr, classes: dict[str, Any]) -> Any:
    def each(nodes: list[ast.expr]) -> list[Any]:
        return [_build(part, classes) for part in nodes]

    match node:
        case ast.Tuple(parts):
            return tuple(each(parts))
        case ast.List(parts):
            return each(parts)
        case ast.Dict(keys, values) if None not in keys:
            return dict(zip(each([key for key in keys if key]), each(values), strict=True))
        case ast.Attribute(ast.Name(name), member) if isinstance(classes.get(name), enum.EnumType):
            return classes[name][member]
        case ast.Call(ast.Name(name), arguments, keywords) if name in classes:
            named = {str(it.arg): _build(it.value, classes) for it in keywords}
            return classes[name](*each(arguments), **named)
        case ast.Call(ast.Name(name)) | ast.Attribute(ast.Name(name)):
            raise ValueError(f"there is no {name} in the first state, so the rules need `read`")
    return ast.literal_eval(node)


def read(text: str, model: Any) -> Any:
    """The value that `write` gave `text`. It may use only the classes that `model` does."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"a position may have at most {LONGEST_TEXT} characters")
    classes = {it.__name__: it for it in (set, frozenset, *_classes(model))}
    try:
        value = _build(ast.parse(text.strip(), mode="eval").body, classes)
    except (SyntaxError, KeyError, TypeError, RecursionError, MemoryError):
        raise ValueError(f"a position is written as {write(model)} is") from None
    if type(value) is not type(model):
        raise ValueError(f"a position is written as {write(model)} is")
    return value
