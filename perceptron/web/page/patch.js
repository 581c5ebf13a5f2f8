// Brings elements into line with ui/markup.py's description. What stays keeps its focus, caret and scroll.

/** @typedef {string | {name: string, attributes: Record<string, string>, children: Described[]}} Described */

/** @type {WeakMap<Node, {key: string, attributes: Record<string, string>}>} */
const described = new WeakMap();
const STATE = ["value", "checked"];

/** @param {Described} node */
function keyOf(node) {
  if (typeof node === "string") return "";
  const { key, "data-action": action, "data-value": value, class: classes } = node.attributes;
  return [node.name, key ?? action ?? classes, value].join();
}

/**
 * @param {Element} parent @param {Described[]} nodes
 * @param {(action: string) => boolean} isAhead whether the visitor has changed a control since these were made
 */
export function patch(parent, nodes, isAhead) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = described.get(child)?.key;
    spare.set(key, [...(spare.get(key) ?? []), child]);
  }
  const children = nodes.map((node) => spare.get(keyOf(node))?.shift() ?? create(node));
  for (const child of [...spare.values()].flat()) child.remove();
  for (const [index, node] of nodes.entries()) {
    const child = children[index];
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
    if (typeof node !== "string") update(/** @type {HTMLInputElement} */ (child), node, isAhead);
    else if (child.nodeValue !== node) child.nodeValue = node;
    described.set(child, { key: keyOf(node), attributes: typeof node === "string" ? {} : node.attributes });
  }
}

/** Back to the value that the server last gave it. @param {HTMLInputElement} box */
export function restore(box) {
  box.value = described.get(box)?.attributes.value ?? "";
}

/** @param {Described} node @returns {ChildNode} */
const create = (node) => (typeof node === "string" ? new Text() : document.createElement(node.name));

/** @param {HTMLInputElement} element @param {Exclude<Described, string>} node @param {(action: string) => boolean} isAhead */
function update(element, { attributes, children }, isAhead) {
  const old = described.get(element)?.attributes;
  const action = attributes["data-action"];
  const isState = (/** @type {string} */ name) => name === "key" || (action && STATE.includes(name));
  for (const name in old) if (!(name in attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes))
    if (value !== old?.[name] && !isState(name)) element.setAttribute(name, value);
  patch(element, children, isAhead);
  if (!action || (old && isAhead(action))) return;
  if ("value" in attributes && element.value !== attributes.value) element.value = attributes.value;
  if (element.name || element.type === "checkbox") element.checked = "checked" in attributes;
}
