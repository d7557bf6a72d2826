"""Reading a rig file, and the file of what was learned about it, with every fault named."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_type_hints

from pydantic import Field, create_model, field_validator

from companion.devices.base.config import DeviceConfig, Gpio
from companion.devices.base.lights import MAX_LEDS, Milliamps, cap_fault
from companion.devices.conflicts import conflicts
from companion.devices.registry import config_class, driver_names
from companion.devices.rig import Rig, alternate_pawn_id
from companion.devices.uids import normalise_uid
from companion.devices.wiring import BoardMapping
from companion.errors import UserError
from companion.files import read_toml
from companion.schemas import MAX_FAULTS_SHOWN, Schema, validate

MAX_DEVICES = 64


class MappingSchema(Schema):
    leds: Annotated[list[str], Field(max_length=MAX_LEDS)] | None = None
    sensors: dict[str, str] | None = None

    @field_validator("leds", mode="before")
    @classmethod
    def _in_string_order(cls, leds: Any) -> Any:
        """A table of space = LED numbers says the same as a list of spaces."""
        if not isinstance(leds, dict):
            return leds
        spaces: dict[int, str] = {}
        for space, numbers in leds.items():
            for number in numbers if isinstance(numbers, list) else [numbers]:
                if type(number) is not int or not 0 <= number < MAX_LEDS:
                    raise ValueError(f'"{space}" needs LED numbers from 0 to {MAX_LEDS - 1}, as in [4, 5].')
                if spaces.setdefault(number, space) != space:
                    raise ValueError(f'LED {number} lights both "{spaces[number]}" and "{space}". Keep one.')
        return [spaces.get(number, "") for number in range(max(spaces, default=-1) + 1)]

    def mapping(self) -> BoardMapping:
        return BoardMapping(None if self.leds is None else tuple(self.leds), self.sensors)


class RigSchema(Schema):
    version: Literal[1]
    single_die: bool = False
    max_milliamps: Milliamps | None = None
    device: Annotated[list[dict[str, Any]], Field(max_length=MAX_DEVICES)] = []
    pawns: dict[str, list[str]] = {}
    boards: dict[str, MappingSchema] = {}

    @field_validator("version", "single_die", "max_milliamps", mode="before")
    @classmethod
    def _without_quotes(cls, value: Any) -> Any:
        return _unquoted(value)

    @field_validator("pawns", mode="before")
    @classmethod
    def _one_uid_or_several(cls, pawns: Any) -> Any:
        if not isinstance(pawns, dict):
            return pawns
        return {pawn: [uids] if isinstance(uids, str) else uids for pawn, uids in pawns.items()}


class OverridesSchema(Schema):
    """`tags` maps a uid to its pawn, or to "" to withdraw one that the rig file lists."""

    version: Literal[1]
    tags: dict[str, str] = {}
    boards: dict[str, MappingSchema] = {}


def load_rig(path: Path | str) -> Rig:
    return parse_rig(read_toml(Path(path)), Path(path))


def parse_rig(content: Mapping[str, Any], path: Path) -> Rig:
    """The rig that a file at `path` with this content describes."""
    form = validate(RigSchema, content, str(path))
    devices: list[DeviceConfig] = []
    faults: list[str] = []
    for number, raw in enumerate(form.device, 1):
        try:
            devices.append(_read_device(raw, number, path))
        except UserError as error:
            faults.append(str(error))
    boards = {key: board.mapping() for key, board in form.boards.items()}
    others = [*conflicts(devices), *_pawn_faults(form.pawns), *_light_faults(devices, form.max_milliamps)]
    if not faults:
        others += _mapping_faults(boards, devices)
    faults += [f"{path}: {fault}" for fault in others]
    if faults:
        raise UserError("\n".join(faults[:MAX_FAULTS_SHOWN]))
    pawns = {pawn: tuple(filter(None, map(normalise_uid, uids))) for pawn, uids in form.pawns.items()}
    return Rig(path.stem, tuple(devices), pawns, boards, form.single_die, form.max_milliamps)


def _read_device(raw: dict[str, Any], number: int, path: Path) -> DeviceConfig:
    name, driver = raw.get("name"), raw.get("driver")
    where = f'{path}: device "{name[:40]}"' if isinstance(name, str) else f"{path}: device[{number}]"
    if isinstance(driver, str) and (meant := re.sub("[ -]", "_", driver.strip().lower())) in driver_names():
        driver = meant
    if not isinstance(driver, str) or driver not in driver_names():
        fault = "is missing" if driver is None else f"{repr(driver)[:60]} is not known"
        raise UserError(f"{where}: driver: {fault}. Use one of: {', '.join(driver_names())}.")
    keys = validate(_schema_of(driver), _as_meant(raw | {"driver": driver}, config_class(driver)), where)
    try:
        return config_class(driver)(**{key: getattr(keys, key) for key in raw})
    except ValueError as error:
        raise UserError(f"{where}: {error}") from None


def _as_meant(raw: dict[str, Any], config: type[DeviceConfig]) -> dict[str, Any]:
    """A number may be in quotes, and a pin may be called "GPIO18" or "D18"."""
    plain, full = get_type_hints(config), get_type_hints(config, include_extras=True)
    meant = dict(raw)
    for key in raw.keys() & plain.keys():
        if isinstance(meant[key], str) and Gpio in (full[key], *get_args(full[key])):
            meant[key] = re.sub(r"(?i)^(?:gpio|bcm|d) ?(?=[0-9])", "", meant[key])
        kinds = get_args(plain[key]) or (plain[key],)
        if any(kind in (int, float, bool) or isinstance(kind, int) for kind in kinds):
            meant[key] = _unquoted(meant[key])
    return meant


def _unquoted(value: Any) -> Any:
    text = value.strip().lower() if isinstance(value, str) else ""
    if number := re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text):
        return float(text) if number[1] else int(text)
    return {"true": True, "false": False}.get(text, value)


@cache
def _schema_of(driver: str) -> type[Schema]:
    """It checks only the keys that are given. The driver's own class supplies the defaults."""
    config = config_class(driver)
    types = get_type_hints(config, include_extras=True)
    keys: dict[str, Any] = {
        key.name: (
            types[key.name],
            ... if key.default is MISSING and key.default_factory is MISSING else None,
        )
        for key in fields(config)
    }
    return create_model(config.__name__, __base__=Schema, **keys)


def _pawn_faults(pawns: Mapping[str, list[str]]) -> Iterator[str]:
    owners: dict[str, str] = {}
    for pawn, uids in pawns.items():
        for text in uids:
            uid = normalise_uid(text)
            if uid is None:
                yield f'pawns.{pawn}: {text[:70]!r} is not a uid. Give its digits, as in "0C000621A5".'
            elif owners.setdefault(uid, pawn) not in (pawn, alternate_pawn_id(pawn)):
                yield f"pawns.{pawn}: the tag {uid} is on {owners[uid]} too. Remove it from one of them."


def _light_faults(devices: list[DeviceConfig], max_milliamps: int | None) -> Iterator[str]:
    count = sum(device.capabilities().leds for device in devices)
    if count > MAX_LEDS:
        yield f"the strings have {count:,} LEDs in all, and a rig may have {MAX_LEDS:,}. Lower a count."
    if max_milliamps is not None and (fault := cap_fault(max_milliamps, count)):
        yield fault


def _mapping_faults(boards: Mapping[str, BoardMapping], devices: list[DeviceConfig]) -> Iterator[str]:
    declared = [device.capabilities() for device in devices]
    counts = [device.leds for device in declared if "lights" in device.can]
    count = sum(counts) if all(counts) else 0
    sensing = {device.name: device for device in declared if device.can & {"tags", "magnets"}}
    for key, board in boards.items():
        if count and board.leds and len(board.leds) > count:
            yield (
                f"boards.{key}.leds: reaches LED {len(board.leds) - 1}, but the lights have count = {count} "
                "and the first is LED 0. Raise the count, or shorten the mapping."
            )
        for sensor in board.sensors or {}:
            name, _, part = sensor.partition("/")
            where = f'boards.{key}.sensors."{sensor}"'
            if name not in sensing:
                known = ", ".join(sensing) or "none yet"
                yield f'{where}: no hub or reader is named "{name}". Add it, or use one of these: {known}.'
            elif not sensing[name].single and not part:
                yield f'{where}: a hub has many sensors. Name one, as in "{name}/r1".'
            elif sensing[name].single and part not in ("", "reader"):
                yield f'{where}: this reader is a single sensor. Write "{name}".'
