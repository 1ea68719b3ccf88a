"""A file's sections and definitions, with their parts."""

from rulewright.assist import options
from rulewright.assist.index import Index
from rulewright.assist.results import Heading
from rulewright.base.spans import Span
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar


def outline(index: Index) -> list[Heading]:
    document = index.analysis.document
    if document is None:
        return []
    written = {id(site.written): site for site in index.sites if site.written}

    def heading(name: str, label: Span, node: Node, noun: str, children: list[Heading]) -> Heading:
        site = written.get(id(node))
        is_owner = site and site.owner and site.owner.span == label
        detail = options.definition(site.owner).detail if site and site.owner and is_owner else ""
        # What an alias copies stands further up.
        whole = label._replace(end=max(label.end, node.span.end))
        at, kind = index.analysis.locate(label), options.kind_of(noun)
        return Heading(
            name.strip() or "…", kind, detail, at, index.analysis.locate(whole), children
        )

    def entries(node: Node, around: Span, depth: int) -> list[Heading]:
        site, found = written.get(id(node)), []
        if site is None or node.span.start < around.start:
            return []
        for item in node.items if isinstance(node, Items) and depth == 1 else ():
            if name := _first_words(item):
                found.append(heading(name, item.span, item, "", []))
        for key, value in node if isinstance(node, Mapping) else ():
            inner = written.get(id(value))
            if inner is None or key.span.start < around.start:
                continue
            if site.shape.role == "collection" or site.is_paths:
                is_definition = site.shape.collects("definition")
                noun = inner.shape.noun if is_definition else site.shape.noun
                found.append(
                    heading(key.text, key.span, value, noun, entries(value, key.span, depth + 1))
                )
            elif inner.shape.role == "collection" and not site.verb:
                found.append(
                    heading(key.text, key.span, value, "", entries(value, key.span, depth + 1))
                )
        return found

    return [
        heading(key.text, key.span, value, "", entries(value, key.span, 1))
        for key, value in document.root
        if (site := written.get(id(value)))
        and (site.shape.has_keys or site.shape.role in ("commands", "path"))
    ]


def _first_words(item: Node) -> str:
    """Of a scenario's step, or a path that is removed."""
    if isinstance(item, Mapping):
        for key, value in item:
            return f"{key.text}: {value.span.text[:60]}"
    return item.text if isinstance(item, Scalar) else ""
