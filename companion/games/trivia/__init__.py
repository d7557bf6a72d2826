"""The Star Trek Trivia Game. The rules and rulings are in docs/guides/trivia.md."""

from companion.games.trivia.game import TriviaGame

GAME = TriviaGame()
