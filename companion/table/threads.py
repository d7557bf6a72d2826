"""The check that the table and its parts are used only on the table's thread."""

import inspect
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

C = TypeVar("C", bound=type)
F = TypeVar("F", bound=Callable[..., Any])


class TableThread:
    """Which thread owns a table: the one that built it, until a `Runner` takes it over."""

    def __init__(self) -> None:
        self.owner = threading.current_thread()


def on_table_thread(method: F) -> F:
    """For a method of a class that keeps its `TableThread` as `_thread`."""

    @wraps(method)
    def checked(self: Any, /, *arguments: Any, **named: Any) -> Any:
        if threading.current_thread() is not self._thread.owner:
            raise RuntimeError(
                f"{method.__qualname__} was used from another thread. Use Runner.call, "
                "or in a route `call_table(lambda table: ...)`."
            )
        return method(self, *arguments, **named)

    return cast(F, checked)


def thread_checked(cls: C) -> C:
    """Puts `on_table_thread` on every public method and property of a class."""
    for name, member in list(vars(cls).items()):
        if name.startswith("_"):
            continue
        if isinstance(member, property) and member.fget:
            setattr(cls, name, member.getter(on_table_thread(member.fget)))
        elif inspect.isfunction(member):
            setattr(cls, name, on_table_thread(member))
    return cls
