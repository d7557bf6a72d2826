"""How much a question file may hold. docs/guides/decks.md states the same figures."""

MAX_FILE_BYTES = 32 * 1024 * 1024  # as for any upload to the table
MAX_UNPACKED_BYTES = 80_000_000
MAX_QUESTIONS = 100_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 80
MAX_QUESTION_LENGTH = 2_000
MAX_ANSWER_LENGTH = 500
MAX_ANSWERS = 40
MAX_WRONG = 25
MAX_ATTACHMENTS = 2_000
MAX_CATEGORY_LENGTH = 80
