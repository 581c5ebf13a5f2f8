// A panel of text and controls, as ui/inputs.py describes them. Whatever is done in it goes into the journal.

import { recall, remember } from "../shared/tab-storage.js";
import { moveInCells } from "./cells.js";
import { courier } from "./connection.js";
import { closeMenus, wasPressed } from "./gestures.js";
import { patch, restore } from "./patch.js";
import { goTo } from "./streamlit.js";

const TEXT_BOX = "textarea, input:is(:not([type]), [type=number])";

/** @typedef {HTMLInputElement} Control or another element, of which only what the two share is read */

/** @param {Control} control @returns {unknown} what its action gets */
function argumentOf({ type, value, checked, dataset }) {
  if (type === "radio") return JSON.parse(dataset.value);
  if (type === "checkbox") return dataset.value ? [JSON.parse(dataset.value), checked] : checked;
  if (type === "select-one") return JSON.parse(value);
  if (dataset.stops) return JSON.parse(dataset.stops)[value];
  const step = Number(dataset.step);
  return type === "range" ? Number((Math.round(Number(value) / step) * step).toPrecision(12)) : value;
}

export class Panel {
  root = Object.assign(document.createElement("div"), { className: "lab-panel" });
  /** @type {WeakSet<Element>} */
  #folds = new WeakSet();
  /** A Copy button that waits for the link to catch up. @type {HTMLElement | undefined} */
  #copying;
  #seen = 0;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.root);
    /** @type {{[Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type] & {target: Control}) => unknown}} */
    const listeners = {
      input: ({ target }) => this.#input(target),
      change: ({ target }) => this.#change(target),
      focusout: () => courier.release(),
      focusin: ({ target }) => target.closest(".lab-cells, .lab-visit") && target.select?.(),
      click: (event) => this.#click(event),
      keydown: (event) => this.#key(event),
      paste: (event) => this.#paste(event),
      submit: (event) => this.#submit(event),
      dragover: (event) => event.target.closest(".lab-drop") && event.preventDefault(),
      drop: (event) => this.#drop(event),
      cancel: ({ target }) => target.matches("dialog") && this.#closeDialog(),
      toggle: ({ target }) => toggled(target),
    };
    for (const [type, listener] of Object.entries(listeners))
      this.root.addEventListener(type, /** @type {EventListener} */ (listener), true);
  }

  /** @param {{nodes: import("./patch.js").Described[], seen: number, present: boolean}} panel */
  load({ nodes, seen, present }) {
    const isAhead = (/** @type {string} */ action) => courier.journal.isAhead(action, seen);
    const [focused, link] = [document.activeElement, this.#link?.textContent];
    this.#seen = seen;
    this.root.toggleAttribute("data-present", present && nodes.length > 0);
    patch(this.root, nodes, isAhead);
    if (!focused?.isConnected) courier.release();
    for (const fold of this.root.querySelectorAll("details.lab-fold")) {
      if (!this.#folds.has(fold)) fold.toggleAttribute("open", Boolean(recall(foldName(fold))));
      this.#folds.add(fold);
    }
    const dialog = this.root.querySelector("dialog");
    if (dialog && !dialog.open && !isAhead(dialog.dataset.action ?? "")) dialog.showModal();
    if (this.#copying) this.#copy(this.#copying);
    else if (this.#link?.textContent !== link) this.root.querySelector("[data-copy]")?.removeAttribute("data-done");
  }

  get #link() {
    return this.root.querySelector("[data-testid=link]");
  }

  /** @param {Control} control */
  #input(control) {
    const { action, live } = control.dataset;
    if (control.form) remember("pasted", control.value);
    if (!action || !control.matches(`${TEXT_BOX}, [type=range]`)) return;
    courier.act(action, [argumentOf(control)], live === undefined ? "typing" : "live");
  }

  /** @param {Control} control */
  #change(control) {
    const { action } = control.dataset;
    if (!action || control.matches(`${TEXT_BOX}, [type=range]`)) courier.release();
    else if (control.type === "file") this.#upload(control, control.files[0]);
    else courier.act(action, [argumentOf(control)]);
  }

  /** @param {Aimed<MouseEvent>} event */
  #click(event) {
    const control = /** @type {HTMLElement} */ (event.target.closest("button[type=button], a, img"));
    const { action, page, ...marks } = control?.dataset ?? {};
    if (page) {
      event.preventDefault();
      goTo(page);
    } else if ("close" in marks || (event.target.matches("dialog") && wasPressed(event.target))) this.#closeDialog();
    else if ("copy" in marks) this.#copy(control);
    else if ("enlarge" in marks) toggleFullScreen(control.parentElement.querySelector("img"));
    else if ("download" in marks) {
      if (!control.hasAttribute("aria-busy")) courier.download(action);
      control.setAttribute("aria-busy", "true");
    } else if (action) {
      courier.act(action);
      control.closest(".lab-menu")?.querySelector("summary").focus();
      closeMenus();
    }
  }

  /** @param {KeyboardEvent & {target: Control}} event */
  #key(event) {
    const { key, target } = event;
    if (key === "Enter" && target.dataset.enter) courier.act(target.dataset.enter);
    if (key === "Enter" && target.matches("input")) courier.release();
    if (key === "Escape" && courier.journal.cancelTyping()) restore(target);
    if (key.startsWith("Arrow") && target.matches("select") && !target.value) {
      event.preventDefault(); // each entry of such a list is a command, so passing over one must not choose it
      target.showPicker?.();
    }
    if (target.closest(".lab-cells")) moveInCells(event);
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[key];
    if (!direction || !target.dataset.step) return;
    event.preventDefault(); // a slider can show any value, but moves by its step
    target.valueAsNumber += direction * Number(target.dataset.step);
    this.#input(target);
  }

  /** A box would drop the line breaks of a block of cells. @param {Aimed<ClipboardEvent>} event */
  #paste(event) {
    const text = event.clipboardData.getData("text").replace(/[\r\n]+$/, "");
    if (!event.target.closest(".lab-cells") || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    courier.act(event.target.dataset.action, [text]);
  }

  /** @param {Aimed<SubmitEvent>} event */
  #submit(event) {
    event.preventDefault();
    const form = event.target;
    this.#upload(form, new File([form.querySelector("textarea").value], form.dataset.name));
    remember("pasted", "");
    closeMenus();
  }

  /** @param {Aimed<DragEvent>} event */
  #drop(event) {
    const control = event.target.closest(".lab-drop")?.querySelector("input");
    if (!control) return;
    event.preventDefault();
    this.#upload(control, event.dataTransfer.files[0]);
  }

  /** @param {HTMLElement} control @param {File | undefined} file */
  #upload(control, file) {
    if (file) courier.upload(control.dataset.action, file.name, file, Number(control.dataset.most));
    if (control instanceof HTMLInputElement) control.value = ""; // so that the same file can be chosen again
  }

  /** The link is copied once it holds all that was typed. @param {HTMLElement} button */
  #copy(button) {
    courier.release();
    this.#copying = this.#seen < courier.journal.clock ? button : undefined;
    if (this.#copying || !this.#link) return;
    // The newer clipboard API is missing on a classroom's plain http address.
    getSelection()?.selectAllChildren(this.#link);
    button.dataset.done = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  }

  #closeDialog() {
    const dialog = this.root.querySelector("dialog");
    if (!dialog?.open) return;
    dialog.close();
    courier.act(dialog.dataset.action ?? "");
  }

  close() {
    this.#closeDialog();
    courier.release();
    this.root.remove();
  }
}

/** @param {Element} fold */
const foldName = (fold) => `fold:${fold.firstElementChild?.textContent}`;

/** @param {Element} details */
function toggled(details) {
  const [isOpen, box] = [details.hasAttribute("open"), details.querySelector("form textarea")];
  if (details.matches(".lab-fold")) remember(foldName(details), isOpen);
  if (!isOpen || !(box instanceof HTMLTextAreaElement)) return;
  box.value = recall("pasted") ?? "";
  box.focus();
}

/** @param {Element} element */
function toggleFullScreen(element) {
  if (document.fullscreenElement) document.exitFullscreen();
  else element.requestFullscreen?.();
}
