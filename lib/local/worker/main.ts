/** A process of its own that holds one model, so that neither its work nor a crash reaches the server. */
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { phraseOf } from '@/lib/core/errors';
import { Lanes } from './lanes';
import type { Jinja, Runtime } from './llama';
import { prompter } from './prompt';
import {
  LANES,
  NO_MEMORY,
  WorkerError,
  type FromWorker,
  type SampleJob,
  type WorkerSettings,
  type ToWorker,
  type Trouble,
  type WrittenSample,
} from './protocol';
import { Lockstep } from './lockstep';
import { write } from './write';

/** A model that was not taught to think was not taught to stop thinking either. */
const PROMPTED_TOKENS = 512;

const settings: WorkerSettings = JSON.parse(process.argv[2]);
const send = (message: FromWorker): unknown => process.connected && process.send?.(message);
/** llama.cpp logs the cause of a failure, and then reports only that it failed. */
const logged: string[] = [];
const wanted = new Set<number>();

// Ctrl-C reaches every process of the terminal, and it is for the parent to act on.
process.on('SIGINT', () => {});
// An ordinary exit would wait for the model's threads.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

function troubleOf(error: unknown, usual: 'runtime' | 'damaged' | 'other'): Trouble {
  if (error instanceof WorkerError) return error.report;
  const detail = [...logged.splice(0).slice(0, 2), phraseOf(error).en].join(' ');
  return { trouble: NO_MEMORY.test(detail) ? 'memory' : usual, detail };
}

function blame(usual: 'runtime' | 'damaged'): (error: unknown) => never {
  return (error) => {
    throw new WorkerError(troubleOf(error, usual));
  };
}

async function fromRuntime<T>(name: string): Promise<T> {
  const path = createRequire(join(settings.runtime, 'package.json')).resolve(name);
  return import(pathToFileURL(path).href).catch(blame('runtime'));
}

async function load(): Promise<(id: number, job: SampleJob) => Promise<WrittenSample>> {
  const runtime = await fromRuntime<Runtime>('node-llama-cpp');
  const jinja = await fromRuntime<Jinja>('@huggingface/jinja');
  const llama = await runtime
    .getLlama({
      // Only the build for Apple's chips uses a graphics processor.
      gpu: process.platform === 'darwin' && process.arch === 'arm64' ? 'metal' : false,
      build: 'never',
      skipDownload: true,
      logLevel: 'error',
      logger: (_: string, line: string) => logged.push(line.trim()),
    })
    .catch(blame('runtime'));
  // More threads than cores is many times slower, and a container may have fewer than it sees.
  llama.maxThreads = settings.threads ?? Math.min(llama.cpuMathCores, availableParallelism());
  const model = await llama.loadModel({ modelPath: settings.file }).catch(blame('damaged'));
  const max = Math.min(settings.contextTokens, model.trainContextSize);
  const context = await model.createContext({
    contextSize: { min: Math.min(1024, max), max },
    sequences: LANES,
    threads: llama.maxThreads,
  });
  const sequences = Array.from({ length: LANES }, () => context.getSequence());
  const lanes = new Lanes(sequences);
  const rhythm = new Lockstep();
  const promptOf = prompter(model, jinja);
  send({ parameters: model.fileInsights.totalParameters });

  return async (id, given) => {
    const { tokens: prompt, opened } = promptOf(given);
    if (opened) send({ id, opened });
    const job = {
      ...given,
      maxTokens: given.maxTokens ?? (opened?.prompted ? PROMPTED_TOKENS : Infinity),
    };
    const grammar = job.grammar
      ? await llama.createGrammar({ grammar: job.grammar })
      : job.replySchema && (await llama.createGrammarForJsonSchema(job.replySchema));
    return lanes.use(prompt, job.maxTokens, (sequence) =>
      write(prompt, job, {
        model,
        sequence,
        reusePrefix: settings.reusePrefix,
        grammar: grammar && new runtime.LlamaGrammarEvaluationState({ model, grammar }),
        beat: () => rhythm.beat(sequences.indexOf(sequence)),
        stopped: () => !wanted.has(id),
        onText: (text) => send({ id, text }),
      }).finally(() => rhythm.leave(sequences.indexOf(sequence))),
    );
  };
}

const loaded = load();
// The first job reports it.
loaded.catch(() => {});

process.on('message', async ({ id, ...message }: ToWorker) => {
  if ('stop' in message) return wanted.delete(id);
  wanted.add(id);
  try {
    send({ id, written: await (await loaded)(id, message.job) });
  } catch (error) {
    send({ id, ...troubleOf(error, 'other') });
  }
  wanted.delete(id);
});
