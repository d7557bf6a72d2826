"""Strict shapes for the files that people edit, with every fault reported at once in plain words."""

import os
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from companion.errors import UserError

# Or pydantic reads every installed package's metadata at each start, in search of plug-ins.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

MAX_FAULTS_SHOWN = 20

# What to do about each of pydantic's kinds of error, whose own words are a programmer's.
_FIXES = {
    "greater_than_equal": "make it {ge} or more",
    "greater_than": "make it more than {gt}",
    "less_than_equal": "make it {le} or less",
    "less_than": "make it less than {lt}",
    "string_too_long": "shorten it to {max_length} characters",
    "string_too_short": "use at least {min_length} characters",
    "int_type": "use a whole number",
    "float_type": "use a number",
    "finite_number": "use a number",
    "string_type": "use text, in quotes",
    "bool_type": "use true or false",
    "list_type": "use a list",
    "dict_type": "use a table of keys and values",
    "model_type": "use a table of keys and values",
    "model_attributes_type": "use a table of keys and values",
}


class Schema(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


def picked_from(key: str, choices: dict[str, list[Any]]) -> dict[str, Any]:
    """For `json_schema_extra`: the form offers a list in place of a box to type in.

    The list depends on the value of the neighbouring field `key`, and the field is hidden for any other
    value. Each source of choices is a dict of values to labels, or the name of a list of cards in the file.
    """
    return {"picked_from": {"key": key, "choices": choices}}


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
    parts = [part for part in location if part != "[key]"]
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in parts)
    return place.lstrip(".") or "the file"


def _explanation(fault: dict[str, Any]) -> str:
    match fault["type"]:
        case "missing":
            return "is missing. Add it."
        case "extra_forbidden":
            return "is not a known key. Check its spelling, or remove it."
        case "too_short":
            count, least = fault["ctx"]["actual_length"], fault["ctx"]["min_length"]
            return f"{f'has only {count}' if count else 'is empty'}. It needs at least {least}."
        case "too_long":
            return f"has too many. It can hold at most {fault['ctx']['max_length']}."
        case "string_too_short" | "string_pattern_mismatch" if fault["input"] == "":
            return "is empty. Fill it in."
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
    if fix := _FIXES.get(fault["type"]):
        wanted = fix.format_map(fault.get("ctx", {}))
    else:
        wanted = fault["msg"].replace("Input should be", "change it to")
    return f"{repr(fault['input'])[:60]} will not do: {wanted[0].lower()}{wanted[1:]}."
