"""What the host's page is shown of the wiring wizard."""

from typing import Any

from companion.devices.hardware import RigHardware
from companion.devices.simulated.rig import SimulatedRig
from companion.features.wiring.feature import IDLE_SECONDS, PROBE, WiringWizard
from companion.features.wiring.mapping_session import RUN_COLOURS, MappingSession, stages_for
from companion.table import as_hex


def wizard_view(wizard: WiringWizard) -> dict[str, Any]:
    return {
        "step": wizard.step,
        "led_count": wizard.hardware.led_count,
        "can": stages_for(wizard.hardware, "both")[:-1],
        "idle_seconds": IDLE_SECONDS,
        "walk": wizard.walk and _session_view(wizard.walk),
        "ended": None if wizard.walk else wizard.ended,
        "down": _devices_down(wizard.hardware),
    }


def _devices_down(hardware: RigHardware) -> list[dict[str, object]]:
    """Those that mapping needs. One sensor of a hub is named "hub/sensor"."""
    able = {device.name: device.can for device in hardware.capabilities()}
    down: list[dict[str, object]] = []
    for health in hardware.health():
        device, _, sensor = health.name.partition("/")
        can = able.get(device, frozenset())
        needed = {"lights": "lights" in can and not sensor, "sensors": bool(can & {"tags", "magnets"})}
        if not health.ok and (stages := [stage for stage, needs in needed.items() if needs]):
            down.append({"name": health.name, "detail": health.detail, "stages": stages})
    return down


def simulated_view(hardware: RigHardware, names: dict[str, str]) -> dict[str, Any]:
    """It waits for the simulated strip to take its frame, so it is not for the table's thread."""
    if not isinstance(hardware, SimulatedRig):
        return {}
    lit = as_hex(hardware.leds()) if names else {}
    leds = {names[space]: colour for space, colour in lit.items() if space in names}
    return {"simulated": {"leds": leds, "pawn": names.get(hardware.placed().get(PROBE) or "")}}


def draft_view(wizard: WiringWizard, key: str) -> dict[str, object] | None:
    draft = wizard.drafts().get(key)
    if draft is None:
        return None
    return {"choice": draft.choice, "leds": len(draft.leds), "sensors": len(draft.sensors)}


def _session_view(walk: MappingSession) -> dict[str, Any]:
    draft = walk.draft
    leds, sensors = walk.wired()
    checking = draft.stage == "check"
    return {
        "choice": draft.choice,
        "title": walk.survey.title,
        "tiles": bool(walk.survey.layout.aliases),
        "stage": draft.stage,
        "stages": walk.stages,
        "led": len(draft.leds),
        "last": next(filter(None, reversed(draft.leds)), None),
        "guesses": [
            {"space": space, "colour": colour}
            for space, colour in zip(walk.guesses(), RUN_COLOURS, strict=False)
        ],
        "asked": walk.asked(),
        "lit": sorted(set(draft.leds) - {""} if draft.stage == "lights" else leds),
        "sensed": sorted(set((sensors if checking else draft.sensors).values())),
        "placings": len(dict(draft.placings).keys() - {""}),
        "can_go_back": bool(draft.history),
        "note": walk.note,
    }
