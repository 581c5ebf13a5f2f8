"""What the tests ask of a running server."""

import json
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.visitor import visit


def get(server, path, **headers):
    """The response, with its `body` as it was sent."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): v for name, v in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        return response


def components(url, page=""):
    """The page's own components, by kind."""
    with visit(url, page) as visitor:
        found = [each.bidi_component for each in visitor.elements if each.HasField("bidi_component")]
    return {json.loads(each.json)["kind"]: each for each in found}


def script_paths(url):
    """Where the page loads the player and plotly.js from."""
    loader = components(url)["player"].js_content
    web, plotly, *_ = json.loads(loader.partition("] = ")[2].partition(";\n")[0])
    return f"/{web}player/player.js", f"/{plotly}plotly.min.js"
