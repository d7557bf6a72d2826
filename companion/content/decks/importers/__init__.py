"""One reader for each kind of question file. `companion.content.decks.read` chooses among them."""
