"""The errors that people are meant to read. The server gives each its own HTTP status."""


class UserError(Exception):
    """Bad input. The message says what is wrong and how to mend it, and is shown as it stands."""


class MalformedRequestError(UserError):
    """The body of a request is not JSON."""


class UnauthorizedError(UserError):
    """The caller has not shown who they are."""


class ForbiddenError(UserError):
    """The caller is known, and may not do this."""


class NotFoundError(UserError):
    """What was asked for does not exist on this table."""


class ConflictError(UserError):
    """The request does not fit how things stand now, usually because the game has moved on."""


class RateLimitError(UserError):
    """The caller has had their share."""


class SaveError(UserError):
    """The disk refused, so the change did not happen."""


class CorruptDataError(UserError):
    """Something that was saved can no longer be read."""
