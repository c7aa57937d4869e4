"""The library's messages, in the words of the command line.

A message of the library keeps each option that it names as an `Option`, such as
`Option("header", True)`. Here that becomes the flag that the user would type, `--header yes`.
Plain text, which may quote the user's data, is never changed.
"""

from argparse import Namespace
from collections.abc import Mapping
from functools import partial
from shlex import quote

from linalg.core.messages import Message, Option

RENAMED = {
    "n_components": "k",
    "random_state": "seed",
    "first": "steps",
    "pcs": "axes",
    "n_samples": "samples",
}
# The words that the command line takes for an option, and the value in Python of each word.
HEADERS = {"yes": True, "no": False}
DECIMALS = {"point": ".", "comma": ","}
CHOICES: dict[str, Mapping[str, object]] = {"header": HEADERS, "decimal": DECIMALS}


def worded(message: str, args: Namespace) -> str:
    """The message, with the flags of the command that `args` belongs to.

    >>> message = Message("'max_iter' is a column: raise ", Option("max_iter"))
    >>> worded(message, Namespace(max_iter=None))
    "'max_iter' is a column: raise --max-iter"
    """
    return Message(message).worded(partial(spelled, args=args))


def spelled(option: Option, args: Namespace) -> str | None:
    """The option as it is typed, or None if the command has no such option."""
    name, value = RENAMED.get(option.name, option.name), option.value
    if name not in args:
        return None
    if name in CHOICES:
        value = next((word for word, meaning in CHOICES[name].items() if meaning == value), value)
    return flag(name) if value is ... or value is True else f"{flag(name)} {quote(str(value))}"


def flag(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


def names_option(message: Message, *names: str) -> bool:
    """Whether the message names one of these options, however deep in its parts."""
    return any(
        names_option(part, *names)
        if isinstance(part, Message)
        else isinstance(part, Option) and part.name in names
        for part in message.parts
    )
