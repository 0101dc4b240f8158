"""The package's exceptions."""

import importlib
from types import ModuleType


class Error(Exception):
    """What Kempelen itself raises. An exception in your own code comes back as it is."""


class InputError(Error, ValueError):
    """The request is wrong: an unknown name, an illegal action, a damaged file."""


class FailureError(Error, RuntimeError):
    """A sound request could not be carried out: a spent budget, a full disk."""


def needed(module: str, package: str) -> ModuleType:
    """Imports an optional module, or says how to get it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise ModuleNotFoundError(
            f"this needs {module}: pip install {package}", name=module
        ) from None


def whole(name: str, value: object, low: int, high: int) -> int:
    """`value` as a whole number in a range."""
    index = getattr(value, "__index__", None)
    if index is None or not low <= index() <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return int(index())


def as_seed(value: object) -> int:
    """`value` as a seed."""
    return whole("seed", value, 0, 2**64 - 1)
