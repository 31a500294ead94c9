// The requests and replies of the JSON protocol. protocol.md says what each field means.

export type Color = "black" | "white";
export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";
/** A pos string such as `"h8i9"`, or a list such as `["h8", "i9"]`. */
export type Points = string | readonly string[];

export type Origin = "top" | "bottom";

/** A square of 0 (empty), 1 (Black) and 2 (White), with the top row first. */
export type Board = readonly (readonly number[])[];

export interface Position {
  origin?: Origin;
  size?: number;
  rule?: Rule;
  moves?: Points;
  black?: Points;
  white?: Points;
  board?: Board;
  to_move?: Color;
  colors?: readonly Color[];
  setup?: number;
}

export interface Limits {
  time_ms?: number;
  nodes?: number;
  depth?: number;
  infinite?: boolean;
  report_ms?: number;
  seed?: number;
}

/** Where a stone of one side would make each threat. */
export interface Threats {
  five: string[];
  open_four: string[];
  four: string[];
  three: string[];
}

/** What a move does. Later releases may add tags. */
export type Tag =
  | "five"
  | "open_four"
  | "double_four"
  | "four_three"
  | "four"
  | "double_three"
  | "three"
  | "blocks_four"
  | "blocks_three"
  | "starts_vcf"
  | "threatens_vcf"
  | "trap"
  | "foul_overline"
  | "foul_double_four"
  | "foul_double_three";

export interface Status {
  size: number;
  rule: Rule;
  moves: string[];
  colors: Color[];
  setup: number;
  to_move: Color;
  outcome: { winner: Color | null; reason: string } | null;
  winning_row: string[];
  forbidden: string[];
  fouls: string[];
  can_move: boolean;
  dead: boolean;
  threats: { black: Threats; white: Threats };
  opening: { name: string; characters: string } | null;
}

export interface Candidate {
  move: string;
  tags: Tag[];
  win_rate: number;
  draw_rate: number | null;
  score: string;
  line: string[];
  depth: number;
  nodes: number;
  ms: number;
}

export interface Lines {
  lines: (Candidate & { rank: number })[];
}

export interface Evaluation {
  win_rate: number;
  draw_rate: number | null;
  policy?: number[][];
}

/** Why a move has its verdict. `text` is in English. Later releases may add codes. */
export interface Reason {
  code:
    | `foul_${"overline" | "double_four" | "double_three"}`
    | `misses_${"five" | "vcf" | "win" | "attack" | "double_two" | "two" | "block"}`
    | `allows_${"five" | "open_four" | "double_four" | "four_three" | "double_three"}`
    | `allows_${"vcf" | "trap" | "win" | "attack" | "double_two" | "reply"}`
    | `wastes_${"four" | "three"}`
    | "wrong_block"
    | "near_edge"
    | "far_away";
  move: string;
  text: string;
}

export interface ReviewedMove {
  number: number;
  color: Color;
  move: string;
  tags: Tag[];
  win_rate: number;
  black_win_rate: number;
  accuracy: number | null;
  verdict: string | null;
  reason: Reason | null;
  best: string;
  best_tags: Tag[];
  best_win_rate: number;
  line: string[];
  opening?: string;
}

/** A proof, to be stored or handed to `verify`. docs/formats.md gives its format. */
export interface Proof {
  version: number;
  [field: string]: unknown;
}

export interface Solution {
  result: "win" | "loss" | "unknown";
  move: string | null;
  line: string[];
  nodes: number;
  ms: number;
  others?: string[][];
  solutions?: number;
  complete?: boolean;
  proof?: Proof | null;
}

/** A position with one proved solution. docs/puzzles.md gives its fields. */
export interface Puzzle {
  version: number;
  size: number;
  rule: Rule;
  origin: Origin;
  black: string[];
  white: string[];
  to_move: Color;
  kind: "vcf" | "vct" | "trap" | "defence";
  length: number;
  difficulty: number;
  answers: string[];
  line: string[];
  proof: Proof;
}

/** How far an opening has come. */
export interface Stage extends Position {
  opening_rule: string;
  swapped?: boolean;
  declared?: number;
  offers?: Points;
}

export type Choice =
  | { action: "swap" | "stay" | "keep" }
  | { action: "place"; squares: number[]; declare: number | null }
  | { action: "offer"; count: number };

export interface BookEntry {
  win_rate: number | null;
  score: string | null;
  proved: "win" | "loss" | null;
  nodes: number;
  claim: "win" | "draw" | "loss" | null;
  claimed_score: number | null;
  label: string | null;
  comment: string | null;
}

export interface Advice {
  swap: boolean | null;
  keep: string | null;
  place: string[];
  declare: number | null;
  offer: string[];
  black_win_rate: number | null;
}

export interface Verdict {
  valid: boolean;
  winner: Color;
  rule: Rule;
  positions: number;
  hole: string | null;
  checked: boolean;
  /** How to check more, if a limit ended the check. */
  advice?: string;
}

/** A node of a record's tree. docs/formats.md gives its fields. */
export interface RecordNode {
  parent?: number | null;
  color?: Color;
  move?: [x: number, y: number] | null;
  properties?: Record<string, string[]>;
}

export interface GameRecord {
  version: number;
  size: number;
  rule: Rule;
  moves: [x: number, y: number][];
  colors: Color[];
  to_move: Color;
  black: string | null;
  white: string | null;
  result: string | null;
  comments: (string | null)[];
  setup?: number;
  summary?: string;
  digest?: Record<string, number>;
  tree?: RecordNode[];
}

/** A message in a form that can be translated. Later releases may add codes. */
export interface Coded {
  code: string;
  values: string[];
}

export interface ReadGame {
  record: GameRecord;
  warnings: string[];
  /** One for each warning; absent if there are none. */
  warning_codes?: Coded[];
}

/** Why a request was not carried out. Later releases may add codes. */
export interface Refusal {
  error: string;
  code: string;
  /** The fault in a record, if it is a common one. */
  reason?: Coded;
}

export type Source = ({ text: string } | { base64: string }) & {
  game?: number;
  at?: string;
  origin?: Origin;
  rule?: Rule;
  size?: number;
  default_rule?: Rule;
  default_size?: number;
};

/** For each op: the fields that it takes, its final reply, and its reports. */
export interface Ops {
  status: { fields: Position; reply: Status; report: never };
  move: {
    fields: Position & Limits & { level?: number; time_left_ms?: number; increment_ms?: number };
    reply: Candidate & { resign: boolean; draw: boolean };
    report: Lines;
  };
  analyze: {
    fields: Position &
      Limits & { top?: number; distinct?: boolean; include?: Points; exclude?: Points };
    reply: Lines;
    report: Lines;
  };
  evaluate: {
    fields: Pick<Position, "origin" | "size" | "rule"> & {
      positions: readonly (Points | Board | Omit<Position, "origin">)[];
      policy?: boolean;
    };
    reply: { evaluations: Evaluation[] };
    report: never;
  };
  review: {
    fields: Position & Omit<Limits, "infinite">;
    reply: { moves: ReviewedMove[]; accuracy: Record<Color, number | null> };
    report: { reviewed: number; total: number };
  };
  solve: {
    fields: Position &
      Omit<Limits, "depth"> & {
        only?: "vcf" | "vct";
        shortest?: boolean;
        all?: boolean;
        proof?: boolean;
      };
    reply: Solution;
    report: { nodes: number };
  };
  verify: {
    fields: Omit<Limits, "depth" | "seed"> & { proof: Proof; origin?: Origin };
    reply: Verdict;
    report: { positions: number };
  };
  puzzles: {
    fields: Position & Pick<Limits, "nodes" | "report_ms" | "seed"> & { count?: number };
    reply: { puzzles: Puzzle[] };
    report: { found: number };
  };
  advise: { fields: Stage & Omit<Limits, "depth">; reply: Advice; report: Advice };
  choices: { fields: Stage; reply: { choices: Choice[]; twins?: string[][] }; report: never };
  book: {
    fields: Position;
    reply: { position: BookEntry | null; moves: (BookEntry & { move: string })[] };
    report: never;
  };
  read: { fields: Source; reply: ReadGame & { more: boolean }; report: never };
  write: {
    fields: (Position | { record: Partial<GameRecord>; origin?: Origin }) & {
      format?: "sgf" | "psq" | "pos" | "json" | "lib" | "svg";
      review?: readonly (Partial<ReviewedMove> &
        Pick<ReviewedMove, "move" | "black_win_rate" | "best_win_rate" | "line">)[];
      at?: string;
      numbers?: boolean;
      forbidden?: boolean;
      plain?: boolean;
    };
    reply: {
      text?: string;
      base64?: string;
      warnings: string[];
      warning_codes?: Coded[];
      left_out: string[];
      left_out_codes?: Coded[];
    };
    report: never;
  };
  stop: { fields: Record<string, never>; reply: object; report: never };
}
