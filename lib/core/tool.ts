import type { Json } from './validate';

/** A tool as a model is told about it. */
export interface ToolDescription {
  name: string;
  description: string;
  /** A JSON Schema of the arguments. */
  parameters: Record<string, Json>;
}

/** What the model observes. A tool's failure is an observation too. */
export interface Observation {
  text: string;
  failed: boolean;
}

export interface Tool extends ToolDescription {
  call(args: Record<string, Json>, signal: AbortSignal): Observation | Promise<Observation>;
}

export interface ToolUse {
  name: string;
  args: Record<string, Json>;
}

/** What the practice model does next with tools: calls that need no other's result, or the answer. */
export type ToolMove = { thought: string } & ({ uses: ToolUse[] } | { answer: string });

/** The value of a sandbox's last script as text, or why there is none. */
export type ScriptResult =
  { value: string } | { error: string } | { limit: 'steps' | 'time' | 'memory' | 'stack' };

/** Tools that hold something open, such as a server process. */
export interface Toolbox {
  tools: Tool[];
  close(): Promise<void>;
}

/**
 * What only the host can reach. Addresses and commands come from its environment or config file;
 * a spec can only name them. A browser offers none, or stand-ins.
 */
export interface Services {
  /** The names that `openToolbox` knows. */
  toolboxes?: string[];
  openToolbox?(name: string, language: string): Promise<Toolbox>;
  /** Runs scripts in one fresh sandbox, on a thread that can be ended if they overstay. */
  runScripts?(scripts: string[]): Promise<ScriptResult>;
  /** Runs `compute`, perhaps several times, with its slow answer checks made on another thread. */
  withChecksAside?<T>(compute: () => T, signal: AbortSignal): Promise<Awaited<T>>;
  /** The server behind a model's name, if it has one. */
  addressOf?(model: string): string | undefined;
  /** The price that is set for a model which a record names, per million tokens. */
  priceOf?(model: string): { input: number; output: number } | undefined;
  /** The names that `judgeOverHttp` knows. */
  httpEvaluators?: string[];
  judgeOverHttp?(name: string, payload: Json, signal: AbortSignal): Promise<Json>;
}
