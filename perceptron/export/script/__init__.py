"""The training as a numpy script. Its rule is the very code that the app runs.

Names go in only through `repr`, so that no name can become code.
"""

from ...core.trace import Trace
from ..support import require_support
from .network import network_script
from .unit import unit_script


def script(trace: Trace) -> bytes:
    require_support(".py", trace)
    return (network_script if trace.settings.network else unit_script)(trace).encode()
