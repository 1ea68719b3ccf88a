"""What is said of the things that act: effects, tracks, checks, triggers and actions."""

from rulewright.base.names import name_key
from rulewright.handbook.formulas import Wording
from rulewright.handbook.glossary import TIME, Data, listed
from rulewright.handbook.holdings import aliases_lines, given_lines, start_lines
from rulewright.handbook.page import (
    Bit,
    Grid,
    Line,
    Row,
    Said,
    Words,
    capital,
    note,
    passages,
    run_on,
    sentence,
    spaced,
    term,
    words,
)
from rulewright.handbook.phrases import quoted
from rulewright.handbook.steps import NOTHING, alterations, doings, rolls_of, value_lines, when


def say_effect(wording: Wording, one: Data) -> Said:
    written = one["written"]
    holds, test = when(wording, written.get("when"))
    active = (
        words("active while ", test)
        if holds is None
        else words("always active" if holds else "never active")
    )
    if name_key(written.get("lasts", "")) == "until_removed":
        active = words("once begun, it lasts until something ends it")
    elif "lasts" in written:
        active = words("once begun, it lasts ", wording.place(written["lasts"], TIME).words)
    return {"does": [sentence(active, below=alterations(wording, written))]}


def say_track(wording: Wording, one: Data) -> Said:
    holds, test = when(wording, one["written"].get("when"))
    only = (
        sentence("its levels act only while ", test)
        if holds is None
        else sentence("its levels never act")
    )
    return {
        "when": [] if holds else [only],
        "start": start_lines(wording, one) if "start" in one["written"] else [],
        "aliases": aliases_lines(one),
    }


def _rolled(wording: Wording, one: Data) -> Wording:
    names = [*rolls_of(one), *["target"] * ("target" in one["written"])]
    return wording.given(one).knowing({name: {} for name in names})


def say_check(wording: Wording, one: Data) -> Said:
    inner, rolls = wording.given(one), []
    for name, roll in rolls_of(one).items():
        lead = "roll" if name == "roll" else words("for ", term(name), ", roll")
        lines = value_lines(inner, roll, {})
        rolls.append(
            sentence(lead, below=lines) if lines[1:] else sentence(lead, " ", lines[0].words)
        )
        inner = inner.knowing({name: {}})
    target = one["written"].get("target")
    aim = (
        [sentence("the ", term("target"), " is ", inner.place(target, {}).words)] if target else []
    )
    return {"given": given_lines(wording, one), "roll": rolls, "target": aim}


def outcome_grid(wording: Wording, one: Data) -> Grid:
    grid = Grid("Outcome", {"when": "When (take the first that fits)"}, {})
    for name, outcome in one["written"]["outcomes"].items():
        is_rest = name_key(outcome["when"]) == "otherwise"
        holds, test = (True, []) if is_rest else when(_rolled(wording, one), outcome["when"])
        lines = [sentence(test if holds is None else "any other roll" if holds else "never")]
        if "like" in outcome:
            lines.append(
                sentence("it counts as ", term(outcome["like"]), " unless a rule names it")
            )
        grid.rows[name_key(name)] = Row(
            words(capital(spaced(name))), passages(when=[*lines, *note(outcome.get("text"))])
        )
    return grid


def say_trigger(wording: Wording, one: Data) -> Said:
    written = one["written"]
    holds, test = when(wording, [written[key] for key in ("when", "while") if key in written])
    if holds is False:
        return {"timing": [sentence("this never happens")]}
    pauses = written.get("on_break", "").lower() == "pause"
    if "when" in written:
        lead = words("as soon as ", "the character joins" if holds else test)
    else:
        time = wording.place(written.get("every") or written["after"], TIME).held()
        lead = words("every " if "every" in written else "after ", time)
        lead += [] if holds else words(" while ", test)
    notes = []
    if not holds and "when" not in written:
        notes.append("a break only pauses the clock" if pauses else "a break restarts the clock")
    if "every" not in written and (holds or pauses):
        notes.append("this happens once, unless a step restarts it")
    return {
        "timing": [Line(sentence(lead, below=[NOTHING]).words)],
        "steps": doings(wording, written) or [NOTHING],
        "clock": run_on([*map(sentence, notes)]),
    }


def _conditions(lead: str, several: str, tests: list[Words]) -> list[Line]:
    if tests[1:]:
        return [sentence(f"{lead} {several}", below=map(sentence, tests))]
    return [sentence(f"{lead} ", test) for test in tests]


def say_action(wording: Wording, one: Data) -> Said:
    inner, needs = wording.given(one), []
    for need in listed(one["written"].get("requires")):
        fields = (
            {name_key(key): value for key, value in need.items()}
            if isinstance(need, dict)
            else {"is": need}
        )
        holds, test = when(inner, fields["is"])
        refusal = (
            words(" (if not: ", quoted(Bit(fields["text"], "quote")), ")")
            if "text" in fields
            else []
        )
        if not holds:
            needs.append(words("never" if holds is False else test, refusal))
    steps = doings(inner, one["written"]) or [NOTHING]
    return {
        "given": given_lines(wording, one),
        "requires": _conditions("possible only when", "all of these hold", needs),
        "does": [sentence("what happens", below=steps)],
    }


def halts(wording: Wording) -> Said:
    stops = "the character can take no action, and nothing happens to it as time passes, while"
    pauses = "the clock stops for everybody, so that the GM can step in, as soon as"
    said = {}
    for key, lead in (("stop_when", stops), ("pause_when", pauses)):
        tests = [
            when(wording, one) for some in wording.glossary.described[key] for one in listed(some)
        ]
        open_tests = [test for holds, test in tests if holds is not False]
        if lines := _conditions(lead, "any of these holds", open_tests):
            said[key] = lines
    return said
