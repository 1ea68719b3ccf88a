"""The local names in reach at a place: parameters, rolls, and those of `let` and `for`."""

from dataclasses import replace

from rulewright.assist.probing import loop_variable, quietly
from rulewright.assist.sites import NOWHERE, Site
from rulewright.checking.definitions.declarations import declare_parameters
from rulewright.checking.formulas.scope import Scope
from rulewright.loading.yaml.nodes import Before, Items, Scalar, long_form
from rulewright.model.definitions import Action, Check
from rulewright.model.expressions import Variable
from rulewright.syntax import tree


def scope_at(site: Site) -> Scope:
    """They are read from the text as it now is, by the checker's own functions."""
    scope = Scope(site.known.context, site.owner.name if site.owner else "")
    lineage = [*site.lineage()][::-1]
    for inner in lineage:
        with quietly():
            scope = _with_lets(scope, inner) if inner.index else _with_keys(scope, inner)
    is_changed = any(outer.verb == "change" for outer in lineage)
    return replace(scope, before=Before(None)) if is_changed else scope


def _with_lets(scope: Scope, site: Site) -> Scope:
    steps = site.parent.written if site.parent and site.shape.role == "steps" else None
    for line in steps.items[: site.index] if isinstance(steps, Items) else ():
        with quietly():
            if isinstance(line, Scalar):
                step = scope.context.parse_step(line)
                if isinstance(step, tree.Let):
                    kind = scope.check(step.value).type
                    scope = scope.with_variables(Variable(step.name.text, kind, step.name.span))
    return scope


def _with_keys(scope: Scope, site: Site) -> Scope:
    """What the keys beside this one bring into reach."""
    holder, shape = site.parent, site.shape
    if holder is None or site.key is None or holder.shape.role != "record" or site.index == 0:
        return scope
    key, fields, body = site.key.key, holder.shape.fields, holder.body
    if "given" in fields and fields["given"].collects("parameter") and key != "given":
        declared = Action("", "action", NOWHERE)
        with quietly():
            if all("type" in long_form(node, "type") for _, node in body.within("given")):
                declare_parameters(scope.context, declared, body)
        scope = scope.with_variables(*declared.parameters)
    loop = body.get("for")
    if isinstance(loop, Scalar) and key != "for":
        with quietly():
            scope = scope.with_variables(loop_variable(scope, scope.context.parse_loop(loop)))
    check = holder.named_by("check") if shape.role == "open" else holder.owner
    if isinstance(check, Check) and (shape.noun == "outcome" or key == "target"):
        target = [check.target[0]] if check.target and key != "target" else []
        scope = scope.with_variables(*target, *(roll for roll, _ in check.rolls))
    return scope
