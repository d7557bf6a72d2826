"""What the stream and the middleware need of a table. A hall has the same, and so shares them."""

from collections.abc import Callable
from typing import Protocol

from companion.table import Parts, Viewer


class Views(Protocol):
    def viewer(self, token: str | None) -> Viewer | None: ...

    def parts(self, viewer: Viewer) -> Parts: ...


class ViewSource(Protocol):
    @property
    def snapshot(self) -> Views: ...

    def subscribe(self, subscriber: Callable[[], None]) -> None: ...
