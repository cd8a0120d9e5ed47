import { z } from 'zod';
import { choose, field, InputError, rule, say, type Services } from '@/lib/core';

export const WIKIPEDIA = 'wikipedia';

export const agentShape = {
  brokenTool: z
    .boolean()
    .default(false)
    .meta(
      field(
        say('Break a tool', '弄坏一个工具'),
        say(
          'The first built-in tool that is asked for a result gives wrong ones. The model is not told.',
          '第一个被用来求结果的内置工具会给出错误结果，模型并不知情。',
        ),
      ),
    ),
  encyclopedia: z
    .enum(['auto', WIKIPEDIA, 'samples', 'none'])
    .default('auto')
    .meta(
      field(
        say('Encyclopedia', '百科'),
        say(
          'Automatic gives an example its sample articles, and your own question Wikipedia.',
          '选“自动”时，示例使用示例条目，你自己的问题使用维基百科。',
        ),
      ),
    ),
  wikipediaLanguage: z
    .string()
    .regex(
      /^[a-z][a-z-]{1,15}$/,
      rule(say('expected a language code such as de', '应为语言代码，如 de')),
    )
    .optional()
    .meta(
      field(
        say('Wikipedia’s language', '维基百科的语言'),
        say(
          'A code such as de. The default is the run’s language.',
          '语言代码，如 de。默认与本次运行的语言相同。',
        ),
      ),
    ),
  toolboxes: z
    .string()
    .max(1000)
    .optional()
    .meta(
      field(
        say('MCP servers', 'MCP 服务器'),
        say('Names from the config file, separated by commas.', '配置文件中的名称，用逗号分隔。'),
      ),
    ),
  observationLength: z
    .int()
    .min(100)
    .max(100_000)
    .default(2000)
    .meta(field(say('Characters of an observation', '观察结果的字符上限'))),
  recentTurns: z
    .int()
    .min(1)
    .default(8)
    .meta(
      field(
        say('Turns sent in full', '完整发送的轮数'),
        say('The observations of older turns are cut short.', '更早几轮的观察结果会被截短。'),
      ),
    ),
};
export type AgentOptions = z.infer<z.ZodObject<typeof agentShape>>;

export function toolboxesNamed({ toolboxes = '' }: AgentOptions): string[] {
  return [...new Set(toolboxes.split(/[,，]/).map((name) => name.trim()))].filter(Boolean);
}

export function verifyToolboxes({ toolboxes = [] }: Services, options: AgentOptions): void {
  const named = toolboxesNamed(options);
  if (toolboxes.length === 0 && (named.length > 0 || options.encyclopedia === WIKIPEDIA)) {
    throw new InputError(
      say(
        'options: Wikipedia and MCP servers need the thoughtscope server, and this run has none.',
        'options：维基百科和 MCP 服务器需要 thoughtscope 服务端，而这次运行没有。',
      ),
    );
  }
  const known = toolboxes.map((id) => ({ id }));
  for (const name of named) choose(known, name, 'options.toolboxes');
}
