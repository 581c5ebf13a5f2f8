"""A browser tab without a browser. Every action goes to a server that has just started."""

import base64
import json

from perceptron.ui.session import Session
from perceptron.work.action import Notice, call
from perceptron.work.actions import data, table
from perceptron.work.parcels import Missing

KEY = base64.b64encode(bytes(range(32))).decode()


def message(tab, entries=(), **more):
    known = {"number": 1, "key": KEY, "work": tab.kept, "holds": list(tab.parcels)}
    return json.dumps(known | {"entries": list(entries)} | more)


class Tab:
    def __init__(self):
        self.kept, self.parcels, self.clock = None, {}, 0
        self.reload()

    def reload(self, entries=(), **more):
        session, asked, lost = Session(), {}, []
        while True:
            session.receive(message(self, entries, sealed=asked, lost=lost, **more))
            try:
                outcome, sealed = session.answer(session.message)
                break
            except Missing as missing:
                name = missing.args[0]
                asked.update({name: self.parcels[name]}) if name in self.parcels else lost.append(name)
        self.parcels = {name: it for name, it in (self.parcels | sealed).items() if name in outcome.parcels}
        self.kept, self.work, self.clock = outcome.written, outcome.work, outcome.work.clock
        self.effect = outcome.effects[-1][1] if outcome.effects else None
        return self

    def do(self, function, *arguments, **more):
        return self.reload(
            [{"number": self.clock + 1, "action": call(function, *arguments), "values": []}], **more
        )

    def send(self, function, *arguments, name, content, language="en-GB"):
        sent = {"name": name, "size": len(content), "language": language, "ticket": "ticket"}
        return self.do(function, *arguments, sent, files={"ticket": base64.b64encode(content).decode()})

    def upload(self, name, content, **more):
        return self.send(data.open_file, name=name, content=content, **more)

    @property
    def table_id(self):
        return table.view_id(table.table_in_view(self.bench))

    def edit(self, row, column, text):
        sheet = table.table_in_view(self.bench).table.sheet
        return self.do(table.edit_cell, self.table_id, sheet, row, column, text)

    def read(self, name, value):
        return self.do(table.choose_reading, self.table_id, name, value)

    @property
    def bench(self):
        return self.work.bench

    @property
    def settings(self):
        return self.bench.settings

    @property
    def refusal(self):
        return self.effect.text if isinstance(self.effect, Notice) and self.effect.is_refusal else ""
