"""Seeded nonsense: values that nearly fit, and files that are nearly right."""

import copy

from msgspec import inspect

BAD_TEXT = [
    *(
        "",
        " ",
        "0",
        "-1",
        ".",
        "..",
        "../keys",
        "\0",
        "a\r\nb",
        "\u202e",
        "艦長",
        "👾" * 30,
        "²",
        "٣",
        "%s{0}",
    ),
    *("<b>x</b>", "=1+1", "'; DROP TABLE steps; --", "x" * 41, "x" * 300, "x" * 5000, "9" * 5000, "\ud800"),
]
BAD_NUMBERS = [-1, 0, 1, 2, 3, 7, 99, 5001, 2**31, 2**63, -(2**63) - 1, 10**30]
BAD_FRACTIONS = [-1.5, 0.0, 0.5, 1e-320, 1e308, 20.0, 3000.0]
BAD_VALUES = [*BAD_TEXT, *BAD_NUMBERS, *BAD_FRACTIONS, None, True, [], {}, [[]], [None], {"": {}}]
BAD_BODIES = [b"", b"{", b"null", b"[]", b"\xff\xfe", b"[" * 30_000, b'{"a":' * 9000, b'{"a":1e999}']


def random_value(kind, name, generator, text_for):
    """A value of a msgspec type. `text_for(field)` gives its strings."""

    def inner(part, field=name):
        return random_value(part, field, generator, text_for)

    match kind:
        case inspect.StructType():
            fields = [field for field in kind.fields if field.required or generator.random() < 0.4]
            return {field.encode_name: inner(field.type, field.name) for field in fields}
        case inspect.UnionType():
            return inner(generator.choice(kind.types))
        case inspect.LiteralType():
            return generator.choice(kind.values)
        case inspect.ListType() | inspect.VarTupleType():
            return [inner(kind.item_type) for _ in range(kind.min_length or generator.randrange(5))]
        case inspect.TupleType():
            return [inner(part) for part in kind.item_types]
        case inspect.DictType():
            return {str(text_for(name)): inner(kind.value_type) for _ in range(generator.randrange(2))}
        case inspect.StrType():
            return str(text_for(name))
        case inspect.IntType() | inspect.FloatType():
            bounds = [bound for bound in (kind.ge, kind.le) if bound is not None]
            return generator.choice(bounds or [0, 1, 2, 3, generator.choice(BAD_NUMBERS)])
        case inspect.BoolType():
            return generator.random() < 0.5
        case inspect.NoneType():
            return None
    return generator.choice([None, text_for(name), generator.choice(BAD_VALUES)])


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def mutated(value, generator):
    """A copy with one part dropped, doubled, swapped for a like one or replaced by a bad value."""
    value = copy.deepcopy(value)
    if not (places := list(_places(value))):
        return generator.choice(BAD_VALUES)
    holder, key = generator.choice(places)
    part, way = holder[key], generator.randrange(6)
    if way == 0:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.append(part)
    elif way < 4:
        alike = [other[at] for other, at in places if type(other[at]) is type(part)]
        holder[key] = copy.deepcopy(generator.choice(alike))
    else:
        by_type = {str: BAD_TEXT, int: BAD_NUMBERS, float: BAD_FRACTIONS}
        holder[key] = generator.choice(by_type.get(type(part), BAD_VALUES) if way == 4 else BAD_VALUES)
    return value


def corrupted(whole, generator):
    at, span = generator.randrange(len(whole)), generator.randint(1, 40)
    junk = generator.choice([b"", generator.randbytes(span), bytes(span), b"[" * 2000, b"9" * 5000])
    match generator.randrange(4):
        case 0:
            return whole[:at]
        case 1:
            return whole[:at] + bytes([whole[at] ^ 1 << generator.randrange(8)]) + whole[at + 1 :]
        case 2:
            return whole[:at] + junk[:span] + whole[at + span :]
    return whole[:at] + junk + whole[at:]
