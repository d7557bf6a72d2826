"""Strict shapes for the files that people edit, with every fault reported at once in plain words."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from companion.errors import UserError

MAX_FAULTS_SHOWN = 20


class Schema(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


S = TypeVar("S", bound=BaseModel)


def validate(schema: type[S], raw: Any, name: str) -> S:
    """Check `raw` against `schema`. `name` is the file it came from, for the message."""
    try:
        return schema.model_validate(raw)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        lines = [
            f"{name}: {_location(fault['loc'])}: {_explanation(dict(fault))}"
            for fault in faults[:MAX_FAULTS_SHOWN]
        ]
        if len(faults) > MAX_FAULTS_SHOWN:
            lines.append(f"{name}: and {len(faults) - MAX_FAULTS_SHOWN} more.")
        raise UserError("\n".join(lines)) from None


def _location(location: tuple[int | str, ...]) -> str:
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location)
    return place.lstrip(".") or "the file"


def _explanation(fault: dict[str, Any]) -> str:
    match fault["type"]:
        case "missing":
            return "is missing. Add it."
        case "extra_forbidden":
            return "is not a known key. Check its spelling, or remove it."
        case "value_error":
            return str(fault["ctx"]["error"])
        case "union_tag_not_found":
            return f"needs the key {fault['ctx']['discriminator']}. Add it."
        case "union_tag_invalid":
            key, tag, known = (fault["ctx"][name] for name in ("discriminator", "tag", "expected_tags"))
            return f"{key} is {tag[:40]!r}, which is not known. Use one of: {known}."
        case "literal_error" if fault["loc"] == ("version",):
            return (
                f"must be {fault['ctx']['expected']}. If a newer companion wrote the file, upgrade this one."
            )
    wanted = fault["msg"].replace("Input should be", "change it to")
    return f"{repr(fault['input'])[:60]} will not do: {wanted[0].lower()}{wanted[1:]}."
