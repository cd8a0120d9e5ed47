import { clip, counted, InputError, joinPhrases, say, type Phrase } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { checkCount, eachPart } from '@/lib/formats/import/each-run';
import type { Importer } from '@/lib/formats/import/importer';
import { factsFrom } from '@/lib/formats/import/imported-log';
import { limitPhrase, passedBy } from '../ending';
import { fieldsOf, firstText, fromSeconds, recordsIn, type Fields } from '../fields';
import { messageText } from '../message';
import { errorText } from '../read-part';
import { recordAgent, type AgentRecord } from '../record';
import { readUsage, sumOfUsages } from '../usage';
import { callsOf, conversationOf, modelCalls, withAttachments } from './events';
import { reasonsOf, rewardOf, inspectScores, type Score } from './scores';

/** A log of Inspect, the UK AI Security Institute's framework. An `.eval` is unpacked to this first. */
export const inspectLog: Importer = {
  id: 'inspect',
  expects: say('a log of Inspect, as .json or .eval', 'Inspect 的日志（.json 或 .eval）'),
  listsRuns: false,
  recognises: ({ data }) =>
    isRecord(data) &&
    isRecord(data.eval) &&
    'task' in data.eval &&
    ('model' in data.eval || 'samples' in data),
  itemsAre: ({ data }, list) => (fieldsOf(data).samples === list ? 'runs' : undefined),

  read(file) {
    const log = fieldsOf(file.data);
    const samples = (Array.isArray(log.samples) ? log.samples : []).map(fieldsOf);
    const unfinished = unfinishedNote(log, samples.length);
    if (samples.length === 0)
      throw new InputError(joinPhrases(NO_SAMPLES, ...(unfinished ? [unfinished] : [])));
    if (unfinished) file.warn(unfinished);
    checkCount(samples.length);
    const scorers = [...new Set(samples.flatMap(inspectScores).map(({ scorer }) => scorer))];
    if (scorers.length > 1) file.warn(firstScorerNote(scorers));
    const own = samples.flatMap(inspectScores).filter(({ scorer }) => scorer === scorers[0]);
    const isUnitScale = own.every(({ value }) => Math.abs(rewardOf(value) ?? 0) <= 1);
    const numbered = samples.map((sample, index) => ({ sample, index }));
    return eachPart(file, numbered, placeOf, ({ sample }) =>
      recordAgent(readSample(sample, fieldsOf(log.eval), scorers[0], isUnitScale)),
    );
  },
};

function placeOf({ sample: { id, epoch }, index }: { sample: Fields; index: number }): Phrase {
  const name = `${firstText(id) ?? index + 1}${epoch ? ` #${asText(epoch)}` : ''}`;
  return say(`sample ${name}`, `样本 ${name}`);
}

function readSample(
  sample: Fields,
  about: Fields,
  scorer: string | undefined,
  isUnitScale: boolean,
): AgentRecord {
  if (!Array.isArray(sample.messages) && sample.input === undefined) throw new InputError(DAMAGED);
  const whole = (value: unknown): Fields[] =>
    recordsIn(withAttachments(value, fieldsOf(sample.attachments)));
  const calls = callsOf(
    whole(recordsIn(sample.events ?? fieldsOf(sample.transcript).events).map(withoutRequest)),
  );
  const given =
    typeof sample.input === 'string' ? [{ role: 'user', content: sample.input }] : sample.input;
  const listed = whole(sample.messages);
  const messages = conversationOf(listed.length > 0 ? listed : whole(given), calls);
  const scores = inspectScores(sample);
  const score = scores.find((it) => it.scorer === scorer);
  const reward = rewardOf(score?.value);
  const reply = messageText(messages.findLast(({ role }) => role === 'assistant') ?? { parts: [] });
  const expected = [sample.target ?? []].flat().map(asText).join(' | ').trim();
  // Some scorers give the whole reply back, in lower case.
  const answer =
    score?.answer?.toLowerCase() === reply.trim().toLowerCase() ? undefined : score?.answer;
  const { type, limit: most } = fieldsOf(sample.limit);
  const limit = type ? `${asText(type)} ${asText(most)}`.trim() : undefined;
  const reasons = [
    ...(limit ? [limitPhrase(limit)] : []),
    ...(score ? [reasonsOf(score, reply)] : []),
  ];
  const [task, epoch] = [firstText(sample.id), firstText(sample.epoch)];
  const made = modelCalls([calls.own, calls.graders, ...calls.within.values()].flat()).length;
  const graders = modelCalls(calls.graders).length;
  const repeats = Number(fieldsOf(about.config).epochs) > 1 || Number(epoch) > 1;
  return {
    messages,
    title: firstText(sample.input, about.task) ?? '…',
    model: firstText(about.model),
    why: reasons.length > 0 ? joinPhrases(...reasons) : undefined,
    error: errorText(sample.error),
    limit,
    graded: expected ? { answer, expected } : undefined,
    facts: factsFrom({
      task: about.task,
      target: expected,
      choices: sample.choices,
      ...Object.fromEntries(scores.map((it) => [`score: ${it.scorer}`, reasonsText(it, reply)])),
      metadata:
        Object.keys(fieldsOf(sample.metadata)).length > 0
          ? clip(asText(sample.metadata), 4000)
          : undefined,
    }),
    source: {
      format: inspectLog.id,
      label: repeats ? `${task} #${epoch}` : task,
      trial: { task, id: epoch, reward, passed: passedBy(reward, isUnitScale) },
      duration: fromSeconds(sample.total_time),
      usage: {
        ...sumOfUsages(Object.values(fieldsOf(sample.model_usage)).map(readUsage)),
        calls: made || undefined,
      },
      notes: graders > 0 ? [gradersNote(graders)] : undefined,
    },
  };
}

function reasonsText({ value, explanation }: Score, reply: string): string {
  return [
    asText(value),
    ...(explanation && explanation.trim() !== reply.trim() ? [explanation] : []),
  ].join('\n');
}

/** Each call repeats the whole conversation before it, twice. Nothing here reads that. */
export function withoutRequest({ input, call, tools, changes, state, ...event }: Fields): Fields {
  return event;
}

const NO_SAMPLES = say('This Inspect log holds no samples.', '这份 Inspect 日志中没有样本。');
const DAMAGED = say('it is damaged, or has no messages.', '它已损坏，或其中没有消息。');

function unfinishedNote({ status, error }: Fields, samples: number): Phrase | undefined {
  if (status === 'success' || status === undefined) return undefined;
  const cause = errorText(error);
  const shown = clip([asText(status), ...(cause ? [cause] : [])].join(': '), 300);
  return say(
    `The evaluation did not finish (${shown}). It had logged ${counted(samples, 'sample')}.`,
    `这次评测没有完成（${shown}），当时已记录 ${samples} 个样本。`,
  );
}

function firstScorerNote([first, ...others]: string[]): Phrase {
  const rest = clip(others.join(', '), 200);
  return say(
    `Passes and failures are those of the first scorer, ${first}. Each run's first thought also shows: ${rest}.`,
    `通过与否以第一个评分器 ${first} 为准。每次运行的第一个想法中还会显示：${rest}。`,
  );
}

function gradersNote(calls: number): Phrase {
  return say(
    `As in Inspect, the totals include ${counted(calls, 'call')} by the grader.`,
    `与 Inspect 一样，合计中包含评分器的 ${calls} 次调用。`,
  );
}
