"""Messages that know which options they name, so that each interface can spell them its own way.

>>> message = Message("it did not settle", Advice(": raise ", Option("max_iter")))
>>> print(message)
it did not settle: raise max_iter
>>> message.worded(lambda option: "--max-iter")
'it did not settle: raise --max-iter'
>>> message.worded(lambda option: None)
'it did not settle'
"""

from collections.abc import Callable
from typing import NamedTuple, Self


class Option(NamedTuple):
    """An option by its name in Python, and perhaps a value for it."""

    name: str
    value: object = ...

    def __str__(self) -> str:
        return self.name if self.value is ... else f"{self.name}={self.value!r}"


# How an interface writes an option. It gives None for an option that it does not have.
Spelling = Callable[[Option], str | None]


class Message(str):
    """Text in the words of Python, which remembers the parts that it was joined from."""

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def worded(self, spell: Spelling) -> str:
        """The same message in the words of another interface. Plain text is never changed."""
        words = []
        for part in self.parts:
            if isinstance(part, Option):
                words.append(spell(part) or str(part))
            else:
                words.append(part.worded(spell) if isinstance(part, Message) else part)
        return "".join(words)


class Advice(Message):
    """A part of a message that is left out where one of its options cannot be given."""

    def worded(self, spell: Spelling) -> str:
        options = [part for part in self.parts if isinstance(part, Option)]
        return super().worded(spell) if all(map(spell, options)) else ""


def subject(name: str) -> str | Option:
    """What a check's message is about. A Python name is an option, and a phrase stays as it is.

    >>> subject("tol"), subject("entry [0, 1]")
    (Option(name='tol', value=Ellipsis), 'entry [0, 1]')
    """
    return Option(name) if name.isidentifier() else name
