"""The protocol's structs as TypeScript declarations, so that the browser's types can't drift from the server's."""

import json

from msgspec import inspect

from games.live.protocol import Envelope, ServerFrame
from hearts.rules import Rules, Shape
from hearts.table.commands import Request
from hearts.table.events import Event
from hearts.table.policy import POLICIES

_PLAIN: dict[type[inspect.Type], str] = {
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def declarations(roots: dict[str, object] | None = None) -> str:
    roots = roots or {"ServerFrame": ServerFrame, "TableEvent": Event, "ClientMessage": Envelope, "Shape": Shape}
    interfaces: dict[str, str] = {}
    types = {name: _name(inspect.type_info(root), interfaces) for name, root in roots.items()}
    aliases = [f"export type {name} = {written};" for name, written in types.items() if written != name]
    return "\n".join(["// Written by `manage.py write_types`.", *aliases, *sorted(interfaces.values())]) + "\n"


def _name(info: inspect.Type, interfaces: dict[str, str]) -> str:
    match info:
        case inspect.StructType() if info.cls is Rules:
            return "unknown"  # the browser knows no rules: it is told their `Shape`
        case inspect.StructType():
            return _interface(info, interfaces)
        case inspect.UnionType():
            return " | ".join(_name(member, interfaces) for member in info.types)
        case inspect.LiteralType() if set(info.values) == set(POLICIES):
            return "string"  # nor does it know the kinds of table: its page tells it the policy
        case inspect.LiteralType():
            return " | ".join(json.dumps(value) for value in info.values)
        case inspect.ListType() | inspect.VarTupleType():
            return f"Array<{_name(info.item_type, interfaces)}>"
        case inspect.DictType():
            return f"Record<string, {_name(info.value_type, interfaces)}>"
        case _:
            return _PLAIN[type(info)]


def _interface(info: inspect.StructType, interfaces: dict[str, str]) -> str:
    name, config = info.cls.__name__, info.cls.__struct_config__
    # The server leaves out defaults only where it says so; a command, which it reads, may always leave them out.
    may_omit = config.omit_defaults or issubclass(info.cls, Request | Envelope)
    fields = [f"{info.tag_field}: {json.dumps(info.tag)}"] if info.tag_field else []
    for field in info.fields:
        optional = "?" if may_omit and not field.required else ""
        fields.append(f"{field.encode_name}{optional}: {_name(field.type, interfaces)}")
    interfaces[name] = f"export interface {name} {{ {'; '.join(fields)} }}"
    return name
