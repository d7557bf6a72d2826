"""A game's files as TOML that an owner can read: a board has one line for each space and link."""

from typing import Any

import tomli_w

from companion.schemas import Schema

LISTS = ("spaces", "links")


def as_toml(file: str, schema: Schema) -> bytes:
    if file != "board":
        values = schema.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
        return tomli_w.dumps(values).encode()
    plan = schema.model_dump(exclude_defaults=True)
    lines = ["# Millimetres, from each sheet's top left corner.", *_pairs(plan, "sheets")]
    for sheet in plan["sheets"]:
        lines += ["", "[[sheets]]", *_pairs(sheet, *LISTS)]
        for name in LISTS:
            lines += [f"{name} = [", *(f"    {_inline(item)}," for item in sheet.get(name, ())), "]"]
    return "\n".join([*lines, ""]).encode()


def _pairs(table: dict[str, Any], *left_out: str) -> list[str]:
    return [f"{_key(key)} = {_inline(value)}" for key, value in table.items() if key not in left_out]


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
