"""The arguments and flags that several commands share."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from rulewright.loading.nodes import Scalar
from rulewright.loading.yaml_reader import read_yaml
from rulewright.values.errors import Findings, GivenError, RulewrightError
from rulewright.values.limits import Limits
from rulewright.values.spans import Source
from rulewright.values.unit_table import UnitSystem


class System(StrEnum):
    METRIC = "metric"
    US = "us"


RulesName = Annotated[
    str, typer.Argument(metavar="RULES", help="A bundled name (see `list`), or a path.")
]
SourceName = Annotated[
    str, typer.Argument(metavar="SOURCE", help="A scenario, or rules for one character.")
]
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, folders or bundled names.")
]
Formula = Annotated[str, typer.Argument(metavar="FORMULA")]
Formulas = Annotated[list[str], typer.Argument(metavar="FORMULA...")]
House = Annotated[
    list[str] | None,
    typer.Option("--house", metavar="RULES", help="Lay house rules over them. Repeatable."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Give an input or state. Repeatable."),
]
Duration = Annotated[
    str | None,
    typer.Option("--for", metavar="DURATION", help="With rules as SOURCE, the time to pass."),
]
Who = Annotated[
    list[str] | None, typer.Option("--who", metavar="NAME", help="Only this character. Repeatable.")
]
Units = Annotated[
    System | None, typer.Option("--units", case_sensitive=False, help="Convert what is shown.")
]
Seed = Annotated[int | None, typer.Option("--seed", help="The same seed gives the same dice.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON.")]


def system(units: System | None) -> UnitSystem | None:
    return units.value if units else None


def missing_extra(what: str, extra: str, error: ModuleNotFoundError) -> RulewrightError:
    message = f"{what} needs the `{extra}` extra, and `{error.name}` is not installed."
    hint = f'In the folder that you installed Rulewright from, run `pip install ".[{extra}]"`.'
    return RulewrightError("missing-extra", message, None, hint)


def given(settings: list[str] | None) -> dict[Any, Any]:
    """Each `NAME=VALUE`, with the value read as it would be in a YAML file."""
    values: dict[Any, Any] = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise typer.BadParameter(f"Write NAME=VALUE, not {setting!r}.", param_hint="--set")
        name += "=" * name.endswith(("+", "-"))
        label = Scalar(name.strip(), Source("--set", setting).whole()._replace(end=len(name)))
        values[label] = yaml_value(value, f"--set {name.strip(' +-=')}")
    return values


def yaml_value(text: str, where: str) -> Any:
    source, findings = Source(where, text), Findings()
    if not text.strip():
        raise GivenError("empty-value", "This needs a value after the `=`.", source.whole())
    with findings.collecting():
        node = read_yaml(source, Limits(), findings)
    findings.raise_errors(GivenError)
    return node
