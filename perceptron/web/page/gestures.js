// What holds on the whole page: menus close, Ctrl+Z undoes, and a double click counts once.

import { courier } from "./connection.js";

/** @param {EventTarget | null} [but] an element whose own menu stays open */
export function closeMenus(but) {
  for (const menu of document.querySelectorAll(".lab-menu[open]"))
    if (!(but instanceof Node && menu.contains(but))) menu.removeAttribute("open");
}

/** Where the last two presses began. @type {Element[]} */
let presses = [];

/** A click also follows a drag that only ends on its element. @param {Element} element */
export const wasPressed = (element) => presses.at(-1) === element;

addEventListener("pointerdown", ({ target }) => {
  presses = [presses.at(-1), /** @type {Element} */ (target)];
  closeMenus(target);
});

// The second click would act twice, or hit whatever has taken the first one's place.
addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest(".lab-panel :is(button, label)");
    const mayRepeat = control?.matches("label, [data-repeats]") && control.contains(presses[0] ?? null);
    if (!control || event.detail < 2 || mayRepeat) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  // While something is being typed, the keys are the box's own.
  if (
    /** @type {Element} */ (event.target).closest("dialog, form") ||
    courier.journal.entries.at(-1)?.hold === "typing"
  )
    return;
  event.preventDefault();
  const name = key === "y" || event.shiftKey ? "redo" : "undo";
  document.querySelector(`[data-shortcut=${name}]`)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});
