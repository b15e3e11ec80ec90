// The data in the page: `Data` in mod.rs, and what it holds. docs/profile-json.md has the meanings.

export interface Data {
  summary: Summary;
  screen_size: [width: number, height: number];
  focus: string;
  code: string;
  baseline: string | null;
  differences: string | null;
  replay: Replay;
}

export interface Replay { module: string; run: string; stages: [first: number, stage: string][] }
export interface Statistics { mean: number; median: number; p99: number; max: number }
export interface SourceLine { file: string; line: number }
export interface Place { function: string; source: SourceLine | null }
export interface Blame {
  picture: number;
  compared_with: number | null;
  lines: (Place & { place: string; cycles: number })[];
}

export interface Summary {
  title: string;
  parameter: string;
  budget: number;
  first_frame: number;
  frames: number;
  stopped: string | null;
  pictures: number;
  late: number;
  cycles: Statistics;
  budget_share: Statistics;
  worst_by_budget: Blame | null;
  fixed_work: { cycles: Statistics; budget_share: Statistics; worst: Blame } | null;
  spikes: { period: number; rise: number; example: Blame }[];
  startup_cycles: number;
  sleep_cycles: number;
  timeline: { first: number; cycles: number[]; rates: number[]; filling: number[] };
  memory: Memory;
}

export interface StackFrame { name: string; bytes: number; source: SourceLine | null }

export interface Memory {
  statics: number;
  stack: number;
  free: number;
  rom: number;
  code: number;
  largest_in_ram: { name: string; bytes: number }[];
  largest_in_rom: { name: string; bytes: number }[];
  largest_frames: StackFrame[];
  deepest_calls: StackFrame[];
}

export interface Cost { self: number; total: number }
export interface CallNode extends Cost { depth: number; name: string; inlined: boolean; own: boolean; filling: number }
export interface Line extends Cost, SourceLine { function: string; own: boolean; direct: number; filling: number; callee: string | null }
export interface Screen { palette: number[]; pixels: number[]; writes: number[]; cycles: number[] }

/** The part of a breakdown that a baseline has too. */
export interface Costs {
  total_cycles: number;
  filling_cycles: number;
  functions: (Cost & { name: string; own: boolean; charged: number; filling: number; calls?: number; inlined?: boolean })[];
  zones: (Cost & { name: string; entries?: number; fills_time?: boolean })[];
  call_tree: CallNode[];
  picture?: number | null;
  screen?: Screen | null;
  lines?: Line[];
}

export interface Breakdown extends Costs {
  lines: Line[];
  classes: { name: string; cycles: number; by_width: number[] }[];
  hints: (Place & { place: string; saving: number; finding: string; advice: string })[];
  instructions: { address: number; runs: number; cycles: number }[];
}

export interface Focus { name: string; breakdown: Breakdown; pictures: number }
export interface Baseline { cycles: { mean: number }; after_startup: Costs; details: Costs[] }

/** What a breakdown is called on the page, and how many pictures its counts are divided by. */
interface Heading { name: string; pictures: number }
/** The picture, or the mean of pictures, that the page is about. */
export interface Subject extends Breakdown, Heading {}
/** What it is compared with. */
export interface Reference extends Costs, Heading {}

/** All that the parts of the page draw from. */
export interface Scene { subject: Subject; reference: Reference | null; opensLibraries: boolean }

export interface Code {
  functions: string[];
  lines: SourceLine[];
  instructions: { address: number; text: string; scopes: [name: number, line: number | null][]; charged: number }[];
  sources: [file: string, text: string][];
}
