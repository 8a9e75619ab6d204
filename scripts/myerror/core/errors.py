"""The one error type that is expected."""


class InputError(ValueError):
    """Bad input. The message is one line that says what is wrong and, if it can, what to do."""
