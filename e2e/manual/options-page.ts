import { z } from 'zod';
import {
  budgetSchema,
  commonOptionsSchema,
  DEFAULT_BUDGET,
  practiceSchema,
  type FieldMeta,
  type Method,
} from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { code, page, plain, table } from './markdown';

type Property = z.core.JSONSchema.JSONSchema & Partial<FieldMeta>;

const INTRODUCTION = `A run is described by a spec, in which only \`task\` and \`input\` are required.

\`\`\`json
{
  "task": "game24", "input": "4 5 6 10", "strategy": "beam", "options": { "width": 5 },
  "model": "practice", "evaluator": { "kind": "value", "samples": 3 }, "budget": { "calls": 500 },
  "language": "en", "concurrency": 8, "seed": 1, "paused": false
}
\`\`\`

On the command line, \`--set width=3\` sets a strategy's option, and \`--set evaluator.samples=5\` any other part.
Each role (\`proposer\`, \`evaluator\`, \`backtracker\`, \`critic\`) may have its own \`model\`, \`prompt\`, \`temperature\` and \`maxTokens\`, so a small model can judge for a large one. \`scoring\` holds a judge's \`threshold\` and \`combine\`, which become the defaults of the strategy's options of those names.
[Strategies and tasks](strategies.md) describes how the parts behave.`;

function values({ enum: choices, minimum, maximum = Infinity, default: usual }: Property): string {
  const shown = (value: unknown): string =>
    code(typeof value === 'string' ? value : JSON.stringify(value));
  if (choices)
    return choices.map((it) => (it === usual ? `**${shown(it)}**` : shown(it))).join(', ');
  const most = maximum < Number.MAX_SAFE_INTEGER && maximum.toLocaleString('en');
  const range = most && (minimum === undefined ? `up to ${most}` : `${minimum} to ${most}`);
  const given = ![undefined, '""', '{}'].includes(JSON.stringify(usual)) && `**${shown(usual)}**`;
  return [given, range].filter(Boolean).join(', ');
}

function optionRows(schema: z.ZodType, defaults: Record<string, unknown> = {}): string[][] {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return Object.entries(properties as Record<string, Property>).map(([name, property]) => [
    code(name),
    values({ default: defaults[name], ...property }),
    plain([property.label?.en, property.help?.en].filter(Boolean).join('. ')),
  ]);
}

function optionTable(schema: z.ZodType, defaults?: Record<string, unknown>): string {
  return table(['Option', 'Values', 'Means'], optionRows(schema, defaults));
}

/** The methods, and then their options. An option that several share has one row. */
function methodTables(methods: readonly (Method<unknown> & { unlisted?: unknown })[]): string[] {
  const listed = methods.filter((it) => !('unlisted' in it));
  const owners = new Map<string, string[]>();
  for (const { id, options } of listed) {
    for (const row of optionRows(options).map((it) => JSON.stringify(it))) {
      owners.set(row, [...(owners.get(row) ?? []), code(id)]);
    }
  }
  return [
    table(
      ['Id', 'Does'],
      listed.map(({ id, summary }) => [code(id), plain(summary.en)]),
    ),
    table(
      ['Of', 'Option', 'Values', 'Means'],
      Array.from(owners, ([row, ids]) => [ids.join(', '), ...(JSON.parse(row) as string[])]),
    ),
  ];
}

export function optionsPage(): string {
  const { tasks, strategies, proposers, evaluators } = CATALOGUE;
  const taskRows = tasks.map((task) => [
    code(task.id),
    plain(task.summary.en),
    plain(task.inputHelp.en),
    code(task.strategies[0]),
  ]);
  return page(
    '# Options',
    INTRODUCTION,
    'Defaults are in **bold**. A task may bring defaults of its own.',
    '## Tasks',
    table(['Id', 'Is', 'Input', 'Strategy'], taskRows),
    '## Strategies',
    ...methodTables(strategies),
    'Every strategy also has these.',
    optionTable(commonOptionsSchema),
    '## Proposers',
    ...methodTables(proposers),
    '## Evaluators',
    ...methodTables(evaluators),
    '## Budget',
    optionTable(budgetSchema, DEFAULT_BUDGET),
    '## The practice model',
    'Under `practice`, each dial multiplies a rate of the simulator’s mistakes.',
    optionTable(practiceSchema),
  );
}
