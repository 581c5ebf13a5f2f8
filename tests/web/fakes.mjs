// Stand-ins for the little that these modules ask of a browser. Import this first.

export const storage = { items: new Map(), isFull: false };

export class FakePath {
  shapes = [];

  moveTo(...at) {
    this.shapes.push([at]);
  }

  lineTo(...at) {
    this.shapes.at(-1).push(at);
  }
}

globalThis.window = globalThis.parent = { length: 0 };
globalThis.navigator ??= { language: "en" };
globalThis.Path2D = FakePath;
globalThis.sessionStorage = {
  getItem: (name) => storage.items.get(name) ?? null,
  setItem(name, text) {
    if (storage.isFull) throw new Error("QuotaExceededError");
    storage.items.set(name, text);
  },
};
globalThis.FileReader = class {
  async readAsDataURL(file) {
    this.result = `data:;base64,${Buffer.from(await file.arrayBuffer()).toString("base64")}`;
    this.onloadend();
  }
};

export function newTab() {
  Object.assign(storage, { items: new Map(), isFull: false });
}
