/** The parts of node-llama-cpp that are used. It is not installed when the types are checked. */

export interface Sampling {
  temperature: number;
  seed: number;
  topK: number;
  topP: number;
  grammarEvaluationState?: object;
}

export interface Sequence {
  nextTokenIndex: number;
  contextSize: number;
  adaptStateToTokens(tokens: number[], allowShift: boolean): Promise<void>;
  clearHistory(): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  /** It ends at the model's end-of-turn token. */
  evaluateWithMetadata(
    tokens: number[],
    wanted: { probabilities: boolean },
    sampling: Sampling,
  ): AsyncIterable<{ token: number; probabilities?: Map<number, number> }>;
}

export interface LlamaModel {
  trainContextSize: number;
  fileInsights: { totalParameters: number };
  fileInfo: { metadata: { tokenizer?: { chat_template?: string } } };
  tokens: {
    bos: number | null;
    bosString: string | null;
    eosString: string | null;
    shouldPrependBosToken: boolean;
  };
  tokenize(text: string, special: boolean, option?: 'trimLeadingSpace'): number[];
  detokenize(tokens: number[], special?: boolean, before?: number[]): string;
  getTokenAttributes(token: number): { control: boolean };
  createContext(options: {
    contextSize: { min: number; max: number };
    sequences: number;
    threads?: number;
  }): Promise<{ getSequence(): Sequence }>;
}

export interface Llama {
  cpuMathCores: number;
  maxThreads: number;
  loadModel(options: { modelPath: string }): Promise<LlamaModel>;
  createGrammar(options: { grammar: string }): Promise<object>;
  createGrammarForJsonSchema(schema: object): Promise<object>;
}

export interface Runtime {
  getLlama(options: object): Promise<Llama>;
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: object }) => object;
}

/** `@huggingface/jinja`, which comes with it. */
export interface Jinja {
  Template: new (source: string) => { render(values: object): string };
}
