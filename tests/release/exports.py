"""The facts of `import rulewright`. Annotations are left out, since they name inner types."""

import dataclasses
import inspect
import typing
from pathlib import PurePath

import rulewright

# Only the engine makes these, from inner objects, so their constructors are not released.
_MADE_BY_THE_ENGINE = {
    *("Character", "Distribution", "Entry", "Explanation"),
    *("Game", "Outlook", "Rules", "Scenario"),
    *("EffectChange", "ExportedTable", "ImportedRows", "ImportedTables", "Sensitivity", "Tuning"),
    *("Tuning.best", "Sensitivity.changes[]"),
}
_PROTOCOLS = ("__contains__", "__eq__", "__getitem__", "__hash__", "__iter__", "__len__", "__str__")
_RULES = """
name: sample
title: A sample
inputs: {load: lb}
state: {tired: integer}
rules: {twice: load * 2, spare: 1}
effects: {rested: {when: tired == 0, text: Rested.}}
triggers: {tire: {every: 1 h, do: tired += d4}}
examples: {doubles: {given: {load: 1 lb}, expect: {twice: 2 lb}}}
"""


def facts():
    samples = {type(sample): sample for sample in _samples()}
    yield f"__version__: is {_type_name(rulewright.__version__)}"
    for name in sorted(rulewright.__all__):
        exported = getattr(rulewright, name)
        if typing.is_typeddict(exported) or not callable(exported) or typing.get_args(exported):
            yield f"{name}: is a type"
        elif inspect.isclass(exported):
            yield from _class(name, exported, samples.get(exported))
        else:
            yield f"{name}: is a function"
            yield from _parameters(name, exported)
    # Their classes have no public name, and their members are released all the same.
    ahead = rulewright.load_scenario(rulewright.RulesText(_RULES))
    best = ahead.tune("spare", target=1, vary={"spare": [1]}).best
    change = ahead.sensitivity("spare").changes[0]
    for name, sample in {"Tuning.best": best, "Sensitivity.changes[]": change}.items():
        yield from _class(name, type(sample), sample)


def _samples():
    """Objects, for the attributes that a class does not show, and the types of their values."""
    text = rulewright.RulesText(_RULES)
    rules = rulewright.load(text)
    game = rules.start(1)
    game.join("Ada", {"load": 1})
    missing = _error(lambda: rules.evaluate("twice"))
    needed = _error(lambda: game.advance("1 h", dice=[]))
    faulty = _error(lambda: rulewright.loads("name: a\nrules: {b: c}"))
    report = rulewright.run_examples(text, coverage=True)
    return [
        *(text, rules, rules.limits, rules.roll("d6", seed=1), rules.explain("twice", {"load": 1})),
        *(game, game["Ada"], game["Ada"]["load"], game["Ada"].effects[0]),
        *(game.log[0], game.upcoming[0], game.odds("tired"), game.ahead(1).odds("tired")),
        *(missing, needed, needed.request, faulty, faulty.diagnostics[0]),
        *(report, report.results[0], report.coverage, report.coverage.unreached[0]),
        *(rulewright.check(text), rulewright.load_scenario(text), rulewright.Folder(".")),
        rulewright.RulewrightError("code", "message"),
        rulewright.list_bundled()[0],
    ]


def _error(call):
    try:
        call()
    except rulewright.RulewrightError as error:
        return error
    raise AssertionError("It was not refused.")


def _is_public(cls):
    return cls.__module__ == "builtins" or cls.__name__ in rulewright.__all__


def _type_name(value):
    if isinstance(value, PurePath):
        return "Path"
    known = (c for c in type(value).__mro__ if _is_public(c) or "rulewright" not in c.__module__)
    return next(known).__name__


def _class(name, cls, sample):
    yield f"{name}: is a class"
    yield from (
        f"{name}: extends {base.__name__}" for base in cls.__mro__[1:-1] if _is_public(base)
    )
    if name not in _MADE_BY_THE_ENGINE:
        if dataclasses.is_dataclass(cls):
            yield f"{name}: is a dataclass"
        yield from _parameters(name, cls)
    for method in _PROTOCOLS:
        if getattr(cls, method, None) not in (None, getattr(object, method, None)):
            yield f"{name}: has {method}"

    ours = [base for base in cls.__mro__ if base.__module__.startswith("rulewright")]
    members = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    for member in sorted(members | {*getattr(sample, "__dict__", ())}):
        if member.startswith("_"):
            continue
        subject = f"{name}.{member}"
        if inspect.isroutine(method := getattr(cls, member, None)) and callable(method):
            yield f"{subject}: is a method"
            yield from _parameters(subject, method)
            continue
        yield f"{subject}: is an attribute"
        if (value := getattr(sample, member, None)) is not None:
            yield f"{subject}: can be {_type_name(value)}"


def _parameters(subject, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters, 1):
        name, kind, default = parameter.name, parameter.kind, parameter.default
        if kind is parameter.VAR_POSITIONAL:
            yield f"{subject}: takes any number from position {position}"
        elif kind is parameter.VAR_KEYWORD:
            yield f"{subject}: takes any keyword"
        elif default is parameter.empty:
            yield f"{subject}: requires {name}"
        if name.startswith("_") or kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if kind is not parameter.KEYWORD_ONLY:
            yield f"{subject}: takes {name} at position {position}"
        if kind is not parameter.POSITIONAL_ONLY:
            yield f"{subject}: takes {name} by keyword"
        if default is not parameter.empty:
            shown = "a function" if inspect.isfunction(default) else repr(default)
            yield f"{subject}: defaults {name} to {shown}"
