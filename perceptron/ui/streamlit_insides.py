"""Every use of Streamlit beyond its documented interface. web/page/streamlit.js is the browser's side.

Check these, and page.css, before requirements.txt allows a new minor version.
"""

import hashlib
import json
from functools import cache
from importlib.metadata import version
from typing import Any

import streamlit as st
from streamlit import net_util, runtime
from streamlit.components import v1, v2

from ..paths import WEB, plotly_folder

# Streamlit would ask other hosts for our address whenever a page of another origin tries to connect.
vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)

# Addresses are relative to Streamlit's own script, so they hold under any base path and inside a frame.
_LOADER = """
const root = new URL("../../", document.querySelector("script[type=module][src]").src);
const [web, plotly, styles, modules] = ARGUMENTS;
const link = (rel, name) => new Promise((onload) => {
  const href = root + web + name;
  document.head.append(Object.assign(document.createElement("link"), { rel, href, onload }));
});
window.perceptronLab ??= Promise.all([
  ...styles.map((name) => link("stylesheet", name)), ...modules.map((name) => link("modulepreload", name)),
]).then(() => import(`${root}${web}page/components.js`));

export default function (component) {
  window.perceptronLab.then((page) => page.render(component, root, `${root}${plotly}plotly.min.js`));
  return () => window.perceptronLab.then((page) => page.unmount(component.parentElement));
}
"""


def _web_files(pattern: str) -> list[str]:
    return sorted(path.relative_to(WEB).as_posix() for path in WEB.rglob(pattern))


@cache
def _web_version() -> str:
    return hashlib.sha256(b"".join((WEB / name).read_bytes() for name in _web_files("*.*"))).hexdigest()[:10]


@st.cache_resource(show_spinner=False, scope="session")
def _component() -> Any:
    """Version 1 components serve folders; the names change with the content, so browsers may cache them."""
    folders = {f"web-{_web_version()}": WEB, f"plotly-{version('plotly')}": plotly_folder()}
    served = [f"component/{v1.declare_component(name, path=path).name}/" for name, path in folders.items()]
    arguments = json.dumps([*served, _web_files("*.css"), _web_files("*.js")])
    return v2.component("perceptron_lab", js=_LOADER.replace("ARGUMENTS", arguments), isolate_styles=False)


def mount(kind: str, data: dict[str, Any], key: str = "") -> None:
    """Puts one of web/page/components.js's kinds on the page."""
    _component()(key=key or kind, data={"kind": kind, **data})


def message_from_the_tab() -> str | None:
    """The one that began this run. A callback would miss it in a new session, and fail on a new page."""
    return _component()(key="mailbox", data={"kind": "mailbox"}, on_message_change=lambda: None).message


def let_a_message_interrupt() -> None:
    """Streamlit ends a run that is out of date when that next touches the session's state."""
    _ = "session" in st.session_state


def serve_file(content: bytes, name: str, mime: str, slot: str) -> str:
    """An address, relative to the app's, that holds until the end of the next run."""
    return runtime.get_instance().media_file_mgr.add(content, mime, slot, name, True).lstrip("/")
