// Moving through the Data page's table with the keyboard, as in a spreadsheet.

/** @param {KeyboardEvent} event */
export function moveInCells(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const cell = box.closest("td");
  const line = box.closest("tr");
  if (!cell || !line || event.isComposing) return;
  const isWhole = box.selectionStart === 0 && box.selectionEnd === box.value.length;
  const inLine = (/** @type {Element | null} */ other) => other?.children[cell.cellIndex];
  const next = {
    Enter: inLine(event.shiftKey ? line.previousElementSibling : line.nextElementSibling),
    ArrowDown: inLine(line.nextElementSibling),
    ArrowUp: inLine(line.previousElementSibling),
    ArrowLeft: isWhole && cell.previousElementSibling,
    ArrowRight: isWhole && cell.nextElementSibling,
  }[event.key];
  const nextBox = next ? next.querySelector("input") : null;
  if (!nextBox) return;
  event.preventDefault();
  nextBox.focus();
}
