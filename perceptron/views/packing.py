"""Arrays as text that survives JSON, Streamlit and an HTML page. web/replay/recording.js unpacks them."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Json = dict[str, Any]


def pack(values: ArrayLike, kind: str = "f8") -> Json:
    """`kind` is numpy's name: f8, f4, i4 or u1."""
    return {"kind": kind, "base64": base64.b64encode(np.asarray(values, dtype=f"<{kind}").tobytes()).decode()}
