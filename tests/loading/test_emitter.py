"""Whatever is written as YAML, the loader reads back with no fault."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulewright import Limits
from rulewright.loading.yaml.emitter import as_lines, as_yaml
from rulewright.loading.yaml.nodes import Items, Mapping
from rulewright.loading.yaml.reader import yaml_value

LETTERS = st.sampled_from(" :#-,[]{}()'\"\\\n\t&*!|>?%@`a10.é\x85\u2028🥶\U000e0001")
TEXTS = st.text(LETTERS, min_size=1, max_size=6)
DATA = st.recursive(
    TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=1),
    max_leaves=6,
)


def plain(node):
    if isinstance(node, Mapping):
        return {name.text: plain(value) for name, value in node}
    return [plain(item) for item in node.items] if isinstance(node, Items) else node.text


@settings(max_examples=300, derandomize=True, deadline=None)
@given(DATA)
@example(["max(1", "2)", '5" tall', "\n🥶"])
@example({'5"': "a"})
def test_data_reads_back_the_same_on_one_line_and_on_several(data):
    for text in (f"a: {as_yaml(data)}", "\n  ".join(["a:", *as_lines(data)])):
        assert plain(yaml_value(text, "test", Limits())) == {"a": data}
