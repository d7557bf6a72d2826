"""Uploads, and jobs too large for the server's own process: photos, PDFs, imports and trial games."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import ParamSpec, TypeVar

from flask import current_app, request

from companion.errors import ConflictError, UserError

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def uploaded_file() -> Iterator[Path]:
    with NamedTemporaryFile() as file:
        try:
            shutil.copyfileobj(request.stream, file)
            file.flush()
        except OSError as error:
            raise UserError(f"The upload cannot be stored ({error.strerror}). Free some space.") from None
        yield Path(file.name)


@contextmanager
def uploaded_files(name: str, limit: int) -> Iterator[list[tuple[str, Path]]]:
    """The files of a form with their names, or else the body as one file called `name`."""
    if request.mimetype != "multipart/form-data":
        with uploaded_file() as path:
            yield [(name, path)]
        return
    request.max_form_parts = limit
    with TemporaryDirectory() as folder:
        files = []
        try:
            for number, file in enumerate(request.files.getlist("file")):
                file.save(path := Path(folder, str(number)))
                files.append(((file.filename or name)[-200:], path))
        except OSError as error:
            raise UserError(f"The upload cannot be stored ({error.strerror}). Free some space.") from None
        yield files


def run_heavy_job(job: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """One at a time: a small Pi has memory for no more, and waiting would hold a thread that players need."""
    from companion.worker import run_in_worker

    lock: threading.Lock = current_app.extensions.setdefault("heavy_job_lock", threading.Lock())
    if not lock.acquire(blocking=False):
        raise ConflictError("The table is still busy with another large job. Try again in a moment.")
    try:
        return run_in_worker(job, *arguments, **named)
    finally:
        lock.release()
