// Written by `python -m maillon.web.page_types` from the workbench's models.

export type Analyse = {
  position: Setup;
  engine?: "own" | "outside";
};

export type Answer = {
  /** The proof's move, if it was the winner's turn. */
  reply: string | null;
  position: Position;
  zones: ZoneJson[];
};

export type Attempt = {
  position: Position;
  ends: string[];
  carrier: string[];
  state: "open" | "joined" | "lost";
  reply: string | null;
  answers: string[];
};

export type BeckArgument = {
  steps: BeckStep[];
  dead: boolean;
  refutations: string[] | null;
};

export type BeckStep = {
  name: "corner" | "reply" | "recoloured" | "mirrored" | "removed";
  position: Position;
  supposed: Color;
  winner: Color | null;
};

export type Branch = {
  node: number;
  seats: Seats;
  clock?: Clock | null;
};

export type Candidate = {
  /** An estimate; null if an engine gives none. */
  black_win_rate: number | null;
  proved: Color | "draw" | null;
  move: string;
  visits: number;
  pv: string[];
};

export type Candidates = {
  position: Setup;
  moves: string[];
};

export type CatalogueEntry = {
  name: string;
  kind: "edge" | "interior" | "ladder";
  design: Design;
};

export type Chosen = {
  move: string | null;
};

export type Clock = {
  seconds: number;
  increment?: number;
};

export type Color = "black" | "white";

export type ColorScore = {
  games: number;
  wins: number;
  losses: number;
  game: Variant;
  cols: number;
  rows: number;
  color: Color;
};

export type Created = {
  id: string;
};

export type Deleted = {
  deleted: string;
};

export type Deletion = {
  /** By default the last. */
  deletion?: number | null;
};

export type Design = {
  cols: number;
  rows: number;
  black: string[];
  carrier: string[];
  ends: string[];
  ladder: number | null;
};

export type Details = {
  title?: string | null;
  black?: string | null;
  white?: string | null;
  event?: string | null;
  date?: string | null;
};

export type Diagram = {
  text: string;
};

export type Doomed = {
  filter: Filter;
};

export type Drill = {
  name: string;
  moves?: string[];
  seed?: number;
};

export type DrillTurn = {
  holds: boolean;
  intrusion: string | null;
  answers: string[];
};

export type Duel = {
  steps: Theft[];
  victim_loses: "real" | "imagined" | null;
};

export type DuelSetup = {
  cols?: number;
  rows?: number | null;
  game?: Variant;
  opening?: Opening;
  black?: string[];
  white?: string[];
  to_move?: Color | null;
  moves?: string[];
  program?: Stock | "outside";
  seed?: number;
  spare?: string | null;
};

export type Edge = "north" | "south" | "west" | "east";

export type Edit = {
  action: "move" | "resign" | "pause" | "resume" | "play" | "stone" | "turn" | "mark" | "label" | "comment" | "promote" | "delete" | "undo" | "redo" | "name";
  /** The revision that the change was made on. */
  revision: number;
  node?: number;
  move?: string;
  cell?: string;
  color?: Color | null;
  shape?: "circle" | "cross" | "square" | "triangle" | null;
  text?: string;
  details?: Details;
};

export type Ending = "chain" | "resignation" | "time" | "forfeit" | "unstated" | "draw" | "void";

export type Evaluation = {
  /** An estimate; null if an engine gives none. */
  black_win_rate: number | null;
  proved: Color | "draw" | null;
  move: string | null;
  visits: number;
  moves: Candidate[];
  swap_map: Record<string, Judgement> | null;
};

export type ExerciseMove = {
  position?: LessonSetup | null;
  move?: string | null;
  seed?: number;
};

export type Explain = {
  position: Setup;
  seconds?: number;
};

export type Explained = {
  winner: Color;
  tactics: number;
  replies: number;
  shipped: boolean;
  strategy: string;
  proof: string;
  book: string;
};

export type Explored = {
  games: number;
  moves: PlayedMove[];
  examples: PlayedGame[];
};

export type Exploring = {
  position: Setup;
  player?: string;
  /** The player's side of the position. */
  color?: Color | null;
  /** The cells to match, if not all. */
  corner?: string[] | null;
  any_size?: boolean;
  examples?: number;
};

export type Filter = {
  player?: string;
  opponent?: string;
  text?: string;
  title?: string;
  size?: [number, number] | null;
  variant?: Variant | null;
  result?: "black" | "white" | "draw" | "none" | "won" | "lost" | null;
  since?: string;
  until?: string;
  kind?: "played" | "imported" | "study" | null;
  unfinished?: boolean;
  imported_in?: number | null;
  ids?: string[] | null;
};

export type FoundCarrier = {
  carrier: string[];
  name: string | null;
};

export type FoundCarriers = {
  templates: FoundCarrier[];
  complete: boolean;
};

export type Frontier = {
  cols: number;
  winning: string[];
  losing: string[];
};

export type GameLink = {
  url: string | null;
  reason: string | null;
};

export type Gifts = {
  position: Position;
  winner: Color | "draw" | null;
  after: Record<string, Color | "draw" | null>;
  helps: string[];
  hurts: string[];
};

export type Growth = {
  position: Position;
  branches: number | null;
  branches_log10: number;
  solved: boolean;
  nodes: number;
  cpu_s: number;
};

export type HeadToHead = {
  games: number;
  wins: number;
  losses: number;
  name: string;
};

export type Hint = {
  position: Setup;
};

export type Imported = {
  /** The ids of the games, whether new or already there. */
  games: string[];
  added: number;
  duplicates: number;
  refused: number;
  refusals: string[];
  /** What the reader had to assume. */
  notes: string[];
  /** Of the import, if it has added a game. */
  number: number | null;
};

export type Importing = {
  share: number;
  added: number;
  duplicates: number;
  refused: number;
};

export type Imports = {
  imports: PastImport[];
  /** How many deleted games can still be brought back. */
  deleted: number;
};

export type Info = {
  api: number;
  version: string;
  /** Their names, from level 1. */
  levels: string[];
  /** The name of the outside engine, if there is one. */
  outside: string | null;
  engine_side: number;
  searches: Load;
};

export type Judge = {
  position: Setup;
  move: string;
  engine?: "own" | "outside";
};

export type Judgement = {
  /** An estimate; null if an engine gives none. */
  black_win_rate: number | null;
  proved: Color | "draw" | null;
};

export type LadderRun = {
  color: Color;
  edge: Edge;
  path: string[];
  escapes: boolean | null;
  carrier: string[];
};

export type LessonSetup = {
  cols?: number;
  rows?: number | null;
  game?: Variant;
  opening?: Opening;
  black?: string[];
  white?: string[];
  to_move?: Color | null;
  moves?: string[];
};

export type LessonSize = {
  cols: number;
  game?: Variant;
};

export type Link = {
  color: Color;
  ends: [string, string];
  carrier: string[];
  bridge: boolean;
  /** In the catalogue of templates, unless it is a bridge. */
  name: string | null;
};

export type Listing = {
  total: number;
  games: Summary[];
};

export type Load = {
  running: number;
  waiting: number;
};

export type MatchState = {
  seats: Record<Color, Seat>;
  turn: Color | null;
  can_undo: boolean;
  clock: Clock | null;
  left: Record<Color, number> | null;
  running: boolean;
  paused: boolean;
};

export type Mistake = {
  game: Summary;
  ply: number;
  node: number;
  move: string;
  best: string | null;
  loss: number;
  proved: boolean;
  phase: Phase;
  kind: MistakeKind;
};

export type MistakeKind = "resigned" | "swap" | "bridge" | "left" | "followed" | "local" | "direction" | "other";

export type MistakeReport = {
  mistakes: Mistakes;
  unsolved: number;
  solved: number;
};

export type Mistakes = {
  name: string;
  games: number;
  reviewed: number;
  phases: Record<Phase, Tally>;
  kinds: Record<MistakeKind, Tally>;
  worst: Mistake[];
};

export type MistakesOf = {
  player: string;
  phase?: Phase | null;
  kind?: MistakeKind | null;
  worst?: number;
};

export type MoveEstimate = {
  move: string;
  /** For the person who plays it. Exact only if proved. */
  win_rate: number;
  proved: boolean;
};

export type NewGame = {
  setup?: Setup;
  seats?: Seats | null;
  clock?: Clock | null;
  title?: string;
};

export type Opening = "free" | "swap" | "no-centre";

export type OpeningMap = {
  winning: string[];
  drawing: string[];
  losing: string[];
  /** The winning moves that end the game before any swap. */
  final: string[];
  centre: string[];
  winner: Color | "draw";
  swap: Color | "draw";
  no_centre: Color | null;
};

export type OpeningScore = {
  games: number;
  wins: number;
  losses: number;
  game: Variant;
  cols: number;
  rows: number;
  move: string;
  answered: number;
  swapped: number;
};

export type OptionJson = {
  key: string;
  cells: string[];
};

export type Origin = {
  title: string;
  black: string;
  white: string;
  move: number;
};

export type Outcome = {
  winner: Color | null;
  ending: Ending;
};

export type OwnAttempt = {
  game: string;
  ply: number;
  /** Null puts the puzzle off. */
  move: string | null;
  /** False once the puzzle has been missed. */
  counts?: boolean;
};

export type OwnPuzzle = {
  game: string;
  ply: number;
  node: number;
  position: Position;
  last: string | null;
  played: string;
  answer: string;
  misses: number;
};

export type OwnVerdict = {
  /** Proved either way; null if the solver cannot tell. */
  wins: boolean | null;
  reply: string | null;
};

export type PairingCheck = {
  endings: number;
  won: number;
};

export type Pairs = {
  color: Color;
  pairs: string[][];
  check: PairingCheck | null;
};

export type PastImport = {
  number: number;
  name: string;
  time: number;
  games: number;
};

export type Phase = "opening" | "middle" | "endgame";

export type PlayedGame = {
  game: Summary;
  node: number;
  move: string | null;
};

export type PlayedMove = {
  move: string;
  twins: string[];
  color: Color;
  games: number;
  wins: number;
  losses: number;
};

export type PlayerNames = {
  names: string[];
};

export type Ply = {
  ply: number;
  /** Its index in the game's tree. */
  node: number;
  move: string;
  color: Color;
  before: Judgement;
  after: Judgement;
  best: string | null;
  line: string[];
  loss: number | null;
  verdict: Verdict;
  verdict_proved: boolean;
  checked: boolean;
  reason: Reason | null;
  explanation: Remark[];
};

export type PosedPuzzle = {
  position: Position;
  answer: string;
  difficulty: number;
  played: string | null;
  strategy: string;
  refutations: Record<string, string>;
  origin: Origin | null;
};

export type Position = {
  game: Variant;
  cols: number;
  rows: number;
  /** The opening rule, or 'free' once it no longer applies. */
  opening: Opening;
  black: string[];
  white: string[];
  to_move: Color;
  legal: string[];
  can_swap: boolean;
  over: boolean;
  winner: Color | "draw" | null;
  chain: string[];
  /** The steps of the chain, to draw it by. */
  links: [string, string][];
};

export type Practice = {
  puzzle: OwnPuzzle | null;
  unsolved: number;
  solved: number;
};

export type Profile = {
  games: number;
  wins: number;
  losses: number;
  name: string;
  boards: ColorScore[];
  opponents: HeadToHead[];
  openings: OpeningScore[];
  replies: OpeningScore[];
};

export type ProgramMove = {
  move: string | null;
  position: Position;
};

export type PuzzleBatch = {
  sheet: string | null;
  sgf: string | null;
  puzzles: PosedPuzzle[];
};

export type PuzzleFiles = {
  sheet: string | null;
  sgf: string | null;
};

export type Puzzles = {
  size?: number | null;
  difficulty?: number | null;
  count?: number;
  seed?: number;
};

export type PuzzlesSoFar = {
  puzzles: PosedPuzzle[];
};

export type Reason = {
  kind: ReasonKind;
  color: Color;
  cells: string[];
  key: string | null;
  ends: string[];
};

export type ReasonKind = "threat" | "must-play" | "connection" | "allowed" | "other";

export type Remark = {
  /** In the reader's language and colours. */
  text: string;
  proved: boolean;
};

export type Reply = {
  game: string;
  revision: number;
};

export type Restored = {
  restored: number;
};

export type Review = {
  game: string;
  engine?: "own" | "outside";
  seconds?: number | null;
  again?: boolean;
};

export type ReviewAll = {
  player: string;
  seconds?: number | null;
};

export type Reviewed = {
  plies: Ply[];
  losing_ply: number | null;
  /** After this many moves the game is proved lost. */
  lost_by: number | null;
  /** The first and the last ply of a slow decline. */
  slide: number[] | null;
  /** The one to show first. */
  turning_ply: number | null;
  /** At the start and after each ply, by the colours with which the players end. */
  curve: Judgement[];
  /** Whether the players swapped sides. */
  exchanged: boolean;
  conclusion: Remark[];
  /** False if an earlier version of Maillon made it. */
  current: boolean;
};

export type Reviewing = {
  done: number;
  total: number;
};

export type ReviewingAll = {
  done: number;
  total: number;
  /** Of the game in hand. */
  share: number;
};

export type Revision = {
  revision: number;
  fresh: boolean;
};

export type Search = {
  filter?: Filter;
  sort?: string;
  offset?: number;
  limit?: number;
};

export type Seat = {
  kind?: "human" | "engine" | "outside" | "pairing";
  /** For our engine; full strength if null. */
  level?: number | null;
  /** Only a label. The server names engines. */
  name?: string;
};

export type Seats = {
  black?: Seat;
  white?: Seat;
};

export type Setup = {
  cols?: number;
  rows?: number | null;
  game?: Variant;
  opening?: Opening;
  black?: string[];
  white?: string[];
  to_move?: Color | null;
  moves?: string[];
};

export type SetupForColor = {
  cols?: number;
  rows?: number | null;
  game?: Variant;
  opening?: Opening;
  black?: string[];
  white?: string[];
  to_move?: Color | null;
  moves?: string[];
  color?: Color;
};

export type SetupForProgram = {
  cols?: number;
  rows?: number | null;
  game?: Variant;
  opening?: Opening;
  black?: string[];
  white?: string[];
  to_move?: Color | null;
  moves?: string[];
  program?: Stock | "outside";
  seed?: number;
  spare?: string | null;
};

export type Sheet = {
  puzzles: PosedPuzzle[];
};

export type Shrinking = {
  tactics: number | null;
};

export type Solve = {
  position: Setup;
  all_moves?: boolean;
  seconds?: number;
};

export type Solved = {
  winner: Color | "draw" | null;
  move: string | null;
  winning_moves: string[] | null;
  nodes: number;
  seconds: number;
  /** An address to download it from. */
  proof: string | null;
};

export type Solving = {
  nodes: number;
  seconds: number;
  winning: string[];
  losing: string[];
  open: string[];
};

export type State = {
  id: string;
  revision: number;
  players: Record<Color, string>;
  details: Details;
  opening: Opening;
  /** How the main line ended. */
  outcome: Outcome | null;
  can_undo: boolean;
  can_redo: boolean;
  /** The tree: each line comes before its alternatives. */
  nodes: Step[];
  /** The index of the node that the fields below describe. */
  node: number;
  position: Position;
  /** How the game has ended here, if it has. */
  ending: Outcome | null;
  /** The move that takes over the first stone, if legal. */
  swap: string | null;
  last: string | null;
  /** As pictures number the stones. */
  numbers: Record<string, number>;
  comment: string;
  labels: Record<string, string>;
  marks: Record<string, "circle" | "cross" | "square" | "triangle">;
  match: MatchState | null;
};

export type Step = {
  parent: number | null;
  move: string | null;
  color: Color | null;
  ply: number;
  setup: boolean;
  commented: boolean;
};

export type Stock = "first" | "random" | "circuit" | "engine";

export type Structure = {
  connections: Link[];
  ladders: LadderRun[];
  /** Empty once connections alone decide the game. */
  must_play: string[];
  dead: string[];
  captured: Record<string, Color>;
};

export type Suggestion = {
  move: string;
};

export type Summary = {
  id: string;
  changed: number;
  game: Variant;
  cols: number;
  rows: number;
  shannon: boolean;
  black: string[];
  white: string[];
  plies: number;
  winner: Color | "draw" | null;
  ending: Ending | null;
  players: Record<Color, string>;
  seats: Record<Color, Seat> | null;
  title: string;
  event: string;
  date: string;
  source: string | null;
  copy: boolean;
};

export type Tally = {
  mistakes: number;
  proved: number;
};

export type TemplateQuestion = {
  position: Setup;
  ends?: string[];
  carrier: string[];
  /** In place of the ends. */
  ladder?: 2 | 3 | 4 | null;
  minimise?: boolean;
  seconds?: number;
};

export type TemplateVerdict = {
  valid: boolean | null;
  minimal: boolean | null;
  spare: string[];
  complete: boolean;
  proof: string | null;
  carrier: string[];
  name: string | null;
  diagram: string;
  answers: Record<string, string>;
  refutations: string[];
  counters: Record<string, string>;
  /** Whether the proof is only of each pair. */
  pairs_only: boolean;
  distance: number | null;
};

export type Theft = {
  move: string | null;
  by_thief: boolean;
  advice: string | null;
  /** The real cell that the advice stands for. */
  wanted: string | null;
  spare: string | null;
  real: Position;
  imagined: Position;
};

export type Tree = {
  position: Position;
  count: TreeCount | null;
  root: TreeNode | null;
  estimate_log10: number | null;
};

export type TreeCount = {
  branches: number;
  black_wins: number;
  white_wins: number;
  draws: number;
  games: number;
  winner: Color | "draw";
};

export type TreeNode = {
  move: string | null;
  black: string[];
  white: string[];
  winner: Color | "draw";
  height: number;
  in_strategy: boolean;
  children: TreeNode[];
};

export type Uploaded = {
  upload: string;
};

export type Uploads = {
  uploads: string[];
};

export type Variant = "hex" | "y" | "torus";

export type Verdict = "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "lost" | "unrated";

export type Walk = {
  region: string[];
  steps: [[number, number], [number, number]][];
  winner: Color;
  chain: string[];
};

export type Watch = {
  game: string;
  /** Whether the clocks are shown, and may run. */
  playing?: boolean;
};

export type ZoneJson = {
  /** Its number in the book. */
  tactic: number | null;
  name: string | null;
  cells: string[];
  /** What the zone joins; nothing, for captured cells. */
  ends: string[];
  options: OptionJson[];
  answers: Record<string, string>;
};

export type Gets = {
  "/catalogue": CatalogueEntry[];
  "/games": Listing;
  "/info": Info;
  "/lab/frontier": Frontier;
  "/lab/openings": OpeningMap[];
  "/library/imports": Imports;
  "/library/player": Profile;
  "/library/players": PlayerNames;
  "/library/practice": Practice;
};

export type Posts = {
  "/diagram": Design;
  "/games": Created;
  "/import": Imported;
  "/lab/beck": BeckArgument;
  "/lab/currents": Record<string, number>;
  "/lab/duel": Duel;
  "/lab/extra-stone": Gifts;
  "/lab/growth": Growth;
  "/lab/openings": OpeningMap | null;
  "/lab/pairing/pairs": Pairs;
  "/lab/pairing/reply": ProgramMove;
  "/lab/reduce": Position[];
  "/lab/reply": ProgramMove;
  "/lab/steal": Theft;
  "/lab/tree": Tree;
  "/lab/walk": Walk;
  "/library/delete": Deletion;
  "/library/explore": Explored;
  "/library/mistakes": MistakeReport;
  "/library/purge": Imports;
  "/library/restore": Restored;
  "/library/search": Listing;
  "/library/uploads": Uploaded;
  "/position": Position;
  "/structure": Structure;
};

export type Tasks = {
  "analyse": { body: Analyse; progress: Evaluation; result: Evaluation };
  "drill": { body: Drill; progress: null; result: DrillTurn };
  "estimate-moves": { body: Candidates; progress: MoveEstimate[]; result: MoveEstimate[] };
  "explain": { body: Explain; progress: Shrinking; result: Explained };
  "find": { body: TemplateQuestion; progress: FoundCarriers; result: FoundCarriers };
  "hint": { body: Hint; progress: null; result: Suggestion };
  "import": { body: Uploads; progress: Importing; result: Imported };
  "judge": { body: Judge; progress: null; result: Ply | null };
  "practise": { body: OwnAttempt; progress: null; result: OwnVerdict };
  "puzzles": { body: Puzzles; progress: PuzzlesSoFar; result: PuzzleBatch };
  "reply": { body: Reply; progress: null; result: Chosen };
  "review": { body: Review; progress: Reviewing; result: Reviewed };
  "review-all": { body: ReviewAll; progress: ReviewingAll; result: null };
  "sheet": { body: Sheet; progress: null; result: PuzzleFiles };
  "solve": { body: Solve; progress: Solving; result: Solved };
  "template": { body: TemplateQuestion; progress: null; result: TemplateVerdict };
  "watch": { body: Watch; progress: Revision; result: null };
};
