"""The messages by which Home Assistant finds the table. No entity has a command topic."""

from msgspec import json

from companion.features.broker.messages import topic

PREFIX = "homeassistant"
# An event entity must list its types beforehand, and a plug-in may bring any kind, so that is an attribute.
EVENT = (
    "{{ {'event_type': 'demo' if value_json.demo | default(false) else 'play', 'kind': value_json.kind,"
    " 'facts': value_json.facts, 'text': value_json.text, 'game': value_json.game} | to_json }}"
)
TURN = "{{ value_json.seats[value_json.turn].%s if value_json.turn is not none else None }}"
# The component, the name, the topic that it reads, and the rest of its configuration.
ENTITIES: tuple[tuple[str, str, str, dict[str, object]], ...] = (
    (
        "binary_sensor",
        "Online",
        "status",
        {"device_class": "connectivity", "payload_on": "online", "payload_off": "offline"},
    ),
    (
        "binary_sensor",
        "Problem",
        "state",
        {"device_class": "problem", "value_template": "{{ 'ON' if value_json.problems else 'OFF' }}"},
    ),
    ("sensor", "Game", "state", {"value_template": "{{ value_json.title }}"}),
    ("sensor", "Stage", "state", {"value_template": "{{ value_json.stage }}"}),
    ("sensor", "Turn", "state", {"value_template": TURN % "name"}),
    ("sensor", "Colour", "state", {"value_template": TURN % "colour"}),
    ("event", "Event", "event", {"event_types": ["play", "demo"], "value_template": EVENT}),
)


def announcements(name: str, label: str) -> dict[str, bytes]:
    """By topic. `name` is as it stands in topics, and `label` as people read it."""
    node, found = f"tabletop_{name}", {}
    device = {"identifiers": [node], "name": label, "model": "Tabletop Companion"}
    for component, title, leaf, rest in ENTITIES:
        config = {
            "name": title,
            "unique_id": f"{node}_{title.lower()}",
            "state_topic": topic(name, leaf),
            "device": device,
            **({} if leaf == "status" else {"availability_topic": topic(name, "status")}),
            **rest,
        }
        found[f"{PREFIX}/{component}/{node}/{title.lower()}/config"] = json.encode(config)
    return found
