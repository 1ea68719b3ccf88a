"""The first screen."""

from rulewright.web.workbench.bench import Bench
from rulewright.web.workbench.widgets import card, text


async def home_page(bench: Bench) -> None:
    text("h1", "Rulewright")
    with card("Rules"):
        for one in await bench.available():
            text("p", one.label)
