import { seededRandom } from '@/lib/core';
import { openAnalysis, SCRIPTED } from '../../testing/open-analysis';

export const JUDGE = { kind: 'score', model: SCRIPTED };
export const MENDED = '{{problem}}\n\nCheck every sum.\n{{format}}\n\n{{state}}';

/** Labelled chains of three steps. Every other one goes wrong, at a step that says "slip". */
export function chains(count: number, scoreOf?: (good: boolean, row: number) => number) {
  return Array.from({ length: count }, (_, row) => {
    const label = row % 2 === 0 ? -1 : row % 3;
    const steps = [0, 1, 2].map(
      (at) => `Part ${at} of p${row}q is ${at === label ? 'a slip' : 'fine'}.`,
    );
    const scores = scoreOf && steps.map((_, at) => scoreOf(at !== label, row));
    return { problem: `What comes of p${row}q?`, steps, label, scores };
  });
}

export const isRewriting = (prompt: string): boolean => prompt.startsWith('A judge scores');

/** A judge that guesses until it is told to check every sum, and a rewriter that says `replies`. */
export function guessingModel(replies = [`<prompt>${MENDED}</prompt>`], seed = 1) {
  let asked = 0;
  return (prompt: string): string => {
    if (isRewriting(prompt)) return replies[asked++ % replies.length];
    const guess = Math.round(100 * seededRandom(seed, prompt)());
    const score = /check every sum/i.test(prompt) ? (prompt.includes('a slip') ? 10 : 90) : guess;
    return JSON.stringify({ reason: 'It reads well.', score });
  };
}

export function openImproving(
  reply: Parameters<typeof openAnalysis>[0],
  rows: object[] = chains(40),
) {
  const opened = openAnalysis(reply);
  const { workspace, analysis } = opened;
  const { batch } = opened.importLog(rows);
  const settled = async (run: string) =>
    analysis.improvements.get((await workspace.settled(run)).id);
  const improve = async (request: object = { evaluator: JUDGE }) =>
    settled((await analysis.improvements.create({ batch, ...request }, 'practice')).run);
  const command = (run: string, ...commands: object[]) => {
    for (const it of commands) workspace.command(run, it);
    return settled(run);
  };
  return { ...opened, batch, improve, command };
}
