"""The types of what `to_json`, `describe` and `diff` give. Only type checkers need them.

Do not edit: `python -m tests.protocol.python_types` writes this from `schemas/`.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict


class QuantityJson(TypedDict):
    value: float
    unit: str
    exact: str


ValueJson: TypeAlias = (
    bool | float | str | QuantityJson | dict[str, "ValueJson"] | list["ValueJson"] | None
)


class ExplanationJson(TypedDict):
    name: str
    kind: str
    value: ValueJson
    text: str
    formula: str | None
    note: str | None
    mode: Literal["add", "multiply", "at_least", "at_most", "set"] | None
    file: str | None
    line: int | None
    who: NotRequired[str]
    parts: "list[ExplanationJson]"


class DieRequestJson(TypedDict):
    who: str
    die: str
    lowest: int
    highest: int
    reason: str
    target: str | None
    at: int
    text: str


class OutcomeJson(TypedDict):
    value: ValueJson
    p: float
    exact: str | None
    interval: NotRequired[list[float]]


class RelatedPlaceJson(TypedDict):
    message: str
    file: str
    line: int
    column: int
    end_line: int
    end_column: int


class DiagnosticJson(TypedDict):
    severity: Literal["error", "warning"]
    code: str
    message: str
    hint: str | None
    file: str | None
    line: int | None
    column: int | None
    end_line: int | None
    end_column: int | None
    related: list[RelatedPlaceJson]


class OddsMomentJson(TypedDict):
    at: int
    party: dict[str, dict[str, list[OutcomeJson]]]


class VariedOddsJson(TypedDict):
    name: str
    points: "list[OddsPointJson]"


class OddsJson(TypedDict):
    method: Literal["exact", "sampled"]
    trials: int | None
    party: dict[str, dict[str, list[OutcomeJson]]]
    error: NotRequired[DiagnosticJson]
    series: NotRequired[list[OddsMomentJson]]
    vary: NotRequired[VariedOddsJson]


class OddsPointJson(OddsJson):
    value: ValueJson


class CheckReportJson(TypedDict):
    diagnostics: list[DiagnosticJson]
    files: int
    errors: int
    warnings: int


class DescribedRulesetJson(TypedDict):
    name: str
    title: str | None
    text: str | None
    credit: str | None
    ruling: str | None
    file: str
    extends: list[str]


WrittenJson: TypeAlias = str | dict[str, "WrittenJson"] | list["WrittenJson"] | None


class DescribedPathJson(TypedDict):
    path: str
    value: WrittenJson
    file: str
    line: int
    altered_by: str | None


class FieldJson(TypedDict):
    kind: Literal[
        "flag",
        "integer",
        "number",
        "quantity",
        "text",
        "character",
        "choice",
        "row",
        "list",
        "anything",
    ]
    unit: NotRequired[str]
    table: NotRequired[str]
    options: NotRequired[list[str]]
    item: NotRequired["FieldJson"]
    default: NotRequired[ValueJson]
    min: NotRequired[ValueJson]
    max: NotRequired[ValueJson]


class ColumnStateJson(TypedDict):
    min: ValueJson
    max: ValueJson
    min_column: str | None
    max_column: str | None


TypedNameJson = TypedDict(
    "TypedNameJson",
    {
        "name": str,
        "type": str,
        "field": FieldJson,
        "from": NotRequired[WrittenJson],
        "state": NotRequired[ColumnStateJson | None],
    },
)

ForEachJson = TypedDict("ForEachJson", {"name": str, "in": str, "if": str | None})

BandJson = TypedDict(
    "BandJson",
    {
        "from": NotRequired[ValueJson],
        "above": NotRequired[ValueJson],
        "up_to": NotRequired[ValueJson],
        "below": NotRequired[ValueJson],
    },
)


class DescribedRowJson(TypedDict):
    name: str
    cells: dict[str, str]
    bands: list[BandJson | None]
    all_bands: list[list[BandJson]]
    text: str | None
    ruling: str | None


DefinitionJson = TypedDict(
    "DefinitionJson",
    {
        "name": str,
        "kind": Literal[
            "unit",
            "input",
            "state",
            "table",
            "rule",
            "effect",
            "track",
            "check",
            "trigger",
            "action",
        ],
        "type": str | None,
        "formula": WrittenJson,
        "text": str | None,
        "ruling": str | None,
        "file": str,
        "line": int,
        "ruleset": str | None,
        "shared": bool,
        "altered_by": list[str],
        "written": dict[str, WrittenJson],
        "paths": list[DescribedPathJson],
        "optional": list[str],
        "field": NotRequired[FieldJson],
        "aliases": NotRequired[list[str]],
        "parameters": NotRequired[list[TypedNameJson]],
        "random": NotRequired[bool],
        "hidden": NotRequired[bool],
        "gives": NotRequired[FieldJson],
        "fixed": NotRequired[bool],
        "order": NotRequired[int],
        "for": NotRequired[ForEachJson | None],
        "die": NotRequired[str | None],
        "by_digits": NotRequired[bool],
        "keys": NotRequired[list[TypedNameJson]],
        "columns": NotRequired[list[TypedNameJson]],
        "rows": NotRequired[list[DescribedRowJson]],
    },
)


class DescriptionJson(TypedDict):
    rulesets: list[DescribedRulesetJson]
    show: list[str]
    stop_when: list[str]
    pause_when: list[str]
    definitions: list[DefinitionJson]


class DifferenceJson(TypedDict):
    verb: Literal["change", "add", "remove", "define", "replace"]
    path: str
    before: WrittenJson
    after: WrittenJson
    ruleset: str
    file: str
    line: int


class ChangedExampleJson(TypedDict):
    name: str
    file: str
    line: int
    passed: bool
    diagnostics: list[DiagnosticJson]


class DiffJson(TypedDict):
    changes: list[DifferenceJson]
    examples: list[ChangedExampleJson]


class RolledTermJson(TypedDict):
    term: str
    sides: int
    faces: list[int]
    total: int


class EntryBaseJson(TypedDict):
    at: int
    who: str
    text: str
    cause: str | None


class CheckEntryJson(EntryBaseJson):
    kind: Literal["check"]
    check: str
    arguments: dict[str, ValueJson]
    dice: list[RolledTermJson]
    rolls: dict[str, ValueJson]
    target: ValueJson
    outcome: str


class RollEntryJson(EntryBaseJson):
    kind: Literal["roll"]
    dice: list[RolledTermJson]


class ChangeEntryJson(EntryBaseJson):
    kind: Literal["change"]
    name: str
    before: ValueJson
    after: ValueJson


class ItemEntryJson(EntryBaseJson):
    kind: Literal["item"]
    name: str
    item: str
    place: int
    column: str
    before: ValueJson
    after: ValueJson


class LevelEntryJson(EntryBaseJson):
    kind: Literal["level"]
    name: str
    level: int


class EffectEntryJson(EntryBaseJson):
    kind: Literal["effect"]
    name: str
    active: bool


class ActionEntryJson(EntryBaseJson):
    kind: Literal["action"]
    name: str
    arguments: dict[str, ValueJson]


class SkipEntryJson(EntryBaseJson):
    kind: Literal["skip"]
    name: str


class ResultEntryJson(EntryBaseJson):
    kind: Literal["result"]
    formula: str
    value: ValueJson


class TextEntryJson(EntryBaseJson):
    kind: Literal["say", "story", "join", "leave", "rename", "pause", "refusal"]


EntryJson: TypeAlias = (
    CheckEntryJson
    | RollEntryJson
    | ChangeEntryJson
    | ItemEntryJson
    | LevelEntryJson
    | EffectEntryJson
    | ActionEntryJson
    | SkipEntryJson
    | ResultEntryJson
    | TextEntryJson
)


class RollJson(TypedDict):
    value: ValueJson
    seed: int
    dice: list[RolledTermJson]
    log: list[EntryJson]


class EffectChangeJson(TypedDict):
    target: str
    mode: Literal["add", "multiply", "at_least", "at_most", "set"]
    value: ValueJson


class ActiveEffectJson(TypedDict):
    name: str
    text: str
    track: str | None
    level: int | None
    changes: list[EffectChangeJson]


class CharacterJson(TypedDict):
    values: dict[str, ValueJson]
    summary: dict[str, ValueJson]
    effects: list[ActiveEffectJson]
    notes: dict[str, str]
    stopped: bool


class DueJson(TypedDict):
    who: str
    name: str
    kind: Literal["trigger", "effect", "meter"]
    bound: NotRequired[Literal["min", "max"]]
    item: NotRequired[str]
    holder: NotRequired[str]
    place: NotRequired[int]
    seconds: int
    text: str


class GameJson(TypedDict):
    seed: int
    elapsed: int
    starts: NotRequired[int]
    log: list[EntryJson]
    party: dict[str, CharacterJson]
    shared: CharacterJson
    upcoming: list[DueJson]
    notices: list[str]


class AskedJson(TypedDict):
    formula: str
    who: str | None
    measure: Literal["chance", "mean"]
    unit: str | None
    method: Literal["exact", "sampled"]


class MeasuredMomentJson(TypedDict):
    at: int
    result: float


class MeasuredJson(TypedDict):
    result: float | None
    trials: int | None
    interval: NotRequired[list[float]]
    series: NotRequired[list[MeasuredMomentJson]]
    error: NotRequired[DiagnosticJson]


class TriedChangeJson(MeasuredJson):
    path: str
    who: str | None
    before: ValueJson
    after: ValueJson
    within_noise: bool


class SensitivityJson(AskedJson, MeasuredJson):
    changes: list[TriedChangeJson]


class ExampleResultJson(TypedDict):
    name: str
    file: str
    line: int
    passed: bool
    diagnostics: list[DiagnosticJson]
    log: list[EntryJson]


class UnreachedJson(TypedDict):
    kind: Literal["row", "level", "outcome", "trigger", "action", "branch"]
    name: str
    file: str
    line: int


class CoverageJson(TypedDict):
    reached: int
    total: int
    percent: float
    unreached: list[UnreachedJson]


class ExampleReportJson(TypedDict):
    passed: int
    failed: int
    results: list[ExampleResultJson]
    skipped: list[str]
    coverage: NotRequired[CoverageJson]


class TunedPointJson(MeasuredJson):
    value: ValueJson
    within_noise: bool


class TuningJson(AskedJson):
    target: float
    varied: list[str]
    best: TunedPointJson
    near: bool
    neighbours: list[TunedPointJson]
    change: dict[str, WrittenJson] | None
    points: list[TunedPointJson]


class EntryDetailsJson(TypedDict):
    check: NotRequired[str]
    arguments: NotRequired[dict[str, ValueJson]]
    dice: NotRequired[list[RolledTermJson]]
    rolls: NotRequired[dict[str, ValueJson]]
    target: NotRequired[ValueJson]
    outcome: NotRequired[str]
    name: NotRequired[str]
    before: NotRequired[ValueJson]
    after: NotRequired[ValueJson]
    item: NotRequired[str]
    place: NotRequired[int]
    column: NotRequired[str]
    level: NotRequired[int]
    active: NotRequired[bool]
    formula: NotRequired[str]
    value: NotRequired[ValueJson]
