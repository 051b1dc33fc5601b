"""The definitions' part of the OpenAPI document."""

from typing import Any

from fastapi import FastAPI

from core.codec.building import shape_of
from core.codec.objects import Object
from core.codec.shapes import Schema

_names: dict[type, str] = {}
_schemas: dict[str, Schema] = {}


def json_content(kind: object) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": shape_of(kind).schema(_refer)}}}


def document(app: FastAPI) -> dict[str, Any]:
    described = app.openapi()
    described.setdefault("components", {}).setdefault("schemas", {}).update(_schemas)
    return described


def _refer(cls: type) -> Schema:
    if cls not in _names and isinstance(shape := shape_of(cls), Object):
        # A match and a tournament each have a Draw.
        taken = cls.__name__ in _names.values()
        name = _names[cls] = f"{cls.__module__}.{cls.__name__}" if taken else cls.__name__
        _schemas[name] = shape.own_schema(_refer)
    return {"$ref": f"#/components/schemas/{_names[cls]}"}
