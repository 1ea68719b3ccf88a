"""Findings in the forms that CI systems read: GitHub's annotations and JUnit."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

from rulewright import Diagnostic, ExampleReport
from rulewright.api.text import printable
from rulewright.cli.output import inert


def with_hint(diagnostic: Diagnostic) -> str:
    return " ".join(filter(None, (diagnostic.message, diagnostic.hint)))


def annotation(diagnostic: Diagnostic) -> str:
    def escaped(text: str) -> str:
        return inert(text).replace("%", "%25")

    data: Mapping[str, Any] = diagnostic.to_json()
    names = {"file": "file", "line": "line", "col": "column", "title": "code"}
    if data["end_line"] == data["line"]:
        names["endColumn"] = "end_column"
    properties = ",".join(
        f"{name}={escaped(str(data[key])).replace(':', '%3A').replace(',', '%2C')}"
        for name, key in names.items()
        if data[key] is not None
    )
    related = (f"{note['file']}:{note['line']}: {note['message']}" for note in data["related"])
    message = "%0A".join(map(escaped, (with_hint(diagnostic), *related)))
    return f"::{diagnostic.severity} {properties}::{message}"


def junit(report: ExampleReport) -> bytes:
    def element(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
        return ElementTree.SubElement(
            parent, tag, {k: printable(str(v)) for k, v in attributes.items()}
        )

    root = ElementTree.Element(
        "testsuites", tests=str(len(report.results)), failures=str(report.failed)
    )
    for file, group in groupby(report.results, lambda result: result.file):
        results = list(group)
        failures = sum(not result.passed for result in results)
        suite = element(
            root, "testsuite", name=file, tests=len(results), failures=failures, errors=0
        )
        for result in results:
            case = element(
                suite, "testcase", name=result.name, classname=file, file=file, line=result.line
            )
            if not result.passed:
                first = result.diagnostics[0]
                failure = element(case, "failure", message=first.message, type=first.code)
                log = "\n".join(printable(str(entry)) for entry in result.log[-100:])
                failure.text = "\n\n".join([*map(str, result.diagnostics), log])
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)  # type: ignore[no-any-return]
