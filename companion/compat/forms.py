"""`companion.forms`, the released name of `companion.schemas`."""

from companion.schemas import Schema, validate

Form = Schema
fill = validate
