"""Question decks: the model, typed-answer matching, file readers and the library of decks."""
