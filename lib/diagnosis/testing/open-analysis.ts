import { onTestFinished } from 'vitest';
import type { Model, ModelRequest, Sample } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { readImport } from '@/lib/formats';
import { builtInModels } from '@/lib/models';
import { Analysis } from '../analysis';
import { SEARCH_LOG } from './search-log';

export const SCRIPTED = 'test/scripted';

/** An analysis whose model `test/scripted` replies as told, at a price of 1 a call. */
export function openAnalysis(
  reply: (prompt: string, request: ModelRequest, sample: number) => string | Sample = () => '',
) {
  const prompts: string[] = [];
  const model: Model = {
    price: { input: 1e6, output: 0 },
    async complete(request) {
      const prompt = request.messages[request.messages.length - 1].content;
      const samples = Array.from({ length: request.samples }, (_, i) => {
        const given = reply(prompt, request, i);
        return typeof given === 'string' ? { text: given } : given;
      });
      prompts.push(prompt);
      return { samples, inputTokens: 1, outputTokens: 1 };
    },
  };
  const workspace = new Workspace({
    models: (name, run) => (name === SCRIPTED ? model : builtInModels(name, run)),
  });
  const analysis = new Analysis(workspace);
  onTestFinished(() => workspace.close());

  const importLog = (log: unknown = SEARCH_LOG) => {
    const bytes = log instanceof Uint8Array ? log : new TextEncoder().encode(JSON.stringify(log));
    return workspace.import('log.json', readImport(bytes, 'log.json').logs);
  };
  const runBatch = async (...specs: object[]) => {
    const batch = workspace.addBatch({ name: 'own', kind: 'run' }).id;
    const runs = [];
    for (const spec of specs) runs.push(await workspace.settled(workspace.create(spec, batch).id));
    return { batch, runs };
  };
  return { workspace, analysis, prompts, importLog, runBatch };
}
