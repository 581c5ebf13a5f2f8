// The types that several modules name in their JSDoc.

type Recording = import("./replay/recording.js").Recording;
type Moment = import("./replay/recording.js").Moment;
type NetworkRecording = import("./network/recording.js").NetworkRecording;
type NetworkMoment = import("./network/recording.js").NetworkMoment;
type AnyRecording = Recording | NetworkRecording;
type AnyPayload = Payload | NetworkPayload;
/** A neuron that is pointed at. */
type Focus = { layer: number; neuron: number };
type Timeline = import("./replay/timeline.js").Timeline;
type Theme = import("./shared/theme.js").Theme;
type Pen = import("./plot/pen.js").Pen;
type View = import("./plot/plot.js").View;
type Viewer = import("./pictures/viewer.js").Viewer;
type Picture = import("./pictures/viewer.js").Picture;
type Shown = import("./pictures/viewer.js").Shown;
type Stride = "row" | "update" | "epoch";
/** Tells Python what the visitor did, and gives that action's number. */
type Send = (name: string, ...values: unknown[]) => number | undefined;

type Child = Node | string | false | undefined;
type Tags = HTMLElementTagNameMap & Omit<SVGElementTagNameMap, keyof HTMLElementTagNameMap>;
type ElementOf<S> = S extends `${infer Tag}.${string}` ? ElementOf<Tag> : S extends keyof Tags ? Tags[S] : HTMLElement;
type Aimed<E> = E & { target: HTMLElement };
type Listeners = { [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: Aimed<HTMLElementEventMap[Type]>) => void };

/** plotly.js comes without types. */
type Untyped = any;
declare var Plotly: Untyped;
