import json

from playwright.sync_api import expect

PROMPT = {"seat": 0, "why": "", "required": True, "secret": False, "lesson": "", "deck": ""}


class MadeUpGame:
    """A table screen that is fed views by the test. `panels` is a folder with panels.js and panels.css.

    With `game`, the views start from that real game's, and its own panels draw them.
    Answers are recorded and refused, which leaves their prompts open, until `accepts` is set.
    """

    def __init__(self, served, screens, panels=None, game=None):
        players = [{"name": "Red", "phone": False}, {"name": "Green"}]
        if game:
            served.new_game(game, [*players, {"name": "Blue"}])
        else:
            served.new_game(players=players)
        self.view = served.view(served.screen) | {"game": game or "made-up"}
        self.served = served
        self.answers = []
        self.accepts = False
        self.page = screens.table(served, (1280, 800))
        self.page.route("**/api/events*", self._stream)
        self.page.route("**/api/actions", self._act)
        self.page.route("**/api/peek*", lambda route: route.fulfill(json={"mine": {"ore": 77}, "log": []}))
        if panels:
            self.page.route(
                "**/games/made-up/*",
                lambda route: route.fulfill(path=panels / route.request.url.rpartition("/")[2]),
            )
        self.page.reload()

    def ask(self, *prompts):
        """Returns once the page has drawn the new view."""
        version = self.view["version"] + 1
        self.view |= {"prompts": prompts, "version": version, "notice": f"Version {version}."}
        expect(self.page.get_by_text(self.view["notice"])).to_be_visible()

    def _stream(self, route):
        route.fulfill(content_type="text/event-stream", body=f"data: {json.dumps(self.view)}\n\n")

    def _act(self, route):
        self.answers.append(route.request.post_data_json["answer"])
        if not self.accepts:
            return route.fulfill(status=409, json={"detail": "Too late."})
        self.view |= {"prompts": [], "version": self.view["version"] + 1}
        route.fulfill(json={"version": self.view["version"]})
