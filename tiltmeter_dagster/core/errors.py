"""Failures that a user can act on. Each message says what happened and what to do next."""


class TiltmeterError(Exception):
    """Shown as a message, without a traceback."""

    exit_code = 1


class UsageError(TiltmeterError):
    """The command was given arguments that cannot work."""

    exit_code = 2


class GateNotPassed(TiltmeterError):
    """The window may not be published."""

    exit_code = 3


class InputsChanged(TiltmeterError):
    """What a window was scored on has changed since, so it must be scored again."""


class NotMeasurable(TiltmeterError):
    """The window holds too little to score any outlet."""
