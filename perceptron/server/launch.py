"""Starts Streamlit with our settings, and says where the app is."""

import gc
import importlib
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.middleware import Middleware

from ..paths import HOME
from . import addresses
from .assets import CompressedAssets

SLOW_IMPORTS = ("perceptron.ui.shell", "scipy.optimize", "pandas")
OPTIONS = {
    "server.headless": True,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
}


def serve(host: str = "127.0.0.1", port: int | None = None, open_browser: bool = True) -> None:
    """Without a port, it takes the first free one from 8501."""
    addresses.check(host, port)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        urls = addresses.urls(host, st.get_option("server.port"), st.get_option("server.baseUrlPath"))
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(urls[0],), daemon=True).start()
        _warm_up()
        print(f"Perceptron Lab is at {' or '.join(urls)}\nPress Ctrl+C to stop it.", flush=True)
        yield

    script = str(HOME / "app.py")
    sys.argv = [script]  # Streamlit looks for .streamlit/config.toml beside this
    sys.setswitchinterval(0.001)  # so that one visitor's long run delays the others less
    with suppress(KeyboardInterrupt):
        app = st.App(script, lifespan=lifespan, middleware=[Middleware(CompressedAssets)])
        app.run(config=OPTIONS | {"server.address": host} | ({"server.port": port} if port else {}))


def _warm_up() -> None:
    """Loads what the first visitor would wait for, and spares the collector from ever scanning it."""
    for module in SLOW_IMPORTS:
        importlib.import_module(module)
    gc.freeze()
