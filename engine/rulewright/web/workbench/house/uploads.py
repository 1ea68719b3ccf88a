"""A button that reads a file from the GM's computer."""

from collections.abc import Awaitable, Callable

from nicegui import events, ui

from rulewright import LimitError, Limits
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.widgets import button


def upload_button(
    words: str, errors: ErrorBox, take: Callable[[str, bytes], Awaitable[object]]
) -> None:
    """`take` is given the file's name and contents."""

    async def arrived(event: events.UploadEventArguments) -> None:
        data = await event.file.read()
        upload.reset()
        with errors.catching():
            await take(event.file.name, data)

    def too_large() -> None:
        errors.show(LimitError("limit-file-bytes", f"That file has more than {most:,} bytes."))

    most = Limits().file_bytes
    upload = ui.upload(
        max_file_size=most, on_upload=arrived, on_rejected=too_large, auto_upload=True
    )
    upload.classes("hidden")
    # A browser opens its file chooser only within the click itself.
    pick = f"() => getHtmlElement({upload.id}).querySelector('input').click()"
    button(words, icon="upload").on("click", js_handler=pick)
