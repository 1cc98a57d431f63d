"""The one exception family. Every message is written for the user: what, where, how to mend it."""

OUT_OF_MEMORY = "The browser has run out of memory. Try fewer rows or columns."


class OlsLabError(ValueError):
    """Input that cannot be used, with a message that can be shown as it is."""


class ReadError(OlsLabError):
    """A file, paste or link that cannot be read."""


class AmbiguousReadingError(ReadError):
    """A table that can be read in more than one way.

    `option` names the reading option that settles it, and `choices` maps each value of that
    option to what it would mean for this table. `column` is the one in doubt, if it is one.
    """

    def __init__(
        self, message: str, option: str, choices: dict[str, str], column: str = ""
    ) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
        self.column = column


class FormulaError(OlsLabError):
    """A fault in a formula or expression, at `text[start:end]`."""

    def __init__(self, message: str, text: str, start: int, end: int) -> None:
        super().__init__(message)
        self.text = text
        self.start = start
        self.end = end


class ModelError(OlsLabError):
    """A model or statistic that these data cannot give."""


class UnknownNameError(OlsLabError, KeyError):
    """A name that a result does not have."""

    __str__ = ValueError.__str__  # KeyError would put the message in quotes.
