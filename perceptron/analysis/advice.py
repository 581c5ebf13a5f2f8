"""What a diagnosis is made of."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Changes = dict[str, Any]


class Cure(NamedTuple):
    button: str
    changes: Changes  # for `trace.settings.changed(**changes)`


@dataclass(frozen=True)
class Diagnosis:
    kind: str
    sentence: str
    button: str = ""  # of the first cure
    cure: Changes = field(default_factory=dict)
    others: tuple[Cure, ...] = ()

    @property
    def cures(self) -> tuple[Cure, ...]:
        """All that were tried and work, the likeliest choice first."""
        return (Cure(self.button, self.cure), *self.others) if self.cure else ()
