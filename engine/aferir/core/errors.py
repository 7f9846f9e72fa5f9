"""The one hierarchy of errors that a user can mend."""

from collections.abc import Sequence

from aferir.core.messages import Language, Message

_MOST_PLACES_LISTED = 200


class AferirError(Exception):
    """Something a user can mend. `code` and `params` identify it; `text` says it."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    @property
    def message(self) -> Message:
        return Message(self.code, **self.params)

    def text(self, language: Language = "en", *, hints: bool = True) -> str:
        return self.message.text(language, hints=hints)

    def __str__(self) -> str:
        return self.text()


class InputError(AferirError):
    """A file or an option is wrong. Nothing was changed."""


class InputProblems(InputError):
    """Every wrong place in one input, so that they can be mended in one go."""

    def __init__(self, source: object, problems: Sequence[Message]) -> None:
        super().__init__("core.problems", source=source, count=len(problems))
        self.problems = tuple(problems)

    def text(self, language: Language = "en", *, hints: bool = True) -> str:
        if len(self.problems) == 1:
            return f"{self.params['source']}: {self.problems[0].text(language, hints=hints)}"
        listed = list(self.problems[:_MOST_PLACES_LISTED])
        if rest := len(self.problems) - len(listed):
            listed.append(Message("core.more_problems", count=rest))
        return "\n  ".join(each.text(language, hints=hints) for each in (self.message, *listed))


class Refusal(AferirError):
    """An assessor's action breaks a rule of the protocol. Nothing was changed."""


class WriteError(AferirError):
    """The disk did not take a file. What it held before is intact, and a retry may work."""
