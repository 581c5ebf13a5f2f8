// The player: one run, with its plot, arithmetic, neuron and charts kept in step.

import { NetworkRecording } from "../network/recording.js";
import { NetworkSide } from "../network/side.js";
import { choosePicture, makePicture, Viewer } from "../pictures/viewer.js";
import { onBoard } from "../plot/ranges.js";
import { openRecording, unitNames } from "../replay/open.js";
import { Recording, unpack } from "../replay/recording.js";
import { Timeline } from "../replay/timeline.js";
import { GLIDE_SECONDS, GLIDING_SHARE, Transport } from "../replay/transport.js";
import { button, Choice, element, fill, icon, setText, toggle } from "../shared/dom.js";
import { whole } from "../shared/format.js";
import { recall, remember } from "../shared/tab-storage.js";
import { ThemedRoot } from "../shared/themed-root.js";
import { Arithmetic } from "./arithmetic.js";
import { Code } from "./code.js";
import { Drawing } from "./drawing.js";
import { Handles } from "./handles.js";
import { Legend } from "./legend.js";
import { NeuronDiagram } from "./neuron-diagram.js";
import { Presenter } from "./presenter.js";
import { Progress } from "./progress.js";

/**
 * @typedef {{unit: number, step: number, look: number, picture: string, camera: number[], overlay: boolean}} Place
 * @typedef {object} Options
 * @property {string} [run] the payload as JSON; left out while a drawing has too few classes
 * @property {string} [message] stands in for the result: what to do when there is no run, or that it is on its way
 * @property {import("./drawing.js").Board} [board] the points to draw on
 * @property {Place & {id: string}} [moment] where to open; each id is followed once
 * @property {boolean} [keepsStep] the visitor has used the player since they asked for this run
 * @property {string} [slot] each slot keeps its own place; a new one starts at the beginning
 * @property {string} [title] @property {string} [note] @property {string} [source]
 * @property {boolean} [canShare] @property {boolean} [canDragLine] @property {boolean} [compact]
 * @property {boolean} [canEdit] a network's layers and starting weights
 * @property {boolean} [isNetwork] so that an empty board already has the size that it will keep
 * @property {boolean} [canDetail] `detail` is answered @property {string} [detail] that answer, as JSON
 */

const FOLLOW_SECONDS = 0.15; // from one run to the next, as while a slider is dragged

export class Player {
  /** @type {Map<string, Insight>} */ #insights = new Map();
  /** @type {Options} */ options;
  /** @type {AnyPayload} */ payload;
  /** @type {string} */ momentId;
  /** @type {Timeline} */ timeline;
  #picture = "";
  #unit = 0;
  latestInsight = "";

  /** @param {HTMLElement} parent @param {Send} [send] tells Python of a stroke, clear, line, unit, share, hidden, weight or detail */
  constructor(parent, send = () => 0) {
    this.send = send;
    this.themed = new ThemedRoot(parent, "player", () => this.#dress());
    this.viewer = new Viewer((shown) => this.#drawn(shown));
    this.presenter = new Presenter(this.themed, () => this.#moved(GLIDE_SECONDS));
    this.transport = new Transport(
      (seconds) => {
        this.presenter.asking = false;
        this.#moved(seconds);
        this.#save();
      },
      (by, direction, wouldPlay) => (!wouldPlay || this.presenter.predicts) && this.#step(by, direction),
    );
    this.drawing = new Drawing(this.viewer, send);
    this.handles = new Handles(this.viewer, (weights, isFinal) => {
      this.viewer.moveTo({ frame: 0, weights, rows: [] });
      if (isFinal) send("line", [...weights]);
    });
    const seek = (/** @type {number} */ update) => {
      this.transport.pause();
      if (this.timeline.seek(update) || this.timeline.sought) this.transport.onmove(GLIDE_SECONDS);
    };
    this.progress = new Progress(seek);
    this.network = new NetworkSide(this.viewer, send, seek, (seconds = 0) => this.#moved(seconds), this.transport);
    this.proofButton = toggle("Proof", () => {
      this.#moved(0);
      this.#save();
    });
    this.legend = new Legend(this.proofButton, this.network.depth.root);
    this.arithmetic = new Arithmetic();
    this.neuron = new NeuronDiagram();
    this.code = new Code();
    this.#assemble();
    this.themed.onKey((event) => this.transport.handleKey(event));
    addEventListener("pagehide", () => this.#save(), { signal: this.themed.stop.signal });
  }

  #assemble() {
    this.tabs = new Choice("Picture", (/** @type {string} */ name) => {
      this.#picture = name;
      this.#showPicture();
      if (this.viewer.picture.hasDepth) this.network.depth.introduce();
      this.#save();
    });
    this.units = element("select.select", {
      "aria-label": "Unit",
      onchange: () => this.#chooseUnit(Number(this.units.value)),
    });
    this.shareButton = button("Share", () => this.#share(), icon("share"), element("span.word", {}, "Share"));
    const save = button("Save this picture as a PNG", () => this.#saveImage(), icon("picture"));
    const actions = element("div.buttons.not-presenting", {}, save, this.presenter.enterButton, this.shareButton);
    const seeCode = toggle("See the code", (on) => {
      const cards = [this.code.root, this.network.panels.code];
      for (const card of cards) card.hidden = !on;
      this.#moved(0);
      for (const card of cards) card.scrollIntoView({ block: "nearest" });
    });
    const spacer = element("span.spacer");
    this.banner = element("header.banner");
    this.result = element("p.result", { "data-testid": "result" });
    this.notes = element("p.notes", { "data-testid": "notes" });
    this.announcer = element("p.unseen", { role: "status" });
    this.viewer.root.addEventListener("dblclick", () => this.viewer.resetCamera());
    this.side = element("div.side");
    // On a phone, the page may lay things along the bottom edge once the transport bar is clear of it.
    this.scrolling = new IntersectionObserver(
      (changes) => this.themed.root.classList.toggle("pl-scrolled", changes.at(-1).isIntersecting),
      { rootMargin: "0px 0px -30% 0px" },
    );
    this.scrolling.observe(this.side);
    fill(
      this.themed.root,
      this.banner,
      element("div.toolbar.top", {}, this.tabs.root, this.units, spacer, seeCode, actions, this.presenter.controls),
      element(
        "section.card.main",
        {},
        this.drawing.toolbar,
        element("div.canvas-area", {}, this.viewer.root, this.drawing.surface, this.handles.root),
        this.legend.root,
      ),
      this.transport.root,
      this.presenter.takeover.panel,
      this.side,
      element("footer.outcome", {}, this.result, this.notes),
      this.announcer,
    );
  }

  /** @param {Options} options */
  load(options) {
    if (this.options && options.slot !== this.options.slot) this.#leaveSlot();
    const old = this.options ?? {};
    this.options = options;
    const { root } = this.themed;
    root.classList.toggle("pl-empty", !options.run);
    root.classList.toggle("pl-compact", Boolean(options.compact));
    root.classList.toggle("pl-drawing", Boolean(options.board));
    this.shareButton.hidden = !options.canShare;
    this.banner.hidden = !options.title && !options.note;
    const { title, note } = options;
    fill(this.banner, title && element("h2", {}, title), note && element("p", {}, note));

    const saved = recall(this.#placeName);
    const isNewMoment = options.moment && options.moment.id !== (this.momentId ?? saved?.momentId);
    if (options.run === old.run && options.board?.id === old.board?.id && !isNewMoment) {
      if (options.detail !== old.detail) this.#addDetail();
      if (options.canEdit !== old.canEdit || options.isNetwork !== old.isNetwork) return this.#dress();
      if (!options.board) return this.#describe();
      this.drawing.load(options.board, this.themed.theme);
      return this.#showPicture();
    }
    const [last, wasAtEnd] = [this.payload, this.timeline?.atEnd && this.timeline.frame > 0];
    const step = this.timeline?.update;
    this.payload = options.run && unpack(options.run);
    const isSameData = options.board ? options.board.id === old.board?.id : last && last.dataId === this.payload.dataId;
    const isSaved = saved?.runId && saved.runId === this.payload?.id && !(options.board && isSameData);
    const place = isNewMoment ? options.moment : isSaved ? saved : undefined;
    if (place || !isSameData) {
      this.transport.pause();
      [this.#unit, this.#picture] = [place?.unit ?? 0, place?.picture ?? ""];
      this.proofButton.ariaPressed = String(Boolean(place?.overlay));
    }
    this.momentId = options.moment?.id;

    this.#openUnit();
    if (place) this.timeline?.seek(place.step, place.look);
    else if (options.board ? !this.draggedLine : wasAtEnd && isSameData && !this.transport.playing)
      this.timeline?.go(Infinity);
    else if (options.keepsStep && isSameData && !options.board) this.timeline.seek(step);
    this.draggedLine = false;
    if (this.transport.playing) this.transport.play();
    const { is3d, showsWeights, movesPoints } = this.viewer.picture ?? {};
    const hasNewAxes = !is3d && (showsWeights || movesPoints);
    if (!isSameData) this.viewer.forgetCameras();
    this.#dress(place?.camera ?? (hasNewAxes ? [] : undefined), isSameData ? FOLLOW_SECONDS : 0);
    if (isNewMoment) this.#save();
    if (last && this.run) this.send("moved", this.place);
  }

  get #placeName() {
    return `place${this.options.slot ? `:${this.options.slot}` : ""}`;
  }

  /** Nothing of this slot carries over to the next. A lesson is read from its top. */
  #leaveSlot() {
    this.transport.pause();
    this.#save();
    if (this.options.compact) this.themed.scrollPageUp();
    this.options = this.payload = this.momentId = undefined;
  }

  /** The proof and the loss landscape, which arrive after the run. @param {string} json */
  addInsight(json) {
    /** @type {Insight} */ const insight = unpack(json);
    const key = `${insight.id}:${insight.unit}`;
    const isForAnotherUnit = insight.id === this.payload?.id && insight.unit !== this.#unit;
    if (isForAnotherUnit && json !== this.latestInsight) this.send("unit", this.#unit);
    this.latestInsight = json;
    if (this.#insights.has(key)) return;
    this.#insights = new Map([...this.#insights].filter(([, known]) => known.id === insight.id)).set(key, insight);
    if (insight !== this.#insight) return;
    if (this.viewer.picture.showsWeights) this.#showPicture();
    else this.#moved(0);
  }

  get #insight() {
    return this.#insights.get(`${this.payload?.id}:${this.#unit}`);
  }

  #openUnit() {
    const { payload } = this;
    this.run = payload ? openRecording(payload, this.#unit) : undefined;
    this.#unit = this.run?.unit ?? 0;
    this.#takeDetail();
    this.timeline = this.run && new Timeline(this.run);
    this.presenter.asking = false;
    if (this.timeline) this.transport.load(this.timeline);
    else this.transport.pause();
    const names = payload ? unitNames(payload) : [];
    this.units.hidden = names.length < 2;
    fill(this.units, ...names.map((name, value) => element("option", { value }, name)));
    this.units.value = String(this.#unit);
  }

  /** @returns {boolean} whether the options have exact updates for this run */
  #takeDetail() {
    const { run, options } = this;
    return Boolean(options.detail) && run instanceof NetworkRecording && run.addDetail(unpack(options.detail));
  }

  /** The frames are numbered anew, so the timeline is too. */
  #addDetail() {
    const { update, sought } = this.timeline ?? {};
    if (!this.#takeDetail()) return;
    this.timeline = new Timeline(this.run);
    this.timeline.seek(sought ?? update);
    this.transport.load(this.timeline);
    this.#moved(GLIDE_SECONDS);
    this.#save();
  }

  /** @param {Stride} by @param {number} direction @returns {boolean} whether the step was taken here */
  #step(by, direction) {
    const { timeline, network, presenter } = this;
    if (!(this.run instanceof NetworkRecording)) return presenter.step(timeline, by, direction);
    return (
      network.unfold(by, direction) ||
      presenter.step(timeline, by, direction) ||
      network.stepExactly(timeline, by, direction)
    );
  }

  /** @param {number} unit */
  #chooseUnit(unit) {
    const { update } = this.timeline;
    this.#unit = unit;
    if (this.viewer.picture.isStill) this.#picture = "";
    this.#openUnit();
    if (this.run instanceof NetworkRecording)
      this.timeline.seek(update); // its outputs share one run
    else this.send("unit", unit);
    this.#dress(this.viewer.picture.is3d ? undefined : []);
    this.#save();
  }

  /** Everything that depends on the run or the theme. @param {number[]} [camera] @param {number} [seconds] */
  #dress(camera, seconds) {
    const { run, options } = this;
    const { theme } = this.themed;
    if (!options) return;
    if (options.board) this.drawing.load(options.board, theme);
    this.legend.load(run, theme);
    this.themed.root.classList.toggle("pl-untrained", run?.record.epochs === 0);
    const isNetwork = run instanceof NetworkRecording;
    const cards = isNetwork
      ? this.network.cards
      : [this.arithmetic.root, this.code.root, this.neuron.root, this.progress.root];
    if (this.side.firstChild !== cards[0]) fill(this.side, ...cards);
    this.themed.root.classList.toggle("pl-network", isNetwork);
    this.themed.root.classList.toggle("pl-wide-side", run ? isNetwork : Boolean(options.isNetwork));
    if (isNetwork) this.network.load(run, theme, options);
    else if (run) {
      this.neuron.load(run, theme);
      this.code.load(run);
      this.progress.load(run, theme);
    } else this.arithmetic.explainDrawing(options.isNetwork);
    this.#showPicture(camera, seconds);
  }

  /** @param {number[]} [camera] @param {number} [seconds] for the boundary to glide */
  #showPicture(camera, seconds = 0) {
    const { run, payload, options, viewer } = this;
    const { spec, fellBack } = payload ? choosePicture(payload, this.#picture) : {};
    const picture = run
      ? makePicture(run, spec, this.#insight, this.network.depth)
      : { axes: options.board.axes, sameScale: true, caption: () => this.options.message };
    const dropsZoom = spec?.name !== this.spec?.name && !picture.is3d;
    this.spec = spec;
    this.fellBack = fellBack;
    this.isBoard = Boolean(options.board) && (!run || spec === payload.pictures[0]);
    const axes = this.isBoard && onBoard(options.board, picture.axes);
    if (axes) Object.assign(picture, { isBoard: true, axes, hover: undefined, key: undefined });
    this.drawing.toolbar.hidden = this.drawing.surface.hidden = !this.isBoard;
    this.tabs.offer(
      (payload?.pictures ?? []).map(({ name, title }) => [name, title]),
      spec?.name,
    );
    viewer.root.setAttribute("aria-label", `Plot of ${picture.axes.map((axis) => axis.name).join(", ")}`);
    viewer.show(picture, this.themed.theme, run, camera ?? (dropsZoom ? [] : undefined));
    this.themed.root.dataset.picture = spec?.name ?? "board";
    this.#describe();
    this.#moved(picture.isStill ? 0 : seconds);
  }

  #describe() {
    const { run, options } = this;
    const noWebGl = this.fellBack && "This browser has no WebGL, which 3D needs, so the picture is 2D.";
    if (!run) this.viewer.invalidate(); // the message is the board's caption
    setText(this.result, options.message || run.record.result);
    const isThinned = run instanceof NetworkRecording && run.count < run.updates && !options.canDetail;
    const thinned = isThinned && "This page holds a sample of the updates.";
    setText(this.notes, [noWebGl, options.source, ...(run?.record.notes ?? []), thinned].filter(Boolean).join(" "));
  }

  /** Brings every panel to the timeline's place. @param {number} seconds for the boundary to glide */
  #moved(seconds) {
    const { run, timeline, viewer, transport } = this;
    const { dataset } = this.themed.root;
    const drawn = this.isBoard ? { hidePoints: true, overlay: this.drawing.overlay } : {};
    const insight = this.#insight;
    const { overlayName, movesPoints, showsWeights, isStill } = viewer.picture;
    const hasProof = ((insight?.widest && !movesPoints) || insight?.conflict) && !showsWeights && !isStill;
    this.proofButton.hidden = !hasProof && !overlayName;
    if (!run) {
      Object.assign(dataset, { step: 0, steps: 0 });
      return viewer.moveTo({ wrong: [], rows: [], ...drawn });
    }
    if (viewer.picture.isStill && (seconds || transport.playing)) {
      this.#picture = "";
      return this.#showPicture();
    }
    const { asking, predicts } = this.presenter;
    const moment = run.moment(timeline.frame, timeline.look);
    const isUpdate = moment.kind === "update";
    const state = { isOn: this.presenter.isOn, predicts, asking, playing: transport.playing };
    const waits =
      asking ||
      (run instanceof NetworkRecording && this.network.panels.waits(/** @type {NetworkMoment} */ (moment), state));
    const weights = waits ? moment.before : moment.after;
    // To a class that predicts, the run is over only once its last row has been revealed.
    const isOver = timeline.atEnd && !asking && (!predicts || timeline.look === run.unchangedAfter(timeline.frame));
    const frame = timeline.frame - Number(asking && isUpdate);
    const update = run.updateAt(frame);
    const isSecret = predicts && !isOver;
    const hasOverlay = this.proofButton.ariaPressed === "true";
    const flows = run instanceof NetworkRecording && transport.playing && seconds < GLIDE_SECONDS;
    setText(this.proofButton, overlayName ?? (insight?.conflict ? "Conflicting rows" : "Widest margin"));
    viewer.moveTo(
      {
        frame,
        weights,
        rows: flows ? [] : moment.rows,
        ghost: isUpdate && !waits && !flows ? moment.before : undefined,
        kept: isOver ? run.record.kept : undefined,
        wrong: isSecret ? [] : undefined,
        isSecret,
        proof: hasOverlay ? insight : undefined,
        hasOverlay,
        flows,
        focus: this.network.focus,
        ...drawn,
      },
      flows ? seconds / GLIDING_SHARE : seconds,
    );
    Object.assign(dataset, { step: update, steps: run.updates, over: isOver });
    const soFar = asking ? "what will happen?" : `${whole(update)} update${update === 1 ? "" : "s"} so far`;
    transport.refresh(isSecret ? `Epoch ${whole(Math.max(1, moment.epoch))}: ${soFar}` : undefined, update);
    const epochs = (run.lookAt(timeline.frame) + timeline.look + 1) / run.frames.looksPerEpoch;
    const epoch = isOver && !timeline.look && run.count ? run.record.epochs : epochs;
    if (run instanceof Recording) this.#showSums(run, /** @type {Moment} */ (moment), epoch, seconds);
    else {
      const gone = epoch - Number(waits && isUpdate) / run.frames.looksPerEpoch;
      this.network.show(/** @type {NetworkMoment} */ (moment), timeline, state, gone, flows);
    }
    if (transport.playing) return;
    const { spoken } = run instanceof Recording ? this.arithmetic : this.network.panels;
    setText(this.announcer, `${transport.position.textContent}. ${spoken}`);
  }

  /** A perceptron's side. @param {Recording} run @param {Moment} moment @param {number} epoch @param {number} seconds */
  #showSums(run, moment, epoch, seconds) {
    const { asking } = this.presenter;
    this.arithmetic.show(run, moment, this.themed.theme, this.presenter);
    if (!this.transport.playing || seconds > FOLLOW_SECONDS) this.arithmetic.fit();
    const output = moment.rows.length === 1 && !asking ? moment.values[0].output : undefined;
    this.neuron.show(asking ? moment.before : moment.after, output);
    this.code.show(moment, asking);
    this.progress.point(epoch);
  }

  /** @param {Shown} shown */
  #drawn(shown) {
    const { run, timeline, viewer } = this;
    this.legend.show(viewer.picture, shown, viewer.target);
    const atStart = run && !timeline.frame && !timeline.look && !this.transport.playing;
    const canDrag = atStart && this.options.canDragLine && this.spec.name === "line";
    this.handles.place(canDrag && run instanceof Recording ? run : undefined, shown.weights);
    if (run instanceof NetworkRecording) this.network.panels.draw(shown.weights);
    this.draggedLine ||= Boolean(this.handles.drag);
    this.themed.root.dataset.drawn ??= String(performance.now());
  }

  /** @returns {Place} */
  get place() {
    const { timeline, viewer } = this;
    const picture = this.spec === this.payload.pictures[0] ? "" : this.spec.name;
    const [camera, overlay] = [this.isBoard ? [] : viewer.plot.camera, this.proofButton.ariaPressed === "true"];
    return { unit: this.#unit, step: timeline.update, look: timeline.look, picture, camera, overlay };
  }

  #save() {
    if (this.run && !this.transport.playing)
      remember(this.#placeName, { ...this.place, runId: this.payload.id, momentId: this.momentId });
  }

  #share() {
    this.transport.pause();
    this.send("share", this.place);
  }

  async #saveImage() {
    const caption = `${this.transport.position.textContent}    ${this.legend.caption.textContent}`;
    const href = URL.createObjectURL(await this.viewer.snapshot(caption));
    element("a", { href, download: `perceptron-update-${this.timeline.update}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  close() {
    this.transport.pause();
    this.#save();
    this.scrolling.disconnect();
    for (const part of [this.presenter, this.viewer, this.legend, this.arithmetic, this.progress.chart, this.network])
      part.close();
    this.themed.close();
  }
}
