"""Something to do during another's question, and a limit on how long it takes: guesses and the timer."""
