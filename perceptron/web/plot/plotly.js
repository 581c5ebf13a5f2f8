// plotly.js is large, so it loads once, after the first picture is on the screen.

import { plain, shorten } from "../shared/format.js";

let address = "";
/** @type {Promise<Untyped>} */ let loading;

/** @param {string} url where plotly.min.js is served; not needed if the page already has it */
export function findPlotlyAt(url) {
  address = url;
}

export function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    if (!address) return resolve(window.Plotly);
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      loading = undefined;
      reject(new Error("plotly.js could not be loaded"));
    };
    document.head.append(script);
  });
  return loading;
}

/** Resolves once the frame being prepared has been painted. */
export const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const CONFIG = { displayModeBar: false, showTips: false, typesetMath: false, doubleClick: false };

/** @param {Theme} theme @param {number} width @param {number} height */
export function baseLayout(theme, width, height) {
  const font = { family: theme.font, size: theme.size * 0.92, color: theme.muted };
  const hoverlabel = { bgcolor: theme.paper, bordercolor: theme.muted, font: { ...font, color: theme.ink } };
  const clear = "rgba(0,0,0,0)";
  const colours = { paper_bgcolor: clear, plot_bgcolor: clear };
  return { width, height, font, hoverlabel, ...colours, showlegend: false, hovermode: "closest" };
}

/** @param {Theme} theme @param {string} name @param {number[]} [range] */
export function axisLayout(theme, name, range) {
  const title = { text: plain(shorten(name, 48)), font: { color: theme.ink, size: theme.size } };
  const colours = { gridcolor: theme.grid, zerolinecolor: theme.dark ? "#4a5268" : "#c3c9d6" };
  return { title, range: range && [...range], type: "linear", ...colours, exponentformat: "e", minexponent: 7 };
}
