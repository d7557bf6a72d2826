"""The web server. Flask serves every route but two: actions and the event stream are plain ASGI."""
