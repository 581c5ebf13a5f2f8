// Joins the journal to the page: its address, its connection, its downloads and its warnings.

import { element, fill } from "../shared/dom.js";
import { addressOwners, takeLink } from "./address.js";
import { Courier } from "./courier.js";
import { isConnected, isIdle, onReconnection } from "./streamlit.js";

const OPEN_LINK = JSON.stringify(["open_link"]);
const WATCH_MILLISECONDS = 50;
const UNSAFE =
  "This browser's storage is full or switched off, so a reload would lose your work. Share saves it as a file.";
const UNREADABLE = "The work in this tab is damaged, or from a newer version of the app. It has been left as it is.";

export const courier = new Courier();

function openLink() {
  const token = takeLink();
  if (token !== undefined) courier.act(OPEN_LINK, [token]);
}

openLink();
for (const page of addressOwners()) page.addEventListener("hashchange", openLink);
onReconnection(() => courier.send());
setInterval(() => {
  if (courier.isOverdue && isConnected() && (isIdle() || courier.isAwaited)) courier.send(true);
  document.body.dataset.settled = String(courier.isSettled);
}, WATCH_MILLISECONDS);
addEventListener("beforeunload", (event) => courier.isUploading && event.preventDefault());
// A later page in this tab may have moved the work on.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** The way to the server. Each page has its own. */
export class Mailbox {
  /** @param {HTMLElement} _ @param {import("./components.js").Context} context */
  constructor(_, { post }) {
    courier.post = post;
    if (courier.isUnanswered) courier.send(); // the first message, or one that crossed a change of page
  }

  load() {}

  close() {}
}

const warning = element("div", { class: "lab-panel" });
let hasWarned = false;

/** @param {string} text @param {string} way @param {() => void} onclick */
function warn(text, way, onclick) {
  const message = element("p", { class: "lab-error", role: "alert" }, text);
  fill(
    warning,
    element("div", { class: "lab-toast" }, message, element("button", { class: "lab-button", onclick }, way)),
  );
}

courier.onunsafe = () => {
  if (!hasWarned) warn(UNSAFE, "OK", () => fill(warning));
  hasWarned = true;
};

/** The way back from the server. */
export class Answers {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(warning);
  }

  /** @param {import("./courier.js").Answer} answer */
  load(answer) {
    courier.receive(answer);
    if (!answer.unreadable) return;
    warn(UNREADABLE, "Start afresh", () => {
      courier.journal.discard();
      location.reload();
    });
  }

  close() {}
}

/** The last thing on every page. */
export class Ending {
  /** @param {HTMLElement} _ @param {import("./components.js").Context} context */
  constructor(_, { root }) {
    this.root = root;
  }

  /** @param {{seen: number, downloads: {number: number, address: string}[]}} ending */
  load({ seen, downloads }) {
    for (const { address } of courier.shown(seen, downloads))
      element("a", { href: new URL(address, this.root), download: "" }).click();
    if (seen >= courier.journal.clock) dispatchEvent(new Event("lab-answered"));
    for (const busy of document.querySelectorAll("[data-download][aria-busy]"))
      if (!courier.journal.isAhead(busy.getAttribute("data-action") ?? "", seen)) busy.removeAttribute("aria-busy");
  }

  close() {}
}
