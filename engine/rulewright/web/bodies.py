"""What a request may hold. OpenAPI describes these."""

from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

MOST_ERRORS = 100

Given = Annotated[
    dict[str, Any],
    Field(
        description="Inputs and state, by name. A character is a name, or null for nobody. In a "
        'list, `"20 x arrow"` is that many. An item with state is `{"is": "cloak", "wear": 2}`.'
    ),
]
Formula = Annotated[str, Field(max_length=2000, examples=["1 + 1"])]
Formulas = Annotated[list[Formula], Field(min_length=1, max_length=100)]
Duration = Annotated[
    str | int | dict[str, Any],
    Field(
        description="Such as `1 h 30 min`, or seconds. Time that passes may be `until 6:00`.",
        examples=["1 h"],
    ),
]
Starts = Annotated[
    str | int | dict[str, Any] | None,
    Field(description="The time of day, or seconds since midnight.", examples=["6:00"]),
]
# A union would give two faults for one mistake.
_Values = Annotated[
    list[Any],
    BeforeValidator(
        lambda values: [values] if isinstance(values, str) else values,
        json_schema_input_type=list[Any] | str,
    ),
]
Vary = Annotated[
    dict[str, _Values],
    Field(
        fail_fast=True,
        description="Values or ranges, such as `20 min to 60 min by 5 min`, by an input or a house "
        "rule's path. The name may end in `+=` or `-=`.",
    ),
]
Names = Annotated[list[str], Field(max_length=100)]
# With `fail_fast`, a long collection gives one fault, and not one for each of its items.
Faces = Annotated[list[int | None], Field(max_length=10_000, fail_fast=True)]
Who = Annotated[str | Names | None, Field(description="Everybody, when left out.")]
Dice = Annotated[
    Faces | Annotated[dict[str, Faces], Field(max_length=200, fail_fast=True)] | None,
    Field(description="The faces of real dice, for each character who rolls their own, and `GM`."),
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _without_most_unknown_keys(cls, data: Any) -> Any:
        """Each would be a fault of its own, which costs far more than its bytes."""
        if not isinstance(data, dict) or len(data) <= MOST_ERRORS:
            return data
        kept = (*islice(data, MOST_ERRORS), *cls.model_fields)
        return {key: data[key] for key in kept if key in data}


class Text(Body):
    text: str = Field(description="A ruleset or a scenario, in YAML.", examples=["name: mine"])
    file: str | None = Field(None, max_length=200, description="What messages call it.")


Source = Annotated[str | Text, Field(description="A name from `/list`, or a text. Never a path.")]


class AboutRules(Body):
    rules: list[Source] = Field(min_length=1, max_length=50, examples=[["foe/exposure"]])


class Describe(AboutRules):
    name: str | None = None


class Evaluate(AboutRules):
    formulas: Formulas
    given: Given = {}
    starts: Starts = None


class Explain(AboutRules):
    formula: Formula
    given: Given = {}
    starts: Starts = None
    units: Literal["metric", "us"] | None = None


class Roll(Explain):
    seed: int | None = None


class AboutOdds(AboutRules):
    game: dict[str, Any] | None = None
    given: Given = {}
    starts: Starts = None
    duration: Duration | None = None
    who: Who = None
    every: Duration | None = None
    trials: int | None = Field(None, ge=1, le=100_000)
    seed: int = 0
    do: Formula | None = Field(
        None, description="An action, taken before any time passes.", examples=[None]
    )
    arguments: dict[str, Any] = Field({}, description="Those of the action.")


class Odds(AboutOdds):
    """The first of `rules` may be a scenario. With `game`, the odds start from that instead."""

    formulas: Formulas
    vary: Vary | None = None


class Tune(AboutOdds):
    """As for odds, with one formula that is yes or no, or a number."""

    formula: Formula
    target: str | int | float | dict[str, Any] = Field(
        description="A chance, such as `10%` or 0.1, or a mean.", examples=["10%"]
    )
    vary: Vary


class Sensitivity(AboutOdds):
    """As for odds, with one formula. With `vary`, just those values are tried, one at a time."""

    formula: Formula
    vary: Vary | None = None


class Plain(Body):
    """`start` begins a game, `show` and `log` change nothing, and `undo` takes a command back."""

    verb: Literal["start", "show", "log", "undo"]


class Join(Body):
    verb: Literal["join"]
    name: str
    given: Given = {}
    dice: Dice = None


class Leave(Body):
    verb: Literal["leave"]
    who: str | Names
    dice: Dice = None


class Set(Body):
    verb: Literal["set"]
    values: Given = Field(
        description="As `given`. A name that ends in `+=` or `-=` moves a number, or adds to or "
        "takes from a list."
    )
    who: Who = None
    dice: Dice = None


class Pass(Body):
    verb: Literal["pass"]
    duration: Duration
    until: Formula | None = None
    pause: bool = False
    dice: Dice = None


class Do(Body):
    verb: Literal["do"]
    action: str
    arguments: dict[str, Any] = Field(
        {}, description="One with `from` is a row's name, or an item with the state that it has."
    )
    who: Who = None
    if_able: bool = Field(False, description="Skip those whom the rules refuse.")
    dice: Dice = None


class RollInGame(Body):
    verb: Literal["roll"]
    formula: Formula
    who: Who = Field(None, description="Everybody, when left out. `GM` rolls once, for the game.")
    dice: Dice = None


class Play(AboutRules):
    command: Plain | Join | Leave | Set | Pass | Do | RollInGame = Field(discriminator="verb")
    game: dict[str, Any] | None = Field(
        None, description="From the last reply. Left out, a new one."
    )
    seed: int | None = Field(None, description="For a new game.")
    given: Given | None = Field(
        None, description="For a new game: shared values, and values for everybody who joins."
    )
    starts: Starts = Field(None, description="For a new game: the time of day that it begins at.")
    units: Literal["metric", "us"] | None = None
