"""The OpenAPI document, and short ways to write its schemas."""

import re
from collections.abc import Iterable, Mapping

from core.room import CODE_LENGTH
from server.api.limits import MAX_ID
from server.api.routing import PREFIX, Endpoint, Schema


def record(required: Mapping[str, Schema], optional: Mapping[str, Schema] | None = None) -> Schema:
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def array(items: Schema, length: int | None = None) -> Schema:
    return {"type": "array", "items": items, **({"minItems": length, "maxItems": length} if length else {})}


def whole(allowed: range) -> Schema:
    return {"type": "integer", "minimum": allowed[0], "maximum": allowed[-1]}


def one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def nullable(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


TEXT: Schema = {"type": "string"}
FILE_BYTES: Schema = {"type": "string", "format": "binary"}
FLAG: Schema = {"type": "boolean"}
INTEGER: Schema = {"type": "integer"}
SEAT = whole(range(4))
TEAM = whole(range(2))
CODE: Schema = {"type": "string", "description": f"{CODE_LENGTH} characters, in any letter case"}
REQUEST_ID: Schema = {
    "type": "string",
    "minLength": 1,
    "maxLength": MAX_ID,
    "description": "Random and secret. The same request sent again changes nothing",
}
MATCH_RECORD: Schema = {
    **record(
        {
            "format": one_of(["bones-match"]),
            "version": whole(range(1, 2)),
            "teams": array(record({}, {"name": TEXT, "players": array(TEXT)}), 2),
            "events": array(record({"type": TEXT})),
        }
    ),
    "description": "A match record, as docs/formats.md describes it",
}
_REFUSAL = record({"error": TEXT, "message": TEXT})
_SECURITY: dict[str, list[dict[str, list[str]]]] = {
    "none": [],
    "optional": [{}, {"token": []}],
    "required": [{"token": []}],
}


def document(endpoints: Iterable[Endpoint], schemas: Mapping[str, Schema], version: str) -> Schema:
    paths: dict[str, dict[str, Schema]] = {}
    for endpoint in endpoints:
        paths.setdefault(PREFIX + endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Bones", "version": version},
        "paths": paths,
        "components": {
            "schemas": {"Refusal": _REFUSAL, **schemas},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint) -> Schema:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": CODE if name == "code" else TEXT}
        for name in re.findall(r"{(\w+)}", endpoint.path)
    ]
    in_query = [{"name": name, "in": "query", "schema": schema} for name, schema in endpoint.query.items()]
    success: dict[str, object] = {"description": "Done"}
    if endpoint.reply is not None:
        success["content"] = _content(endpoint.reply, stream=endpoint.stream)
    operation: dict[str, object] = {
        "operationId": endpoint.handler.__name__,
        "summary": endpoint.summary,
        "parameters": in_path + in_query,
        "security": _SECURITY[endpoint.token],
        "responses": {
            str(endpoint.status): success,
            "4XX": {"description": "Refused", "content": _content(named("Refusal"))},
            "503": {"description": "Not stored; send it again", "content": _content(named("Refusal"))},
        },
    }
    if endpoint.body is not None:
        operation["requestBody"] = {"required": True, "content": _content(endpoint.body)}
    return operation


def _content(schema: Schema, *, stream: bool = False) -> Schema:
    whole_body = "application/octet-stream" if schema is FILE_BYTES else "application/json"
    return {"text/event-stream" if stream else whole_body: {"schema": schema}}
