// What the page and its worker say to each other. The Python side is in sitting.py and scene.py.

interface GameData {
  name: string;
  /** The same for every page of this very game. */
  key: string;
  /** With no moves. */
  save: string;
  /** Packed native modules, by the fingerprint of their text. */
  modules: Record<string, string>;
}

type Order =
  | { do: "open"; save: string | null }
  | { do: "advance" | "ready" | "undo" | "why" | "log" | "look" | "hint" | "back" }
  | { do: "note" | "type"; text: string }
  | { do: "press"; number: number }
  | { do: "point"; kind: "card" | "zone"; number: number }
  | { do: "explain"; action: string };

type Message = { files: Record<string, string> } | { game: GameData } | { order: Order };

interface Line {
  text: string;
  role: string;
}

/** An answer has `said`. Anything that may have changed the table has `news`, and all that follows it here. */
interface Reply {
  failure?: string;
  save?: string;
  isSaveRefused?: boolean;
  notes?: string[];
  said?: Line[];
  news?: Line[];
  isWiped?: boolean;
  turn?: Turn | null;
  result?: string | null;
  canUndo?: boolean;
  scene?: Scene;
  choices?: Choices;
}

interface Turn {
  seat: number;
  kind: "bot" | "hand-over" | "person";
}

interface Choices {
  question: string;
  buttons: { number: number; label: string; note: string; about: string; isLastResort: boolean }[];
  barred: { action: string; label: string }[];
  canGoBack: boolean;
  /** How to type what there is no room for. */
  more: string;
}

interface Scene {
  seats: Seat[];
  /** Family by family. */
  shared: Zone[][];
  spots: Spot[];
  links: { start: string; end: string; label: string }[];
  captions: string[];
}

type Labelled = [label: string, value: string];

interface Seat {
  number: number;
  role: string;
  score: string | null;
  isViewer: boolean;
  isToMove: boolean;
  isWinner: boolean;
  values: Labelled[];
  zones: Zone[];
}

interface Spot {
  word: string;
  row: number;
  column: number;
  /** Whether its word is a zone's name. */
  isZone: boolean;
  zones: Zone[];
  markers: { name: string; seat: number | null; isMain: boolean }[];
}

interface Zone {
  number: number;
  name: string;
  /** How its name begins. */
  family: string;
  count: number;
  lie: "pile" | "fan" | "row" | "column";
  isTarget: boolean;
  /** The top one is last. */
  cards: (Card | { face: null; copies: number })[];
}

interface Card {
  number: number;
  name: string;
  face: Face;
  copies: number;
  isReversed: boolean;
  playedBy: number | null;
  values: Labelled[];
  isTarget: boolean;
  isChosen: boolean;
}

/** As in tabletop/faces.py. */
interface Face {
  title: string;
  body: string;
  index: string;
  corners: string[];
  emblem: string;
  pips: number;
  figure: string;
  details: Labelled[];
  colour: string;
}

/** What the table does when it is touched. */
interface Hands {
  card(card: Card, zone: Zone): void;
  zone(zone: Zone): void;
}
