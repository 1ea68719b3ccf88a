"""The facts of the command line."""

import io
import re
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout

import click

from rulewright.cli.main import app, main

_USAGE_ERROR = 2
_KINDS = {click.types.IntParamType: "an integer", click.types.StringParamType: "text"}
_VALUES = {"--dice": "Ada=1", "--set": "a=1", "--units": "us"}


def run(*arguments):
    """The exit status and the output."""
    output = io.StringIO()
    try:
        with redirect_stdout(output), redirect_stderr(io.StringIO()):
            main([str(argument) for argument in arguments])
    except SystemExit as exit_:
        return exit_.code or 0, output.getvalue()
    return 0, output.getvalue()


def facts():
    context = click.Context(app, **app.context_settings)
    yield from _command("rulewright", app, context)
    for name in sorted(app.list_commands(context)):
        command = app.get_command(context, name)
        yield from _command(name, command, click.Context(command, context))
    with tempfile.TemporaryDirectory() as empty, chdir(empty):
        verbs = [*_verbs(app.get_command(context, "play"))]
    yield from verbs


def _command(name, command, context):
    yield f"{name}: is a command"
    # Click's own help option is cached, so it would depend on which test ran first.
    parameters = [
        *command.params,
        click.Option(command.get_help_option_names(context), is_flag=True),
    ]
    arguments = [parameter for parameter in parameters if isinstance(parameter, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        if argument.required:
            yield f"{name}: requires argument {position}"
        yield from _value(f"{name} argument {position}", argument)
    for option in parameters:
        if isinstance(option, click.Option):
            if option.required:
                yield f"{name}: requires {option.opts[0]}"
            for flag in sorted([*option.opts, *option.secondary_opts]):
                yield from _value(f"{name} {flag}", option)


def _value(subject, parameter):
    info = parameter.to_info_dict()
    kind = info["type"]
    if info.get("is_flag"):
        yield f"{subject}: is a switch"
    elif "choices" in kind:
        case = "" if kind["case_sensitive"] else ", in any case"
        yield from (f"{subject}: takes {choice}{case}" for choice in kind["choices"])
    else:
        kinds = (name for cls, name in _KINDS.items() if isinstance(parameter.type, cls))
        yield f"{subject}: takes {next(kinds, 'a value')}"
    if info["multiple"] or info["nargs"] == -1:
        yield f"{subject}: can be repeated"
    if info["default"] not in (None, False, ()) or type(info["default"]) is int:
        yield f"{subject}: defaults to {info['default']!r}"
    for bound in ("min", "max"):
        if kind.get(bound) is not None:
            yield f"{subject}: requires {bound} {kind[bound]}"


def _verbs(play):
    """Found by trial. With no such save, a sound line fails too, but not as a usage error."""

    def is_understood(*words):
        return run("play", "absent.json", *words)[0] != _USAGE_ERROR

    options = [parameter for parameter in play.params if isinstance(parameter, click.Option)]
    forms = {"no words": [], "words": ["a=1"]}
    for verb in sorted({*re.findall(r"\b[a-z]+\b", run("play", "--help")[1])}):
        understood = [form for form, words in forms.items() if is_understood(verb, *words)]
        yield from (f"play {verb}: takes {form}" for form in understood)
        for option in options if understood else ():
            flag = option.opts[0]
            value = [] if option.is_flag else [_VALUES.get(flag, "1")]
            if is_understood(verb, *forms[understood[0]], flag, *value):
                yield f"play {verb}: takes {flag}"
