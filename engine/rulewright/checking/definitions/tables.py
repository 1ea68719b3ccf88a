"""Tables: their columns and rows, how they are looked up, and their cells."""

from bisect import bisect_right
from dataclasses import replace
from itertools import islice
from typing import Any

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import listing, suggest
from rulewright.checking import work
from rulewright.checking.context import Context, require_typed
from rulewright.checking.definitions.bands import Axis, Band, runs
from rulewright.checking.definitions.declarations import (
    rounding,
    table_type,
    text_or_formula,
    yes_or_no,
)
from rulewright.checking.definitions.items import define_state_columns
from rulewright.checking.definitions.rolled_tables import (
    allow_inner_rolls,
    check_rows_keys,
    die,
    digits,
    is_one_die,
    weighted_rows,
)
from rulewright.checking.formulas.coercion import number_of
from rulewright.checking.formulas.dice import digit_dice, warn_of_digit_dice
from rulewright.checking.formulas.names import member, refuse_reserved
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.ordering import needed_first
from rulewright.given.values import Givens, completed
from rulewright.loading.shapes import SHAPES
from rulewright.loading.yaml.nodes import (
    Broken,
    Items,
    Mapping,
    Node,
    Scalar,
    long_form,
    mapping,
    scalar,
)
from rulewright.model.definitions import Bands, Column, Rule, Table, Target, Words
from rulewright.model.display import shown
from rulewright.model.expressions import Const, Roll, Variable, walk
from rulewright.model.types import FLAG, TEXT, UNKNOWN, Number, Row, described, members
from rulewright.syntax import tree

NOT_COLUMNS = tuple(SHAPES["row"].fields)
Rows = list[tuple[Scalar, Target]]


class TableBuilder:
    """Works in three passes, since types name tables and cells read rules."""

    def __init__(self, context: Context, table: Table, body: Mapping) -> None:
        self.context = context
        self.table = table
        self.body = body
        self.scope = Scope(context, table.name)
        self.written: dict[Row, Node] = {}
        self.whole_roll: tree.Formula | None = None
        self.defaults: dict[str, Node] = {}
        self.is_listed = "weights" in body or isinstance(body.get("rows"), Items)
        table.is_named = not ("key" in body or "roll" in body or self.is_listed)
        mappings = ("weights" if self.is_listed else "rows", "columns")
        table.damaged = any(part.damaged for part in (body, *map(body.within, mappings)))
        if table.is_named:
            for name, node in body.within("rows"):
                row = self._row(name.text.strip(), name, node)
                table.named[name.key] = context.symbols.names[name] = row
            context.model.words.update(table.named)

    def _row(self, name: str, label: Scalar, node: Node) -> Row:
        row = Row(name, label.span, len(self.table.rows))
        self.table.rows.append(row)
        self.written[row] = node
        return row

    def declare(self) -> None:
        table, was_damaged = self.table, self.table.damaged
        table.damaged = True
        with self.context.findings.collecting():
            check_rows_keys(table, self.body)
            self._declare_columns()
            self._declare_keys()
            table.damaged = was_damaged

    def _declare_columns(self) -> None:
        body, table = self.body, self.table
        if "type" in body and "columns" in body:
            message = "A table has `columns`, or a `type` for one value a row, but not both."
            raise RulesError("conflicting-keys", message, body.place("type"))
        if "type" in body and table.is_named:
            message = "A table with a `type` needs a `key` to look it up by, or a `roll`."
            raise body.lacks(message, table.span, "For named rows, give it `columns` instead.")
        if not table.is_named and "type" not in body and "columns" not in body:
            raise body.lacks("This table needs a `type` for its values, or `columns`.", table.span)
        table.single = "type" in body
        if table.single:
            self._column("value", Scalar(table.name, table.span), long_form(body["type"], "type"))
        for name, node in body.within("columns"):
            if name.key in NOT_COLUMNS:
                message = f"Every row can have `{name.text}`, so no column can be called that."
                raise RulesError("reserved-name", message, name.span, "Choose another name.")
            self._column(name.key, name, long_form(node, "type"))
            self.context.symbols.names[name] = table.columns[name.key]

    def _column(self, key: str, name: Scalar, fields: Mapping) -> None:
        columns = self.table.columns
        column = columns[key] = Column(name.text, "column", name.span, fields)
        column.number = len(columns) - 1
        column.type = table_type(self.context, fields["type"])
        column.declared_in = fields["type"].span.source
        column.is_state = yes_or_no(self.context, fields, "state")
        self.table.has_state |= column.is_state and self.table.is_named

    def _declare_keys(self) -> None:
        body, table, context = self.body, self.table, self.context
        table.rounding = rounding(body)
        if "roll" in body and "key" in body:
            message = "A table is looked up by a `key` or by a `roll`, but not both."
            raise RulesError("conflicting-keys", message, body.place("roll"))
        if self.is_listed:
            self._declare_listed()
        elif "roll" in body:
            table.roll = Rule(f"roll on {table.name}", "roll", body["roll"].span)
            context.rules.append(table.roll)
            context.infer(table.roll, self._roll)
        elif "key" in body:
            for name, node in long_form(body["key"], "key"):
                refuse_reserved(name.text, name.span, local=True)
                key = Variable(name.text, kind := table_type(context, node), node.span)
                require_typed(key)
                if not (isinstance(kind, Number) or kind == FLAG or members(kind) is not None):
                    message = f"A table cannot be looked up by {described(kind)}."
                    hint = "A key is a number, a flag, a choice or a table."
                    raise RulesError("wrong-type", message, node.span, hint)
                table.keys.append(key)
                if name.span != node.span:
                    context.symbols.names[name] = key
            if not table.keys:
                raise RulesError("empty-value", "`key` names no key.", body.place("key"))
        has_number = table.roll or any(isinstance(key.type, Number) for key in table.keys)
        if table.rounding and not has_number:
            message = "`round` rounds a table's key, and this table has no number as a key."
            raise RulesError("conflicting-keys", message, body.place("round"))

    def _declare_listed(self) -> None:
        """A die with a face for each row, or with as many as its weight."""
        table, bands, last = self.table, Bands([(1, 0)], [None]), 0
        span = self.body.place("weights" if "weights" in self.body else "rows")
        for node, weight in weighted_rows(self.scope, self.body):
            first, last = last + 1, last + weight
            label = Scalar(f"{first}-{last}" if weight > 1 else str(last), node.span)
            bands.targets.append(self._row(label.text, label, node))
            bands.starts.append((last + 1, 0))
        bands.targets.append(None)
        table.roll = self.context.part(f"roll on {table.name}", "roll", die(self.scope, last, span))
        table.lookup = bands

    def _roll(self) -> None:
        rule, node = self.table.roll, self.body["roll"]
        assert rule is not None
        self.whole_roll = self.context.parse(node) if isinstance(node, Scalar) else None
        body = replace(self.scope, whole_roll=self.whole_roll).place(node)
        rule.type, rule.body = number_of(body, "a table's `roll`"), body

    def fill(self) -> None:
        table, context = self.table, self.context
        if table.roll:
            table.keys = [Variable("roll", table.roll.type, table.roll.span)]
        if any(key.type is UNKNOWN for key in table.keys) or (table.damaged and not table.columns):
            return
        if table.keys and not self.is_listed:
            with context.findings.collecting():
                table.lookup = self._lookup(self.body.get("rows") or Broken(table.span), 0, "")
        for name, node in self.body.within("columns"):
            column, default = table.columns.get(name.key), long_form(node, "type").get("default")
            if column and default:
                self.defaults[name.key] = default
                column.default = self._cell(default, column, "by default", None), default.span
        likes: dict[Row, Row | None] = {}
        for row in table.rows:
            with context.findings.collecting():
                likes[row] = self._like(row)
        reached: set[Row | None] = {None}
        for row in needed_first(likes, lambda row: [likes.get(row)], self._refuse_loop):
            if likes.get(row, row) in reached:
                reached.add(row)
                with context.findings.collecting():
                    self._fill_row(row, likes[row])
        define_state_columns(self.scope, table, self.body)
        if table.roll and table.lookup:
            allow_inner_rolls(context, table)

    # Looking up.

    def _lookup(self, node: Node, depth: int, above: str) -> Target:
        key, findings = self.table.keys[depth], self.context.findings
        rows = mapping(node, f"rows for each `{key.name}`")
        if not rows.entries:
            raise RulesError("empty-value", "This table has no rows.", rows.span)
        targets: Rows = []
        for label, inner in rows:
            name = f"{above}{label.text.strip()}"
            self.context.work.spend_on_name(name, label.span)
            last = depth + 1 == len(self.table.keys)
            with findings.collecting():
                below = self._row(name, label, inner) if last else None
                targets.append((label, below or self._lookup(inner, depth + 1, f"{name}, ")))
        complete = len(targets) == len(rows.entries) and not rows.damaged
        known = members(key.type) or {}
        is_rest = [label.key == "otherwise" and label.key not in known for label, _ in targets]
        otherwise = targets.pop(is_rest.index(True))[1] if any(is_rest) else None
        if not isinstance(key.type, Number):
            return self._words(key, rows, targets, otherwise, complete)
        return self._bands(key, targets, otherwise, complete)

    def _bands(self, key: Variable, rows: Rows, otherwise: Target | None, complete: bool) -> Bands:
        table, kind = self.table, key.type
        assert isinstance(kind, Number)
        roll = table.roll.body if table.roll else None
        results = None if table.rounding else self.context.totals.possible(roll)
        dice = (expr.sides for expr in walk([roll]) if isinstance(expr, Roll))
        sides = {number.value for number in dice if isinstance(number, Const)}
        axis = Axis(self.context, kind, key.span.source, bool(kind.whole or table.rounding))
        axis.percentile = 100 in sides or max(results or [0]) == 100
        axis.results = results or ()
        bands, read = list[Band](), 0
        for label, target in rows:
            with self.context.findings.collecting():
                bands += (replace(band, target=target) for band in axis.bands(label))
                read += 1
        if read < len(rows) or not complete:
            raise AlreadyReportedError
        bands = bands if otherwise else axis.with_zeros_placed(bands)
        if table.roll and isinstance(written := self.whole_roll, tree.Dice) and digit_dice(written):
            if otherwise or not is_one_die(written) or axis.covers(bands, 1):
                warn_of_digit_dice(self.context, written)
            else:
                table.digit_dice = digit_dice(written)
                roll = table.roll.body = digits(self.scope, table.digit_dice, written.span)
                results = None if table.rounding else self.context.totals.possible(roll)
        errors = self.context.findings.count
        # With no allowance left, nobody knows whether the dice can fall into a gap.
        undecided = roll is not None and not self.context.analysis.take(0)
        found = axis.arrange(bands, otherwise, gaps=results is None and not undecided)
        if results and errors == self.context.findings.count:
            places = ((value, bisect_right(found.starts, (value, 0))) for value in sorted(results))
            if missing := [value for value, place in places if found.targets[place] is None]:
                message = f"This can roll {runs(missing, kind)}, and no row covers that."
                hint = "Widen a row, or add one."
                if 66 in sides and not table.digit_dice:
                    hint += " Here a book's `d66` is written `10 * d6 + d6`."
                raise RulesError("gap", message, key.span, hint)
        return found

    def _words(
        self, key: Variable, node: Mapping, rows: Rows, otherwise: Target | None, complete: bool
    ) -> Words:
        found = Words({}, otherwise)
        for label, target in rows:
            with self.context.findings.collecting():
                member(self.context, label, key.type)
                value = Givens(self.context.model).read(label, key.type, key.name)
                if value in found.targets:
                    message = f"Two rows cover {shown(value, key.type)}."
                    raise RulesError("overlap", message, label.span)
                found.targets[value] = target
        if complete and otherwise is None and len(found.targets) == len(rows):
            values = [True, False] if key.type == FLAG else (members(key.type) or {}).values()
            self.context.work.spend(work.CELL * len(values), node.span, "Add the missing rows.")
            if missing := [shown(word, key.type) for word in values if word not in found.targets]:
                message = f"The table `{self.table.name}` has no row for {listing(missing)}."
                span = next(iter(node)).name.span
                raise RulesError("gap", message, span, "Add a row for each, or `otherwise`.")
        return found

    # Cells.

    def _like(self, row: Row) -> Row | None:
        node = self.written[row]
        if self.table.single or not isinstance(node, Mapping) or "like" not in node:
            return None
        like = scalar(node["like"], "a row's name")
        if found := self.table.named.get(like.key):
            self.context.symbols.names[like] = found
            return found
        message = f"The table `{self.table.name}` has no named row called `{like.text}`."
        options = (other.name for other in self.table.named.values())
        raise RulesError("unknown-name", message, like.span, suggest(like.text, options))

    def _refuse_loop(self, loop: list[Row]) -> None:
        top = min(loop, key=lambda row: row.number)
        self.context.findings.error("loop", f"The row `{top.name}` is like itself.", top.span)

    def _fill_row(self, row: Row, like: Row | None) -> None:
        table, node, symbols = self.table, self.written[row], self.context.symbols
        if table.single:
            symbols.cells[row] = dict.fromkeys(table.columns, node)
            (only,) = table.columns.values()
            row.cells, row.places = (self._cell(node, only, row.name, None),), (node.span,)
            return
        self.context.work.spend(work.CELL * len(table.columns), row.span, work.WIDE_TABLE)
        example = ", ".join(f"{column.name}: …" for column in islice(table.columns.values(), 3))
        fields = mapping(node, f"a row, such as `{{{example}}}`")
        cells, places, misspelt = {}, {}, False
        nodes = symbols.cells[row] = dict(symbols.cells.get(like, {}) if like else self.defaults)
        for name, value in fields:
            if column := table.columns.get(name.key):
                inherited = like.cells[column.number] if like and like.cells else None
                usual = inherited if like else column.default and column.default[0]
                cells[name.key] = self._cell(value, column, row.name, usual, nodes.get(name.key))
                nodes[name.key], symbols.names[name] = value, column
                places[column.number] = value.span
            elif name.key == "name" or name.key not in NOT_COLUMNS:
                misspelt = True
                self._unknown_column(name)
        row.notes = fields
        if not (misspelt or fields.damaged or table.damaged):
            row.cells, inherited_places = completed(table, cells, like, row.span, is_own=True)
            row.places = tuple(places.get(n, span) for n, span in enumerate(inherited_places))

    def _unknown_column(self, name: Scalar) -> None:
        if self.table.damaged:
            return
        hint = suggest(name.text, (column.name for column in self.table.columns.values()))
        if name.key == "name":
            hint = "A row's name is the key that it stands under."
        message = f"The table `{self.table.name}` has no column called `{name.text}`."
        self.context.findings.error("unknown-column", message, name.span, hint)

    def _cell(
        self, node: Node, column: Column, row: str, usual: Any, inherited: Node | None = None
    ) -> Any:
        """The cell's value where that is constant, else the rule that gives it."""
        context = self.context
        scope = replace(self.scope, inherited=inherited) if inherited else self.scope
        if isinstance(usual, Rule):
            usual = context.read(usual, node.span)
        elif usual is not None:
            usual = Const(column.type, node.span, usual)
        if column.type == TEXT and isinstance(node, Scalar):
            expr = scope.text_cell(node, usual)
        else:
            expr = text_or_formula(scope, node, column.type, column.declared_in, usual)
        if expr.type is UNKNOWN:
            return None
        if isinstance(expr, Const):
            return expr.value
        name = f"{self.table.name}.{row}" + ("" if self.table.single else f".{column.name}")
        column.computed.append(context.part(name, "cell", expr))
        return column.computed[-1]
