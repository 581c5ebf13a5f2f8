// A network's pictures, by the kinds that views/network_pictures.py names.

import { curve, predicted } from "./curves.js";
import { hidden, hiddenFit } from "./hidden.js";
import { regions } from "./regions.js";
import { boundary, surface } from "./surfaces.js";

export const NETWORK_PICTURES = { regions, curve, predicted, surface, boundary, hidden, hidden3d: hidden, hiddenFit };
