"""A visitor without a browser: it speaks Streamlit's websocket protocol, and draws nothing."""

import base64
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from perceptron.work.action import call
from perceptron.work.actions.settings import change_setting
from perceptron.work.actions.sharing import open_link

from .servers import PATIENCE

KEY = base64.b64encode(bytes(32)).decode()


class PageError(Exception):
    """The page showed an exception, or doesn't exist."""


class Visitor:
    def __init__(self, connection: ClientConnection, patience: float) -> None:
        self.connection, self.patience = connection, patience
        self.elements: list[Element] = []  # of the latest answer
        self.kept: dict[str, ForwardMsg] = {}  # as in a browser, large messages are sent only once
        self.request = BackMsg()

    def open(self, query: str = "", page: str = "", link: str = "") -> None:
        self.request.rerun_script.query_string, self.request.rerun_script.page_name = query, page
        self._rerun()
        if self.component("answers")[0]:
            self.act(*([call(open_link), link] if link else []))

    def component(self, kind: str) -> tuple[str, dict[str, Any]]:
        """Its id and its data, which are empty on a plain Streamlit page."""
        mounted = (each.bidi_component for each in self.elements)
        found = next((each for each in mounted if each.json.startswith(f'{{"kind": "{kind}"')), None)
        return (found.id, json.loads(found.json)) if found else ("", {})

    def act(self, action: str = "", *values: object) -> None:
        """As the tab does it: the kept work goes to the server with the action."""
        (name, _), (_, kept) = self.component("mailbox"), self.component("answers")
        entries = [{"number": kept.get("clock", 0) + 1, "action": action, "values": values}] * bool(action)
        message = {"number": time.time_ns(), "key": KEY, "work": kept.get("work"), "entries": entries}
        trigger = {"event": "message", "value": json.dumps(message | {"holds": kept.get("parcels", [])})}
        self._send_state(
            id=f"$$STREAMLIT_INTERNAL_KEY_{name}__events", json_trigger_value=json.dumps([trigger])
        )

    def type_rate(self, text: str) -> None:
        if self.component("answers")[0]:
            return self.act(call(change_setting, "rate"), text)
        field = next(each.text_input for each in self.elements if each.text_input.label == "Learning rate")
        return self._send_state(id=field.id, string_value=text)

    def _send_state(self, **state: Any) -> None:
        states = self.request.rerun_script.widget_states
        states.Clear()
        states.widgets.add(**state)
        self._rerun()

    def _rerun(self) -> None:
        self.request.rerun_script.cached_message_hashes[:] = list(self.kept)
        self.connection.send(self.request.SerializeToString())
        self.elements, kept, deadline = [], {}, time.monotonic() + self.patience
        while True:
            data = self.connection.recv(max(0, deadline - time.monotonic()), decode=False)
            message = ForwardMsg.FromString(data)
            message = self.kept[message.ref_hash] if message.ref_hash else message
            if message.metadata.cacheable:
                kept[message.hash] = message
            if message.HasField("page_not_found") or message.delta.new_element.HasField("exception"):
                raise PageError(str(message))
            if message.delta.HasField("new_element"):
                self.elements.append(element := message.delta.new_element)
                if element.bidi_component.json.endswith('"answers": null}'):
                    return  # the app waits for the tab's work
            if message.HasField("navigation"):
                self.request.rerun_script.page_script_hash = message.navigation.page_script_hash
            if message.HasField("page_info_changed"):
                self.request.rerun_script.query_string = message.page_info_changed.query_string
            if (
                message.HasField("script_finished")
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                self.kept = kept
                return


@contextmanager
def visit(url: str, page: str = "", patience: float = PATIENCE) -> Iterator[Visitor]:
    """Opens the app's address, which may have a query or a link, and waits for the whole page."""
    parts = urlsplit(url)
    stream = f"ws://{parts.netloc}{parts.path}_stcore/stream"
    with connect(stream, max_size=None, proxy=None, ping_interval=None, open_timeout=patience) as connection:
        visitor = Visitor(connection, patience)
        visitor.open(parts.query, page, parts.fragment.removeprefix("lab="))
        yield visitor
