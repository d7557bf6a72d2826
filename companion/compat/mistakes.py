"""`companion.mistakes`, the released name of `companion.errors`."""

from companion.errors import UserError

Mistake = UserError
