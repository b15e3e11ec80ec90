// The data in the page: `Data` and `Code` in mod.rs, and the types of profile.rs.

export interface Data {
  summary: Summary;
  focus: { name: string; breakdown: Breakdown; pictures: number };
  screen_size: [width: number, height: number];
  code: string;
  details: Record<number, string>;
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
  cycles: { mean: number; median: number; p99: number; max: number };
  worst_picture: number | null;
  worst_lines: { place: string; function: string; cycles: number }[];
  startup_cycles: number;
  unfinished_cycles: number;
  sleep_cycles: number;
  timeline: { first: number; cycles: number[]; rates: number[] };
  memory: Memory;
}

export interface Memory {
  statics: number;
  stack: number;
  free: number;
  rom: number;
  code: number;
  largest_in_ram: { name: string; bytes: number }[];
  largest_in_rom: { name: string; bytes: number }[];
}

export interface Cost { self: number; total: number }
export interface SourceLine { file: string; line: number }
export interface Node extends Cost { depth: number; name: string; inlined: boolean }

export interface Breakdown {
  total_cycles: number;
  functions: (Cost & { name: string; calls: number; inlined: boolean })[];
  lines: (Cost & SourceLine & { function: string })[];
  zones: (Cost & { name: string; entries: number })[];
  classes: { name: string; cycles: number; by_width: number[] }[];
  hints: { finding: string; advice: string }[];
  instructions: { address: number; runs: number; cycles: number }[];
  call_tree: Node[];
}

export interface Screen { palette: number[]; pixels: number[]; writes: number[]; cycles: number[] }
export interface Detail extends Breakdown { screen: Screen }

/** A breakdown on show, whose counts are divided by `pictures`. */
export interface View extends Breakdown { pictures: number }

export interface Code {
  instructions: { address: number; text: string; functions: string[]; source: SourceLine | null }[];
  sources: [file: string, text: string][];
}
