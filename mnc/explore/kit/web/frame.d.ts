// A frame, once its parts are put together. Lengths are the figure's pixels, from its top left.

/** Points are x, y, x, y, …; colours are bytes r, g, b, a, …. A short list repeats. */
export type Numbers = ArrayLike<number> & Iterable<number>;
/** Left, top, right, bottom. */
export type Box = number[];
export type Point = number[];

export interface Frame {
  size: number[];
  /** Pixels in a typographic point. */
  point: number;
  /** Null where an axes is hidden. */
  panels: (Panel | null)[];
  /** The pieces that a narrow screen shows one under another. */
  strips: Box[];
  layers: Layer[];
}

export interface Panel {
  box: Box;
  /** What a zoomed view may fill. */
  room: Box;
  title: string;
  zooms: boolean;
  x: Scale | null;
  y: Scale | null;
}

export interface Scale {
  label: string;
  kind: string;
  /** The values at even steps along the axis. */
  stops: Numbers;
  /** Ticks that are words, and so cannot be made afresh. */
  named: [number, string][] | null;
  percent: boolean;
}

export interface Layer {
  panel: number | null;
  strokes: Stroke[];
  zooms?: boolean;
  /** The layer keeps its size, and follows this point. */
  anchor?: Numbers;
  items?: Items | null;
}

export interface Pen {
  xy: Numbers;
  fill?: Numbers;
  line?: Numbers;
  width?: Numbers;
  dash?: Numbers;
  cap?: CanvasLineCap;
  join?: CanvasLineJoin;
  clip?: boolean;
  tick?: boolean;
}
/** Path i ends before point ends[i]. The codes are matplotlib's. */
export type Paths = Pen & { kind: "paths"; ends: Numbers; codes?: Numbers };
/** Circles, unless there is a shape of radius 1. */
export type Marks = Pen & {
  kind: "marks";
  radius: Numbers;
  shape?: { xy: Numbers; codes: Numbers };
};
/** With the nodes' radii, they are arrows. `loop` is the radius of a loop. */
export type Edges = Pen & { kind: "edges"; pairs: Numbers; radius?: Numbers; loop?: number };
/** Each run is its text, its offset from the start of the baseline, and its size. */
export type Writing = Pen & {
  kind: "text";
  runs: [string, number, number, number][];
  length: number;
  align: number;
  angle?: number;
  bold?: boolean;
  italic?: boolean;
};
/** `xy` holds the outer corners of the first and the last pixel. With `cells`, each is a datum. */
export type Pixels = Pen & {
  kind: "image";
  columns: number;
  pixels: Numbers;
  smooth?: boolean;
  cells?: boolean;
};
export type Stroke = Paths | Marks | Edges | Writing | Pixels;

export type Columns = [string, ArrayLike<number | string | null>][];

/** What can be pointed at: the points `xy`, or else the paths or cells of the layer's strokes. */
export interface Items {
  xy?: Numbers;
  radius?: Numbers | null;
  /** The points lie on a curve. */
  joined?: boolean;
  /** A bar's place and height, as data. */
  at?: Numbers;
  title?: string;
  names?: string[];
  labels?: string[];
  values?: Columns;
  members?: string[][];
  /** True means by degree. */
  prominence?: Numbers | true;
  graph?: {
    pairs: Numbers;
    highlighted: Numbers;
    directed: boolean;
    movable: boolean;
    values: Columns;
  };
}

export interface Gesture {
  kind: string;
  panel: number;
  /** Where it ended, in the frame's pixels. */
  at: Point;
  node?: string;
  other?: string;
  edge?: string[];
  nodes?: string[];
}

export interface Options {
  /** Begins the text description, and names a saved picture. */
  title?: string;
  /** The kinds of gesture that somebody answers. */
  gestures?: string[];
  /** Whether a click sets a control. */
  picks?: boolean;
  /** False writes no names beside nodes. */
  names?: boolean;
  /** Adds to a picture before it is saved. */
  finish?: (canvas: HTMLCanvasElement) => HTMLCanvasElement;
  onGesture?: (gesture: Gesture) => void;
  onSelect?: (names: string[]) => void;
}
