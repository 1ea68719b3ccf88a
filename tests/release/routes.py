"""The facts of the HTTP API, from the OpenAPI description that it serves."""

import asyncio
import json
import tempfile

import rulewright
from rulewright.web.server import application

_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")


def facts():
    description = _get("/api/v1/openapi.json")
    schemas = description["components"]["schemas"]
    for path, methods in sorted(description["paths"].items()):
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"{route}: is a route"
            for parameter in operation.get("parameters", ()):
                yield f"{route}: takes {parameter['name']} in the {parameter['in']}"
                if parameter.get("required"):
                    yield f"{route}: requires {parameter['name']}"
            if body := operation.get("requestBody"):
                if body.get("required"):
                    yield f"{route}: requires a body"
                for subject, schema in _fields(f"{route} body", _schema_of(body), schemas):
                    yield from _request_field(subject, schema)
            reply = _schema_of(operation["responses"]["200"])
            for subject, _ in _fields(f"{route} reply", reply, schemas):
                yield f"{subject}: is given"


def _get(path):
    headers = [(b"host", b"127.0.0.1")]
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": headers}
    chunks = []

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        chunks.append(message.get("body", b""))

    with tempfile.TemporaryDirectory() as empty:
        asyncio.run(application(rulewright.Folder(empty))(scope, receive, send))
    return json.loads(b"".join(chunks))


def _schema_of(body):
    return body["content"]["application/json"]["schema"]


def _fields(subject, schema, schemas, above=()):
    """Each schema inside this one, by where its value stands. Schemas' own names are no promise."""
    if not isinstance(schema, dict):
        return
    name = schema.get("$ref", "").rpartition("/")[2]
    if name.endswith("saved_game"):  # what a save must hold is the matter of `test_format_1.py`
        yield subject, {"type": schemas[name]["type"]}
    elif name and name not in above:
        yield from _fields(subject, schemas[name], schemas, (*above, name))
    yield subject, schema
    if choice := schema.get("discriminator"):
        mapping = choice["mapping"]
        inner = [(f"({word})", {"$ref": mapping[word]}) for word in sorted(mapping)]
    else:
        inner = [("", part) for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, ())]
    inner += [(f".{key}", part) for key, part in schema.get("properties", {}).items()]
    inner += [("[]", schema.get("items")), (".*", schema.get("additionalProperties"))]
    inner += [("", schema.get("then")), ("", schema.get("else"))]
    for suffix, part in inner:
        yield from _fields(subject + suffix, part, schemas, above)


def _request_field(subject, schema):
    if subject.endswith(").verb"):
        return  # The subject names the verb already, and verbs may share a schema or not.
    words = [schema["const"]] if "const" in schema else schema.get("enum", ())
    yield from (f"{subject}: takes {json.dumps(word)}" for word in words)
    if "type" in schema and not words:
        types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        yield from (f"{subject}: takes {name}" for name in types)
    if "default" in schema:
        yield f"{subject}: defaults to {json.dumps(schema['default'])}"
    yield from (f"{subject}: requires {key}" for key in schema.get("required", ()))
    yield from (f"{subject}: requires {key} {schema[key]:g}" for key in _BOUNDS if key in schema)
