import { SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import {
  describePlan,
  formatBytes,
  isSmallModel,
  LOCAL_STAGES,
  PRACTICE_MODEL,
  type LocalModel,
  type LocalProgress,
} from '@/lib/core';
import type { Host } from '@/lib/server';
import { command, withHost, type DataFlags } from '../command';
import { confirm } from '../confirm';
import { print, printJson, tell } from '../output';

type Flags = DataFlags & { json?: boolean; yes?: boolean };

export function modelsCommand(): Command {
  // A flag may stand before `get` or after it.
  const withAllFlags = (work: (host: Host, name: string, flags: Flags) => Promise<void>) => {
    return (name: string, _: unknown, self: Command): Promise<void> => {
      const flags = self.optsWithGlobals<Flags>();
      return withHost(flags, (host) => work(host, name, flags), STOPPED);
    };
  };
  const get = command('get', 'Set up an open model on this machine, or add a GGUF file.')
    .argument(
      '[name-or-file]',
      'a name that "models" lists, or a path (default: the best small one)',
    )
    .option('--yes', 'download without asking')
    .option('--json', 'print it as JSON')
    .action(withAllFlags(getModel));
  const remove = command(
    'remove',
    'Delete a local model. A GGUF file of your own is only forgotten.',
  )
    .argument('<name>', 'the model')
    .option('--json', 'print it as JSON')
    .action(withAllFlags(removeModel));
  return command('models', 'List the models that are ready, or set up a local one.')
    .option('--json', 'print them as JSON')
    .allowExcessArguments(false)
    .addCommand(get)
    .addCommand(remove)
    .action((flags: Flags) => withHost(flags, (host) => listModels(host, flags)));
}

const STOPPED = 'Stopped. The same command goes on from where this one got to.';

async function listModels({ local, providers }: Host, { json }: Flags): Promise<void> {
  const { ready, offers, unfinished } = local.describe();
  const whole = ready.filter(({ model }) => local.find(model));
  const keyed = providers
    .describe()
    .filter((it) => it.ready && (!it.local || it.models.length > 0));
  const rows = [
    { model: PRACTICE_MODEL, about: 'a simulator, and no evidence about real models' },
    ...whole.map((it) => ({ ...it, about: about(it) })),
    ...keyed.flatMap(({ id, title, models }) =>
      models.map((name) => ({ model: `${id}/${name}`, about: `at ${title}` })),
    ),
  ];
  if (json) return printJson({ models: rows, providers: keyed.map(({ id }) => id) });
  const line = (name: string, text: string): string => `  ${name.padEnd(24)}  ${text}`;
  const missing = offers.filter(({ name }) => !local.find(name));
  const begun = (name: string): string => {
    const part = unfinished.find((it) => it.name === name);
    return part ? ` ${formatBytes(part.bytes)} of it is downloaded.` : '';
  };
  await print(
    [
      'Ready',
      ...rows.map((row) => line(row.model, row.about)),
      ...keyed.map(({ id, title }) => line(`${id}/NAME`, `any model at ${title}`)),
      ...(missing.length > 0 ? ['', 'To set up, with "thoughtscope models get NAME"'] : []),
      ...missing.map(({ name, summary }) => line(name, summary.en + begun(name))),
    ].join('\n'),
  );
}

function about({ model, bytes, licence }: LocalModel): string {
  const kind = isSmallModel(model) ? 'a small model' : 'a model';
  return [`${kind} on this machine`, formatBytes(bytes), licence ?? 'your own file'].join(', ');
}

async function getModel({ local }: Host, name: string | undefined, flags: Flags): Promise<void> {
  const { offers } = local.describe();
  let model = (name ? [name] : offers.map((it) => it.name))
    .map((it) => local.find(it))
    .find(Boolean);
  if (!model) {
    const plan = await local.plan(name);
    for (const line of [...plan.notes, ...describePlan(plan)]) tell(line.en);
    if (plan.page) tell(plan.page);
    if (!flags.yes && plan.downloadBytes + plan.runtimeBytes > 0)
      await confirm('Nothing was downloaded.');
    const bars = progressBars();
    model = await local.start(plan.name, bars.show).finally(bars.stop);
  }
  if (flags.json) return printJson(model);
  await print(`${model.model} is ready: ${about(model)}.\nUse it with --model ${model.model}`);
}

/** A line for each stage, which is a bar where the stage knows how far it is. */
function progressBars(): { show(progress: LocalProgress): void; stop(): void } {
  let shown: string | undefined;
  let bar: SingleBar | undefined;
  const stop = (): void => bar?.stop();
  function show({ stage, share }: LocalProgress): void {
    if (stage !== shown) {
      stop();
      const { en } = LOCAL_STAGES[(shown = stage)];
      const options = { barsize: 24, linewrap: true, noTTYOutput: true, notTTYSchedule: 5000 };
      bar =
        share === null
          ? undefined
          : new SingleBar({ format: `${en} [{bar}] {percentage}%`, ...options });
      if (bar) bar.start(1000, Math.round((share ?? 0) * 1000));
      else tell(`${en}…`);
    }
    bar?.update(Math.round((share ?? 0) * 1000));
  }
  return { show, stop };
}

async function removeModel({ local }: Host, name: string, { json }: Flags): Promise<void> {
  await local.remove(name);
  await (json ? printJson({ removed: name }) : print(`Removed ${name}.`));
}
