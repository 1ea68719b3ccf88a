"""Numbers as people write them: `3/4`, `1½`, `10%`, `-5C`, `1 h 30 min`."""

import re
import unicodedata

from rulewright.base.errors import RulesError
from rulewright.base.limits import Limits
from rulewright.base.names import nearest, tidy
from rulewright.base.offers import did_you_mean, offer
from rulewright.base.text import Text
from rulewright.syntax import tree
from rulewright.values.numbers import Exact, Fraction, exact, ratio
from rulewright.values.unit_table import HOUR, MINUTE, TIME, UnitTable
from rulewright.values.units import Unit

_DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)"
_NOT_DICE = r"(?![\d.]|[dD][\d%(fF])"
_NUMBER = re.compile(
    rf"""(?:(?P<whole>\d+)\ ?)?(?P<vulgar>[¼-¾⅐-⅞])
       | (?:(?P<mixed>\d+)\ +(?=\d+/\d))?(?P<top>{_DECIMAL})(?:/(?P<bottom>{_DECIMAL}){_NOT_DICE})?
    """,
    re.VERBOSE,
)
_CLOCK = re.compile(r"(\d+):(\d+)(?::(\d+))?")
_HALF_DAY = re.compile(r" ?([ap])\.?m\b\.?", re.I)
# What may be one number somewhere in the world. Any other comma parts two values.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+")
_WITH_COMMAS = re.compile(r"(?<!\d,)[\d.]++(?>(?:,(?>\d+(?:\.\d+)?)(?![dD][\d%(]))+)(?!,\d)")
_STRAY_GROUP = re.compile(r"[\d.]+,0\d+(?:,\d+)*")
_EXPONENT = re.compile(r"[eE][-+]?\d+\b")
_SPACES = re.compile(r"\s*")
_SIGN = re.compile(r"\s*([-+]?)\s*")
_UNIT_LIKE = re.compile(r"°?[^\W\d]\w*|°")
FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def _initial(spelling: str) -> str:
    return spelling.lstrip("°")[:1].casefold()


class NumberReader:
    """Reads numbers and their units from places in one text."""

    def __init__(self, source: Text, units: UnitTable, limits: Limits) -> None:
        self.source = source
        self.text = tidy(source.text)
        self.units = units
        self.limits = limits

    def skip_spaces(self, at: int) -> int:
        spaces = _SPACES.match(self.text, at)
        return spaces.end() if spaces else at

    def error(
        self, code: str, message: str, start: int, end: int, hint: str | None = None
    ) -> RulesError:
        return RulesError(code, message, self.source.at(start, end), hint)

    def number(self, start: int) -> tuple[tree.Number, int] | None:
        """The number at `start` with any unit, and where it ends."""
        if clock := _CLOCK.match(self.text, start):
            return self._clock(clock), clock.end()
        bare = self._bare(start)
        if bare is None:
            return None
        value, precision, end = bare
        after = self.skip_spaces(end)
        if self.text.startswith("%", after) and not self._starts_operand(after + 1):
            span, end = self.source.at(start, after + 1), after + 1
            return tree.Number(span, ratio(value, 100), None, True, ratio(precision, 100)), end
        unit = None
        if found := self.units.scan(self.text, after):
            unit, end = found
            last = unit
            while not unit.is_reading and (more := self._smaller_amount(end, last)):
                amount, step, last, end = more
                value, precision = value + last.convert(amount, unit), last.convert(step, unit)
        return tree.Number(self.source.at(start, end), exact(value), unit, False, precision), end

    def _clock(self, found: re.Match[str]) -> tree.Number:
        hours, *rest = filter(None, found.groups())
        if any(len(part) != 2 or int(part) > 59 for part in rest):
            message = f"`{found[0]}` is not a time: minutes and seconds run from 00 to 59."
            raise self.error("bad-number", message, *found.span(), "Write it as in `6:05`.")
        if half := _HALF_DAY.match(self.text, found.end()):
            hour = self.digits(hours, found.start()) % 12 + 12 * (half[1].lower() == "p")
            message, hint = (
                "A time is on the 24-hour clock.",
                offer("Write `{}`.", f"{hour}:{':'.join(rest)}"),
            )
            raise self.error("bad-number", message, found.start(), half.end(), hint)
        value = self.digits(hours, found.start())
        value += sum(Fraction(int(part), 60**n) for n, part in enumerate(rest, 1))
        span = self.source.at(*found.span())
        return tree.Number(span, exact(value), HOUR, precision=Fraction(1, 60 ** len(rest)))

    def signed(self, start: int) -> tuple[tree.Number, int] | None:
        sign = _SIGN.match(self.text, start)
        found = sign and self.number(sign.end())
        if not (sign and found):
            return None
        number, end = found
        number.span = self.source.at(sign.start(1), end)
        if sign[1] == "-":
            number.value = -number.value
        return number, end

    def whole_text(self) -> tree.Number | None:
        """The number that the whole text is, or None where it is something else."""
        found = self.signed(0)
        if found is None:
            return None
        number, end = found
        end = self.skip_spaces(end)
        if self.text[end:] in ("", "." if number.unit else ""):
            return number
        if number.unit is None:
            if self.text.startswith("/", end) and (per := self.units.parse(self.text[end:])):
                number.unit = per
                return number
            if _UNIT_LIKE.fullmatch(self.text, end):
                raise self.unknown_unit(end)
        return None

    def unknown_unit(self, start: int) -> RulesError:
        found = _UNIT_LIKE.match(self.text, start)
        word = found[0] if found else ""
        # With another first letter it is another word: `rounds` are no misspelt `pounds`.
        alike = (unit for unit in self.units.spellings() if _initial(unit) == _initial(word))
        close = nearest(word, alike) if len(word) > 1 else None
        hint = {
            "in": offer("Write `{}`.", "inch"),
            "d": offer("Write `{}`, or dice as in `3d6`.", "days"),
            "x": offer("To multiply, write `{}`.", "*"),
            **dict.fromkeys(("am", "pm"), "A time is on the 24-hour clock, as in `18:30`."),
            **dict.fromkeys(("°", "deg", "degree", "degrees"), "Say which: `°C` or `°F`."),
        }.get(word.lower()) or (
            did_you_mean(close)
            if close
            else "Add it under `units`, or put `*` before it to multiply."
        )
        message = f"`{word}` is not a unit." if word else "A unit is missing here."
        return self.error("unknown-unit", message, start, start + len(word), hint)

    def digits(self, text: str, start: int) -> Exact:
        if len(text) > self.limits.digits:
            raise self.limits._passed("digits", self.source.at(start, start + len(text)))
        whole, _, part = text.partition(".")
        return ratio(int(whole + part), 10 ** len(part)) if part else int(whole)

    def _bare(self, start: int) -> tuple[Exact, Exact, int] | None:
        found = _NUMBER.match(self.text, start)
        if found is None:
            return None
        end = found.end()
        self._refuse_other_notations(start, end)
        whole = self.digits(found["whole"] or found["mixed"] or "0", start)
        if found["vulgar"]:
            top, bottom = unicodedata.normalize("NFKC", found["vulgar"]).split("\u2044")
            return whole + Fraction(int(top), int(bottom)), Fraction(1, int(bottom)), end
        value = self.digits(found["top"], start)
        if found["bottom"] is None:
            return value, ratio(1, 10 ** len(found["top"].partition(".")[2])), end
        divisor = self.digits(found["bottom"], start)
        if divisor == 0:
            raise self.error("division-by-zero", "This divides by zero.", start, end)
        return whole + ratio(value, divisor), ratio(1, divisor), end

    def _refuse_other_notations(self, start: int, end: int) -> None:
        if self.text.startswith(",", end):
            self._refuse_comma(start)
        if exponent := _EXPONENT.match(self.text, end):
            message = f"`{self.text[start : exponent.end()]}` is not a way to write a number here."
            hint = f"Write all its digits, or `{self.text[start:end]} * 10 ^ {exponent[0][1:]}`."
            raise self.error("bad-number", message, start, exponent.end(), hint)

    def _refuse_comma(self, start: int) -> None:
        run, stray = _WITH_COMMAS.match(self.text, start), _STRAY_GROUP.match(self.text, start)
        if run and _THOUSANDS.fullmatch(run[0]):
            found, meant = run, run[0].replace(",", "")
        elif run and _DECIMAL_COMMA.fullmatch(run[0]):
            found, meant = run, run[0].replace(".", "").replace(",", ".")
        elif stray:
            found, meant = stray, stray[0].replace(",", "")
        else:
            return
        message = f"A number cannot hold a comma, as `{found[0]}` does."
        hint = offer("Write `{}`.", meant)
        if not stray and any(bracket in self.text[:start] for bracket in "(["):
            apart = found[0].replace(",", ", ")
            hint = offer(
                "For one number, write `{}`. For separate values, write `{}`.", meant, apart
            )
        raise self.error("comma-in-number", message, start, found.end(), hint)

    def _smaller_amount(self, at: int, last: Unit) -> tuple[Exact, Exact, Unit, int] | None:
        """The `30 min` that follows `1 h`."""
        bare = self._bare(self.skip_spaces(at))
        found = bare and self.units.scan(self.text, self.skip_spaces(bare[2]))
        if not (bare and found):
            return None
        unit, end = found
        if last.dimension == TIME and self.text[bare[2] : end].strip().lower() == "m":
            unit = MINUTE
        return (
            (bare[0], bare[1], unit, end) if unit.matches(last) and unit.size < last.size else None
        )

    def _starts_operand(self, at: int) -> bool:
        """Whether a `%` before this place is a programmer's remainder and no percentage."""
        at = self.skip_spaces(at)
        return self.text[at : at + 1].isdigit() or self.text.startswith("(", at)
