"""Finding our own error inside Dagster's."""

from tiltmeter_dagster.core.errors import TiltmeterError


def actionable_cause(error: BaseException) -> BaseException:
    cause: BaseException | None = error
    while cause and not isinstance(cause, TiltmeterError | OSError):
        cause = cause.__cause__
    return cause or error
