// Stands in for node-llama-cpp and its template engine. A token is a character, the token 0 is
// "<end>", and a "model" is a text file that it recites. Some texts make it fail.
import { appendFileSync, readFileSync } from 'node:fs';

const tokenize = (text) =>
  text.split('<end>').flatMap((part, i) => [...(i ? [0] : []), ...Buffer.from(part)]);
const detokenize = (tokens) => String(Buffer.from(tokens)).replaceAll('\0', '<end>');

function sequence(log, reply, contextSize) {
  let held = [];
  const read = (tokens) => {
    held.push(...tokens);
    appendFileSync(log, Buffer.from(tokens));
  };
  return {
    contextSize,
    get nextTokenIndex() {
      return held.length;
    },
    async adaptStateToTokens(tokens) {
      const differs = held.findIndex((token, i) => token !== tokens[i]);
      if (differs >= 0) held = held.slice(0, differs);
    },
    clearHistory: async () => void (held = []),
    evaluateWithoutGeneratingNewTokens: async (tokens) => read(tokens),
    async *evaluateWithMetadata(tokens, wanted, { temperature }) {
      read(tokens);
      for (const token of tokenize(reply)) {
        await new Promise((next) => setTimeout(next, reply.startsWith('slow') ? 50 : 0));
        // Three to one, before the temperature.
        const odds = 3 ** (1 / (temperature || 1));
        const probabilities = new Map([
          [token, odds / (odds + 1)],
          [63, 1 / (odds + 1)],
        ]);
        yield { token, probabilities: wanted.probabilities ? probabilities : undefined };
      }
    },
  };
}

export const getLlama = async () => ({
  cpuMathCores: 1,
  async loadModel({ modelPath }) {
    const reply = readFileSync(modelPath, 'utf8').slice('GGUF'.length).trim();
    if (reply === 'cut short') throw new Error('tensor data is not within the file bounds');
    if (reply === 'too large') throw new Error('failed to allocate buffer');
    if (reply === 'crashing')
      await new Promise(() =>
        setTimeout(() => {
          throw new Error('std::bad_alloc');
        }),
      );
    if (reply === 'killed') process.kill(process.pid, 'SIGKILL');
    const log = new URL('../../../../read.log', import.meta.url);
    return {
      trainContextSize: 4096,
      fileInsights: { totalParameters: 135e6 },
      fileInfo: { metadata: {} },
      tokens: {},
      tokenize,
      detokenize,
      getTokenAttributes: (token) => ({ control: token === 0 }),
      createContext: async ({ contextSize }) => ({
        getSequence: () => sequence(log, reply, contextSize.max),
      }),
    };
  },
});

export class Template {
  render({ messages }) {
    return messages.map(({ content }) => `${content}<end>`).join('');
  }
}
