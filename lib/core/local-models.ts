import { z } from 'zod';
import { say, type Phrase } from './phrase';
import { phraseSchema } from './phrase-schema';

export const LOCAL_PREFIX = 'local/';

/** An open model that is set up on this machine. */
export const localModelSchema = z.object({
  /** `local/NAME`, as a spec names it. */
  model: z.string(),
  title: z.string(),
  file: z.string(),
  bytes: z.number(),
  parameters: z.number(),
  /** Null for a file of the user's own. */
  licence: z.string().nullable(),
});
export type LocalModel = z.infer<typeof localModelSchema>;

/** What setting up a model would take. It is shown before anything is fetched. */
export const localPlanSchema = z.object({
  /** What to ask for: an offer's name, or a file's path. */
  name: z.string(),
  title: z.string(),
  licence: z.string().nullable(),
  /** The publisher's page, with the licence's text. */
  page: z.string().nullable(),
  downloadBytes: z.number(),
  /** Zero once the runtime is there. */
  runtimeBytes: z.number(),
  /** Why a better model was passed over. */
  notes: z.array(phraseSchema),
});
export type LocalPlan = z.infer<typeof localPlanSchema>;

export const localProgressSchema = z.object({
  stage: z.enum(['download', 'convert', 'runtime', 'trial']),
  /** Of the stage, from 0 to 1; null where that is not known. */
  share: z.number().nullable(),
});
export type LocalProgress = z.infer<typeof localProgressSchema>;

export const LOCAL_STAGES: Record<LocalProgress['stage'], Phrase> = {
  download: say('Downloading the model', '正在下载模型'),
  convert: say('Converting it', '正在转换格式'),
  runtime: say('Installing the runtime', '正在安装运行库'),
  trial: say('Trying it out', '正在试运行'),
};

export const localModelsViewSchema = z.object({
  ready: z.array(localModelSchema),
  offers: z.array(z.object({ name: z.string(), title: z.string(), summary: phraseSchema })),
  /** Downloads that broke off, and can go on. */
  unfinished: z.array(z.object({ name: z.string(), bytes: z.number() })),
  /** This server's latest set-up. It is under way until it has a `model` or an `error`. */
  setup: localProgressSchema
    .extend({ title: z.string(), model: z.string().nullable(), error: phraseSchema.nullable() })
    .nullable(),
});
export type LocalModelsView = z.infer<typeof localModelsViewSchema>;

const SMALL_BILLIONS = 4;
export const SMALL_MODEL_NOTE = say(
  'Made with a small model: evidence about that model alone, and not about large ones.',
  '由小模型生成：只能说明这一个模型的情况，不代表大模型。',
);

/** Whether an open model's name gives a size, such as 360m or 0.6B, and that size is small. */
export function isSmallModel(name: string): boolean {
  const sizes = [...name.matchAll(/(?<![\w.])(\d+(?:\.\d+)?)([bm])(?![a-z\d])/gi)].map(
    ([, count, unit]) => (/b/i.test(unit) ? Number(count) : Number(count) / 1000),
  );
  // Hosted models have names such as "turbo-1m", where the figure is the length of the context.
  const least = name.startsWith(LOCAL_PREFIX) ? 0 : 0.05;
  const largest = Math.max(...sizes);
  return largest >= least && largest <= SMALL_BILLIONS;
}

/** "386 MB", "1.8 GB". */
export function formatBytes(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;
}

/** What a person agrees to. */
export function describePlan({ title, licence, ...plan }: LocalPlan): Phrase[] {
  const [model, runtime] = [plan.downloadBytes, plan.runtimeBytes].map(formatBytes);
  return [
    licence
      ? say(
          `${title} is a download of ${model}, under the ${licence} licence.`,
          `${title} 需要下载 ${model}，许可证为 ${licence}。`,
        )
      : say(
          `${title} is used where it is, under whatever licence it came with.`,
          `${title} 将在原位置使用，适用它自带的许可证。`,
        ),
    ...(plan.runtimeBytes > 0
      ? [
          say(
            `Its runtime, node-llama-cpp (MIT), comes from npm and takes about ${runtime}.`,
            `运行库 node-llama-cpp（MIT 许可证）来自 npm，约占 ${runtime}。`,
          ),
        ]
      : []),
  ];
}
