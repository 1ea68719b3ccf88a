"""Reads a file or a given value as YAML. ruamel.yaml is slow to import, so it waits for need."""

from rulewright.base.cache import CACHE
from rulewright.base.errors import Findings, GivenError
from rulewright.base.limits import Limits
from rulewright.base.spans import Source
from rulewright.loading.yaml.nodes import Node
from rulewright.loading.yaml.serializing import deserialize, serialize


def read_file(data: bytes, name: str, limits: Limits, findings: Findings) -> tuple[Node, bool]:
    """The root, and whether there was nothing to report. Only such a file is cached."""
    key = f"yaml {limits}".encode() + data
    if serialized := CACHE.get(key):
        return deserialize(serialized, name), True
    from rulewright.loading.yaml.composer import compose, decode

    found = Findings()
    try:
        root = compose(decode(data, name), limits, found)
    finally:
        findings.merge(found)
    if not found.count:
        CACHE.put(key, serialize(root))
    return root, not found.count


def yaml_value(text: str, where: str, limits: Limits, findings: Findings | None = None) -> Node:
    """A value from outside, as it would be read in a file. `where` is what messages call it."""
    from rulewright.loading.yaml.composer import compose

    source, findings = Source(where, text), findings or Findings()
    if not text.strip():
        raise GivenError("empty-value", "This needs a value after the `=`.", source.whole())
    if len(text) > limits.file_bytes:
        raise limits._passed("file_bytes", source.whole())
    with findings.collecting():
        node = compose(source, limits, findings)
    findings.raise_errors(GivenError)
    return node
