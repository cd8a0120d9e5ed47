import { z } from 'zod';
import { inField, InputError, isInputError, parseJson, say, validate } from '@/lib/core';
import { httpEvaluatorSchema, providerConfigSchema } from '@/lib/providers';

const price = z.number().nonnegative();

const mcpServerSchema = z.strictObject({
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
  cwd: z.string().optional(),
});

const wikipediaSchema = z.strictObject({
  url: z.string().startsWith('http').default('https://{language}.wikipedia.org/w/api.php'),
  contact: z.string().optional(),
});

const configSchema = z.strictObject({
  defaultModel: z.string().min(1).optional(),
  providers: z.record(z.string().regex(/^[\w.-]+$/), providerConfigSchema).default({}),
  /** Per million tokens, by full model name. */
  prices: z.record(z.string(), z.strictObject({ input: price, output: price })).default({}),
  httpEvaluators: z.record(z.string(), httpEvaluatorSchema).default({}),
  mcpServers: z.record(z.string(), mcpServerSchema).default({}),
  wikipedia: wikipediaSchema.prefault({}),
});
export type Config = z.infer<typeof configSchema>;

/** Reads JSON with comments. A missing file is an empty one, unless the person named it. */
export function parseConfig(file: string, text: string | undefined, required: boolean): Config {
  return inField(file, () => {
    if (text === undefined && required) {
      throw new InputError(say('there is no such config file.', '没有这个配置文件。'));
    }
    return checked(parseJson(text ?? '', { allowEmptyContent: true }) ?? {});
  });
}

// The file may hold keys, so its errors never quote it.
function checked(value: unknown): Config {
  try {
    return validate(configSchema, value);
  } catch (error) {
    if (!isInputError(error)) throw error;
    const { en, zh = en } = error.phrase;
    throw new InputError(say(en.replace(/ \(got .*/, '.'), zh.replace(/（收到 .*/, '。')));
  }
}
