"""The keys that may stand in a mapping, or come next in a house rule's path."""

from collections.abc import Iterator

from rulewright.assist import options
from rulewright.assist.options import BEST, FITS, NEAR, OTHER
from rulewright.assist.results import Option
from rulewright.assist.sites import Site
from rulewright.checking.scenarios import VERBS
from rulewright.loading.shapes import JOINED, PROSE, RULESET, SHAPES
from rulewright.loading.yaml.nodes import Items, Mapping
from rulewright.model.definitions import GM, Action, Check, Rule, Slot
from rulewright.model.types import type_name


def keys_at(site: Site) -> Iterator[Option]:
    shape, known = site.shape, site.known
    if site.is_paths:
        yield from _altered(site)
    elif shape.collects("definition"):
        if site.verb:
            yield from options.own_units(known.context.book)
    elif shape.role == "collection":
        # What is added must be new, unless the path goes on to something that is.
        is_passed = shape.noun == "level" or (shape.item and shape.item.role == "collection")
        is_old = site.verb and (site.verb != "add" or is_passed)
        yield from _existing(site) if is_old else _row_keys(site)
    else:
        if shape.role == "open":
            yield from _named_elsewhere(site)
        yield from _fields(site)


def _altered(site: Site) -> Iterator[Option]:
    document = site.known.analysis.document
    for version in site.known.versions:
        for named in version.model.names.values():
            is_own = document is not None and named.span.source is document.source
            # Little can be added to anything but these.
            is_unlikely = site.verb == "add" and named.kind not in ("table", "track", "check")
            rank = OTHER if is_own or is_unlikely else BEST
            yield options.definition(named, rank, site.known.type_of, named.name)
    for key in ("units", *(() if site.verb == "add" else JOINED)):
        yield Option(key, "key", note=RULESET.fields[key].about, rank=OTHER)


def _existing(site: Site) -> Iterator[Option]:
    for name, value in site.held:
        yield Option(
            name.text,
            options.kind_of(site.shape.noun),
            options.as_written(value) or site.shape.noun,
        )


def _fields(site: Site) -> Iterator[Option]:
    held = site.held if site.verb else None
    for key, shape in site.shape.fields.items():
        if site.shape is SHAPES["play_step"] and not _goes_with(key, site.body):
            continue
        rank = NEAR if key in PROSE and site.parent else BEST
        if held and held.entries:
            if site.verb == "remove" and key not in held:
                continue
            is_apt = shape.has_keys if site.verb == "add" else key in held
            rank = rank if is_apt else max(rank, FITS)
        yield Option(
            key, "key", options.as_written(held.get(key)) if held else "", shape.about, rank=rank
        )


def _goes_with(key: str, step: Mapping) -> bool:
    """A step of a scenario does one thing, and each has its own further keys."""
    verb = next((verb for verb in VERBS if verb in step), None)
    if verb is None:
        return key in (*VERBS, "repeat", "steps", "text")
    return key in (*VERBS[verb], "dice", "text")


def _row_keys(site: Site) -> Iterator[Option]:
    """The rows of a table that is looked up by a row or a choice."""
    if site.shape.collects("row") and (table := site.table):
        depth = sum(outer.shape.collects("row") for outer in site.lineage())
        if depth <= len(table.keys):
            yield from options.members(table.keys[depth - 1].type)
            yield Option("otherwise", "keyword", rank=NEAR)


def _named_elsewhere(site: Site) -> Iterator[Option]:
    noun, model, holder = site.shape.noun, site.known.context.model, site.parent
    if site.verb == "remove":
        yield from _existing(site)
    elif noun == "column" and (table := site.table):
        yield from options.columns(table, None)
        if table.has_state and holder and not holder.shape.has_keys:
            yield Option("is", "key", note="The row that this item is.")
    elif noun == "outcome" and holder and isinstance(check := holder.named_by("check"), Check):
        yield from options.outcomes(check)
    elif noun == "parameter" and holder and isinstance(action := holder.named_by("do"), Action):
        for given in action.parameters:
            yield Option(given.name, "local", f"parameter: {type_name(given.type)}")
    held = site.held
    for key, named in model.names.items() if site.verb != "remove" else ():
        is_plain_rule = named.kind == "rule" and isinstance(named, Rule) and not named.parameters
        is_target = noun == "target" and (named.kind == "input" or is_plain_rule)
        if is_target or (noun == "value" and isinstance(named, Slot)):
            rank = BEST if site.verb and key in held else FITS
            yield options.definition(named, rank, site.known.type_of, named.name)


def characters(site: Site) -> Iterator[Option]:
    """Those who join in the example or the scenario that the place is in."""
    example = next((outer for outer in site.lineage() if outer.shape.noun == "example"), None)
    document = site.known.analysis.document
    pending = [example.written if example else document and document.root]
    while pending:
        node = pending.pop()
        if isinstance(node, Items):
            pending += node.items[::-1]
        elif isinstance(node, Mapping):
            for key in ("party", "join"):
                yield from options.words(
                    (name.text for name, _ in node.within(key)), "word", "character"
                )
            pending.append(node.get("steps"))
    if site.known.context.model.shares and site.shape.role == "name":
        yield Option(GM, "word", "for the game as a whole", rank=NEAR)
