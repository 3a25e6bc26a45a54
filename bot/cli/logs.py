"""The log: on standard error, and never with the token in it."""

import logging


def without(token: str, text: str) -> str:
    return text.replace(token, "[token]") if token else text


class Discreet(logging.Formatter):
    """It works on the finished text, so tracebacks and libraries' messages are covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return without(self._token, super().format(record))


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
