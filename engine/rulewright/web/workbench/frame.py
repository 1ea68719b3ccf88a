"""The frame of every view: the navigation, and the switches for units and for light."""

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import events, ui

from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.widgets import div, icon_button, include, text, toggle

_VIEWS = {
    "/": ("Home", "home"),
    "/play": ("Play", "casino"),
    "/rules": ("House rules", "edit_note"),
    "/odds": ("Odds", "show_chart"),
    "/handbook": ("Handbook", "menu_book"),
}
_UNITS = {"written": "As written", "metric": "Metric", "us": "US"}
_AWAY = (
    "Waiting for Rulewright to answer. Is it still running? Until it does, a press does nothing. "
    "What you type is kept."
)
_FOLLOW_THE_SYSTEM = """{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  (dark.onchange = () => emitEvent("system-dark", dark.matches))();
}"""
# Vue compiles its templates in the page, which takes both kinds of `unsafe`.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


@contextmanager
def frame(context: PageContext, path: str) -> Iterator[None]:
    ui.page_title(f"{_VIEWS[path][0]} · Rulewright")
    ui.add_head_html(f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">')
    include(__package__, "style.css", "focus.js", "drafts.js", "presses.js")
    include(__package__, "assisting.css", "assisting.js", "editor_help.js")
    with ui.element("header").classes("rw-header"):
        with ui.link(target="/").classes("rw-brand"):
            ui.element("img").props('src="/favicon.ico" alt=""')
            text("span", "Rulewright")
        with ui.element("nav").props('aria-label="Views"'):
            for target, (name, icon) in _VIEWS.items():
                with ui.link(target=target) as link:
                    ui.icon(icon)
                    text("span", name)
                if target == path:
                    link.props("aria-current=page")
        with div("rw-settings"):
            _units_switch(context)
            _light_switch(context)
    with div("rw-note rw-warning rw-connection").props("role=alert"):
        text("p", _AWAY)
    ui.context.client.storage["status"] = div("rw-status").props("aria-live=polite")
    with div("rw-view"):
        yield


def _units_switch(context: PageContext) -> None:
    async def choose(event: events.ValueChangeEventArguments[str]) -> None:
        context.remember("units", event.value)
        await context.changed.call()

    toggle("Units", _UNITS, context.units or "written").on_value_change(choose)


def _light_switch(context: PageContext) -> None:
    mode = ui.dark_mode({"dark": True, "light": False}.get(context.recall("theme") or ""))

    async def flip() -> None:
        mode.value = context.dark = not context.dark
        context.remember("theme", "dark" if context.dark else "light")
        await context.changed.call()

    async def follow_the_system(event: events.GenericEventArguments) -> None:
        if mode.value is None and context.dark != (event.args is True):
            context.dark = event.args is True
            await context.changed.call()

    icon_button("contrast", "Switch between light and dark", flip)
    ui.on("system-dark", follow_the_system)
    ui.run_javascript(_FOLLOW_THE_SYSTEM)
