// All that the browser's side knows of Streamlit's insides. ui/streamlit_insides.py is the server's side.

const CONNECTION = "data-test-connection-state";

const app = () => /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));

export const isConnected = () => app().getAttribute(CONNECTION) === "CONNECTED";

export const isIdle = () => app().dataset.testScriptState !== "running";

/** A restarted server says nothing until it is asked. @param {() => void} listener */
export function onReconnection(listener) {
  const follow = () => (isConnected() ? listener() : dismissConnectionError());
  new MutationObserver(follow).observe(app(), { attributeFilter: [CONNECTION] });
}

/** Streamlit's notice of a lost connection would take the keyboard, so it is dismissed before it comes. */
function dismissConnectionError() {
  let fiber = Object.entries(app()).find(([name]) => name.startsWith("__reactFiber"))?.[1];
  while (fiber && fiber.stateNode?.state?.connectionErrorDismissed === undefined) fiber = fiber.return;
  fiber?.stateNode.setState({ connectionErrorDismissed: true });
}

/** @param {string} page as the navigation names it */
export function goTo(page) {
  const links = /** @type {NodeListOf<HTMLElement>} */ (app().querySelectorAll(".st-key-navigation a"));
  [...links].find((link) => link.textContent === page)?.click();
}
