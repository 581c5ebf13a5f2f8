// Mounts our components in Streamlit. `mount` in ui/streamlit_insides.py is the other end.

import { Comparison } from "../compare/comparison.js";
import { Sweep } from "../compare/sweep.js";
import { Player } from "../player/player.js";
import { findPlotlyAt } from "../plot/plotly.js";
import { Answers, courier, Ending, Mailbox } from "./connection.js";
import { Panel } from "./panel.js";

/** @typedef {{root: URL, post: (message: string) => void}} Context the app's address, and the way to the server */
/** @typedef {{load(data: object): void, close(): void, addInsight?(json: string): void}} Mounted */
/** @typedef {{parentElement: HTMLElement, data: {kind: string, actions?: Record<string, string>}, setTriggerValue(name: string, value: string): void}} Component */

/** @type {Map<HTMLElement, {view?: Mounted, component: Component, usedAfter?: number}>} */
const mounted = new Map();
/** @type {string | undefined} */
let latestInsight;

/** Passes the proof to the player, whichever of the two arrives first. */
class InsightRelay {
  /** @param {{insight: string}} data */
  load({ insight }) {
    latestInsight = insight;
    for (const { view } of mounted.values()) view.addInsight?.(insight);
  }

  close() {}
}

/** Passes a network's exact updates to the player that asked for them. */
class DetailRelay {
  /** @param {{detail: string}} data */
  load({ detail }) {
    for (const { view, component } of mounted.values())
      if (component.data.actions?.detail) view.load({ ...component.data, detail });
  }

  close() {}
}

/** These name what the visitor did, and their data says which action that is. @type {Record<string, new (parent: HTMLElement, send: Send) => Mounted>} */
const PICTURES = { player: Player, comparison: Comparison, sweep: Sweep };
/** @type {Record<string, new (parent: HTMLElement, context: Context) => Mounted>} */
const PLUMBING = {
  mailbox: Mailbox,
  answers: Answers,
  ending: Ending,
  panel: Panel,
  insight: InsightRelay,
  detail: DetailRelay,
};

/** Called on mounting, and again whenever the data changes. @param {Component} component @param {URL} root @param {string} plotlyUrl */
export function render(component, root, plotlyUrl) {
  const { parentElement, data } = component;
  findPlotlyAt(plotlyUrl);
  if (!parentElement.isConnected) return;
  const entry = mounted.get(parentElement) ?? { component };
  /** @type {Context["post"]} */
  const post = (message) => entry.component.setTriggerValue("message", message);
  /** @type {Send} */
  const send = (name, ...values) => {
    const action = entry.component.data.actions?.[name];
    return action ? courier.act(action, values).number : undefined;
  };
  entry.component = component;
  if (!entry.view)
    for (const type of ["click", "keyup"])
      parentElement.addEventListener(type, () => Object.assign(entry, { usedAfter: courier.journal.clock }));
  entry.view ??=
    data.kind in PICTURES
      ? new PICTURES[data.kind](parentElement, send)
      : new PLUMBING[data.kind](parentElement, { root, post });
  mounted.set(parentElement, entry);
  entry.view.load({ ...data, keepsStep: entry.usedAfter === courier.journal.clock });
  if (latestInsight) entry.view.addInsight?.(latestInsight);
}

/** @param {HTMLElement} parentElement */
export function unmount(parentElement) {
  mounted.get(parentElement)?.view.close();
  mounted.delete(parentElement);
}
