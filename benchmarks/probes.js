// Clocks and counters that run inside the page, so that the driver's own delays are left out.

const nextFrame = () => new Promise(requestAnimationFrame);
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The time once the frame that is being prepared has been painted. */
const painted = () => sleep(0).then(() => performance.now());

let acted = 0;
for (const type of ["keydown", "pointerup", "change"]) {
  addEventListener(type, (event) => { acted = event.timeStamp; }, true);
}

// Whether anything has been drawn since these were last cleared, by each way of drawing.
const drawn = {};
const spy = (prototype, method, note) => {
  const original = prototype[method];
  prototype[method] = function (...values) {
    note(this);
    return original.apply(this, values);
  };
};
spy(CanvasRenderingContext2D.prototype, "clearRect", ({ canvas }) => { drawn.canvas ||= Boolean(canvas.closest(".pl-viewer")); });
spy(WebGLRenderingContext.prototype, "drawArrays", () => { drawn.webgl = true; });

const scrubTo = (update) => {
  const slider = document.querySelector("[data-testid=player] .pl-transport input[type=range]");
  slider.value = update;
  slider.dispatchEvent(new Event("input"));
};

window.probes = {
  /** Seconds from the visitor's last action, or from navigation, until `selector` is on the screen. */
  async shown(selector) {
    do await nextFrame();
    while (!document.querySelector(selector));
    return ((await painted()) - acted) / 1000;
  },

  /** The same, until the element, or only its `attribute`, is next written. */
  async written([selector, attribute]) {
    const what = attribute ? { attributeFilter: [attribute] } : { subtree: true, childList: true, characterData: true };
    await new Promise((resolve) => new MutationObserver(resolve).observe(document.querySelector(selector), what));
    await nextFrame();
    return ((await painted()) - acted) / 1000;
  },

  /** Frames a second in which the plot was drawn again. With `scrub`, each frame asks for the next update. */
  async frameRate({ by, seconds, scrub }) {
    const lines = by === "svg" && document.querySelector(".scatterlayer");
    if (lines) new MutationObserver(() => { drawn.svg = true; }).observe(lines, { subtree: true, attributes: true });
    const times = [];
    const deadline = performance.now() + 20_000 * seconds;
    drawn[by] = false;
    for (let update = 1; times.length < 3 || performance.now() - times[0] < 1000 * seconds; update++) {
      if (performance.now() > deadline) throw new Error("The plot doesn't move.");
      if (scrub) scrubTo(update);
      await nextFrame();
      if (drawn[by]) times.push(performance.now());
      drawn[by] = false;
    }
    return (1000 * (times.length - 1)) / (performance.now() - times[0]);
  },

  /** The share of steps and scrubs that are drawn on the very next frame. */
  async promptSteps(count) {
    let prompt = 0;
    for (let move = 0; move < count; move++) {
      await sleep(600); // the last glide has ended
      drawn.canvas = false;
      if (move % 2) document.querySelector("button[aria-label='Next update']").click();
      else scrubTo(10 + 10 * move);
      await nextFrame();
      prompt += drawn.canvas;
    }
    return prompt / count;
  },
};
