"""The patch that takes one saved state back to another."""

from copy import deepcopy
from typing import Any

from rulewright.base.names import name_key
from rulewright.saving.holdings import Aliases
from rulewright.saving.splices import LONG_LIST, read_splice, splice_between
from rulewright.saving.states import State

# How many levels of names lie between each part of a state and its values.
DEPTHS = {
    "elapsed": 0,
    "party": 0,
    "drawn": 1,
    "shared": 1,
    "characters": 2,
    "kept": 2,
    "fresh": 1,
    "world": 2,
}


def patch_between(new: State, old: State) -> State:
    parts = ((key, new.get(key, {}), old.get(key, {})) for key in DEPTHS)
    return {key: _difference(now, then, DEPTHS[key]) for key, now, then in parts if now != then}


def _difference(new: Any, old: Any, depth: int) -> Any:
    """None stands for a name that `old` lacks."""
    if isinstance(new, list) and isinstance(old, list) and len(old) > LONG_LIST:
        return {"splice": [*splice_between(new, old)]}
    if not (depth and isinstance(new, dict)):
        return old
    changed = {key: inner for key, inner in old.items() if new.get(key) != inner}
    patch = {key: _difference(new.get(key), inner, depth - 1) for key, inner in changed.items()}
    return patch | {key: None for key in new if key not in old}


def patched(state: State, patches: list[State]) -> State:
    """Raises `ValueError` where a splice does not fit its list."""
    # Changed in place, so that each patch costs its own size and not that of the state.
    state = deepcopy(state)
    for patch in patches:
        for key in DEPTHS.keys() & patch:
            state[key] = _apply(state.get(key), patch[key], DEPTHS[key])
    return state


def _apply(value: Any, patch: Any, depth: int) -> Any:
    if isinstance(value, list) and isinstance(patch, dict) and "splice" in patch:
        head, tail, items = read_splice(patch["splice"], value)
        value[head : len(value) - tail] = items
    elif depth and isinstance(value, dict) and isinstance(patch, dict):
        for key, inner in patch.items():
            value[key] = _apply(value.get(key), inner, depth - 1)
            if inner is None:
                del value[key]
    else:
        return deepcopy(patch)
    return value


def under_present_names(patch: State, state: State, edits: list[Aliases]) -> State:
    """Release 0.1.0 recorded no edits, so its patches may use names that the state has left."""
    heirs = {
        name_key(old): new for edit in edits[::-1] for new, olds in edit.items() for old in olds
    }

    def rename(changes: Any, values: Any) -> Any:
        if not (isinstance(changes, dict) and isinstance(values, dict)):
            return changes
        return {
            name if name in values else heirs.get(name_key(name), name): change
            for name, change in changes.items()
        }

    found = {"shared": rename(patch["shared"], state["shared"])} if "shared" in patch else {}
    if isinstance(changed := patch.get("characters"), dict):
        present = state["characters"] if isinstance(state["characters"], dict) else {}
        found["characters"] = {who: rename(changed[who], present.get(who)) for who in changed}
    return patch | found
