"""Writes TypeScript declarations for the JSON that msgspec makes of some Python types."""

import json

from msgspec import NODEFAULT, inspect

Record = inspect.StructType | inspect.DataclassType


def declarations(aliases: dict[str, object]) -> str:
    """One exported type for each alias, and one interface for each struct that they reach."""
    writer = _Writer()
    named = {name: writer.expression(inspect.type_info(each)) for name, each in aliases.items()}
    lines = [f"export type {name} = {text};\n" for name, text in named.items() if name != text]
    return "\n".join([*lines, *(writer.interfaces[name] for name in sorted(writer.interfaces))])


class _Writer:
    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def expression(self, info: inspect.Type) -> str:
        match info:
            case inspect.AnyType():
                return "any"
            case inspect.NoneType():
                return "null"
            case inspect.BoolType():
                return "boolean"
            case inspect.IntType() | inspect.FloatType():
                return "number"
            case inspect.StrType():
                return "string"
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, info.values))
            case inspect.UnionType():
                return " | ".join(map(self.expression, info.types))
            case inspect.CollectionType():
                item = self.expression(info.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.expression, info.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self.expression(info.value_type)}>"
            case inspect.StructType(array_like=False) | inspect.DataclassType():
                return self._interface(info)
        raise TypeError(f"{info} has no TypeScript form yet. Add a case for it in {__name__}.")

    def _interface(self, info: Record) -> str:
        name = info.cls.__name__
        if name in self._classes:
            if self._classes[name] is not info.cls:
                raise TypeError(f"{info.cls} and {self._classes[name]} share a name. Rename one of them.")
            return name
        self._classes[name] = info.cls
        members = []
        for field in info.fields:
            optional = "?" if _may_be_absent(info, field) else ""
            members.append(f"  {field.encode_name}{optional}: {self.expression(field.type)};\n")
        if isinstance(info, inspect.StructType) and info.tag_field:
            members.insert(0, f"  {info.tag_field}: {json.dumps(info.tag)};\n")
        self.interfaces[name] = f"export interface {name} {{\n{''.join(members)}}}\n"
        return name


def _may_be_absent(info: Record, field: inspect.Field) -> bool:
    """A field with a default is still sent, unless that default is UNSET or its struct omits defaults."""
    if field.required:
        return False
    unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
    return unset or (isinstance(info, inspect.StructType) and info.cls.__struct_config__.omit_defaults)
