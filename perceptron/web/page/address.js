// A link in the page's address. It is taken out once it is read, so that Back or a reload can't open it again.

import { recall, remember } from "../shared/tab-storage.js";

const PARAMETER = "lab";

/** @param {Window} page @returns {string | undefined} */
function takeFrom({ location, history }) {
  const query = new URLSearchParams(location.search);
  const token = new URLSearchParams(location.hash.slice(1)).get(PARAMETER) ?? query.get(PARAMETER);
  if (token === null) return undefined;
  query.delete(PARAMETER);
  history.replaceState(history.state, "", location.pathname + `?${query}`.replace(/\?$/, ""));
  return token;
}

/** A host such as Community Cloud shows the app in a frame of its own site, and keeps the address outside. */
export const addressOwners = () => (window.frameElement ? [window, window.parent] : [window]);

/** A course page names its link in the frame itself, and may name it again at each reload. */
export function takeLink() {
  const [own, outer] = addressOwners().map(takeFrom);
  if (window.parent === window || own === undefined || outer !== undefined) return outer ?? own;
  const checksum = own.slice(0, 12);
  const isKnown = recall("embedded link") === checksum;
  remember("embedded link", checksum);
  return isKnown ? undefined : own;
}
