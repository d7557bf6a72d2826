"""The replies that phones expect from their makers' servers, so that they stay on a Wi-Fi with no internet.

They arrive here only where every name leads to the table, as on the Pi's own hotspot.
"""

from flask import Blueprint, Response, request

routes = Blueprint("captive_portal", __name__)

APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
FIREFOX = '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
BY_PATH = {
    "/generate_204": "",
    "/gen_204": "",
    "/hotspot-detect.html": APPLE,
    "/library/test/success.html": APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",
    "/canonical.html": FIREFOX,
    "/check_network_status.txt": "NetworkManager is online\n",
}
BY_HOST = {"captive.apple.com": APPLE, "connectivity-check.ubuntu.com": ""}


@routes.before_app_request
def answer_connectivity_check() -> Response | None:
    text = BY_PATH.get(request.path, BY_HOST.get(request.headers.get("Host", "").rstrip(".")))
    if text is None or request.method not in ("GET", "HEAD"):
        return None
    return Response(text, 200 if text else 204, mimetype="text/html" if text[:1] == "<" else "text/plain")
