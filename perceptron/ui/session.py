"""What the server remembers of one tab between runs. All of it can be made again from the tab's message."""

import secrets
import threading
import time
from dataclasses import dataclass, field

import msgspec
import streamlit as st

from ..core.training import Progress
from ..work import journal
from ..work.action import Download, GoTo, Notice
from ..work.journal import Message, Outcome
from ..work.parcels import Parcel, Parcels, seal, unseal
from ..work.state import Work

READING_SECONDS = 4  # the next action leaves a refusal that is younger than this


@dataclass
class Said:
    notice: Notice
    number: int  # of its action
    typed: object = None  # what was refused
    was_in_place: bool = False  # once shown beside its control, it goes when that does
    at: float = field(default_factory=time.monotonic)


@dataclass
class Job:
    """A download. A run that interrupts another waits for its file, instead of making it again."""

    action: str
    download: Download
    content: bytes | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def build(self, progress: Progress) -> bytes:
        with self.lock:
            self.content = self.content or self.download.build(progress)
            return self.content


@dataclass
class Session:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    message: Message | None = None  # the latest
    parcels: dict[str, Parcel] = field(default_factory=dict)
    answered: tuple[Message, Outcome] | None = None
    clock: int = 0  # actions up to this one have had their effects
    said: dict[str, Said] = field(default_factory=dict)  # by action, which is where each is shown
    jobs: dict[int, Job] = field(default_factory=dict)
    destination: str = ""
    trained: str = ""  # the digest of the last large table that was trained on
    lock: threading.Lock = field(default_factory=threading.Lock)  # a run goes on for a moment beside the next

    def receive(self, text: str) -> None:
        message = msgspec.json.decode(text, type=Message)
        opened = {name: unseal(sealed, message.key) for name, sealed in message.sealed.items()}
        arrived = opened | {ticket: Parcel(content) for ticket, content in message.files.items()}
        lost = message.lost | {name for name, parcel in opened.items() if parcel is None}
        with self.lock:
            self.parcels |= {name: parcel for name, parcel in arrived.items() if parcel}
            if not self.message or message.number >= self.message.number:
                self.message = msgspec.structs.replace(message, sealed={}, files={}, lost=lost)
                self.jobs = {number: job for number, job in self.jobs.items() if number > message.delivered}

    def answer(self, message: Message) -> tuple[Outcome, dict[str, str]]:
        """The work after the message, and the parcels that the tab has yet to get, sealed."""
        if self.answered and self.answered[0] is message:
            outcome = self.answered[1]
        else:
            parcels = Parcels(message.key, self.parcels, message.lost)
            outcome = journal.replay(message, parcels)
            with self.lock:
                self.parcels = parcels.used if message is self.message else self.parcels | parcels.used
                self.answered = message, outcome
                self._take_effects(outcome)
        owed = {*outcome.parcels} - message.holds
        return outcome, {
            name: seal(it, message.key) for name, it in dict(self.parcels).items() if name in owed
        }

    def _take_effects(self, outcome: Outcome) -> None:
        for entry, effect in outcome.effects:
            if entry.number <= self.clock:
                continue
            since = time.monotonic() - READING_SECONDS
            self.said = {
                action: said
                for action, said in self.said.items()
                if said.notice.is_refusal and said.at > since and action != entry.action
            }
            self.clock = entry.number
            if isinstance(effect, Notice):
                self.said[entry.action] = Said(effect, entry.number, *entry.values[:1])
            elif isinstance(effect, Download):
                self.jobs[entry.number] = Job(entry.action, effect)
            elif isinstance(effect, GoTo):
                self.destination = effect.page


@dataclass
class Screen:
    """One run of a page."""

    session: Session
    work: Work
    unsaid: dict[str, Said]  # a control takes its own refusal from here, and the rest go on top of the page


_running = threading.local()  # Streamlit gives each run a thread


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]


def begin_screen(work: Work) -> Screen:
    own = session()
    _running.screen = Screen(own, work, dict(own.said))
    return screen()


def screen() -> Screen:
    return _running.screen
