// Building elements. Strings always become text, never markup.

/**
 * @template {string} S @param {S} selector a tag with classes, such as "div.card.wide"
 * @param {Listeners & Record<string, unknown>} [attributes] @param {...Child} children
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isSvg = ["svg", "path", "circle", "line", "text", "title", "g", "rect"].includes(tag);
  const node = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (classes.length) node.setAttribute("class", classes.map((name) => `pl-${name}`).join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return /** @type {ElementOf<S>} */ (node);
}

/** @param {Element} node @param {...Child} children */
export function fill(node, ...children) {
  node.replaceChildren(...children.filter((child) => child !== false).filter(Boolean));
}

/** Writes only on a change, so that an idle frame costs no layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Sets a box's `--fit`, the scale of its type, to the largest at which nothing is cut off.
 * @param {HTMLElement} box @param {number} least @param {number} most @returns {number} the scale
 */
export function fitType(box, least, most) {
  for (let scale = most; ; scale = Math.max(least, scale * 0.95)) {
    box.style.setProperty("--fit", String(scale));
    if (scale <= least || (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)) return scale;
  }
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  first: "M6 6v12M18 6l-7 6 7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  present: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6L6 18",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const path = element("path", { d: ICONS[name] });
  return element(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/**
 * @param {string} name what a screen reader and the tooltip say
 * @param {(event: MouseEvent) => void} onclick
 * @param {...(Node | string)} content the name itself, if left out
 */
export function button(name, onclick, ...content) {
  const label = content.length ? { "aria-label": name, title: name } : {};
  return element("button.button", { type: "button", onclick, ...label }, ...(content.length ? content : [name]));
}

/** @type {Record<string, number[]>} across and down */
export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where a pointer is, from an element's corner. @param {Element} node @param {MouseEvent} event */
export function pixelIn(node, { clientX, clientY }) {
  const { left, top } = node.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** A row of buttons of which one is pressed. @template T */
export class Choice {
  /** @param {string} name @param {(value: T) => void} onchoose */
  constructor(name, onchoose) {
    this.root = element("div.choice", { role: "group", "aria-label": name });
    this.onchoose = onchoose;
    /** @type {T[]} */ this.values = [];
  }

  /** @param {[T, ...Child[]][]} options each a value and what its button shows @param {T} value */
  offer(options, value) {
    this.values = options.map(([option]) => option);
    const choose = (/** @type {T} */ option) => {
      this.select(option);
      this.onchoose(option);
    };
    const buttons = options.map(([option, ...content]) =>
      element("button.button", { type: "button", onclick: () => choose(option) }, ...content),
    );
    fill(this.root, ...buttons);
    this.select(value);
    return this;
  }

  /** @param {T} value */
  select(value) {
    this.value = value;
    this.values.forEach((option, index) => {
      this.root.children[index].setAttribute("aria-pressed", String(option === value));
    });
  }
}

/** @param {string} name @param {(on: boolean) => void} onchange @returns {HTMLButtonElement} */
export function toggle(name, onchange) {
  const node = button(name, () => {
    node.ariaPressed = String(node.ariaPressed !== "true");
    onchange(node.ariaPressed === "true");
  });
  node.setAttribute("aria-pressed", "false");
  return node;
}

/**
 * Sizes a canvas for the screen's pixel density and clears it.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height @param {number} [density]
 */
export function blank(canvas, width, height, density = devicePixelRatio) {
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * density)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
