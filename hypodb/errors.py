"""The one exception type for failures that are not bugs."""


class HypodbError(Exception):
    """An expected failure. The command line prints it as one line and exits 1."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause.rstrip('.')}. {self.remedy}"
