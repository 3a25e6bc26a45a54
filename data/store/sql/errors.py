"""Why a database cannot be used."""


class StoreError(Exception):
    """The database cannot be used; the message says why, in one line."""


class Foreign(StoreError):
    pass


class Damaged(StoreError):
    pass


class Unwritable(StoreError):
    """Nothing can be saved, for a cause outside the program that may pass."""
