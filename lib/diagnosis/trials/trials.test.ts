import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describePasses } from '@/lib/core';
import { exportRun } from '@/lib/formats/node';
import { openAnalysis } from '../testing/open-analysis';
import { trialRow, TRIALS } from '../testing/trials';
import { mergedLog, mergingSchema } from '.';
import { passAtK } from './pass-at-k';

const DATA = process.env.THOUGHTSCOPE_PUBLIC_DATA;

async function open(rows) {
  const { analysis, workspace, importLog } = openAnalysis();
  const { batch } = importLog(rows);
  const { trials: report, headline } = await analysis.diagnose(batch);
  const merge = (task, merging = {}) => analysis.trials(batch, task, mergingSchema.parse(merging));
  return { report, headline, merge, workspace };
}

function draw({ branches }, id = 0, indent = '') {
  const below = [...branches.keys()].filter((it) => branches[it].parent === id);
  const line = `${indent}${describePasses(branches[id]).en}: ${branches[id].actions.join(' ') || '·'}`;
  return [line, ...below.flatMap((it) => draw({ branches }, it, `${indent}  `))];
}

describe('the trials of a task', () => {
  it('merge where they made the same calls, and each branch says how many passed', async () => {
    const merged = await (await open(TRIALS)).merge('refund');
    expect(draw(merged)).toEqual([
      '2 of 3 passed: find_order(customer: "c7", year: 2026)',
      '  2 of 2 passed: refund(amount: 40, order: 12)',
      '    1 of 1 passed: ·',
      '    1 of 1 passed: send_mail(to: "c7")',
      `  0 of 1 passed: ${Array(3).fill('refund(amount: 90, order: 12)').join(' ')}`,
    ]);
    expect(merged.branches[2].differs).toEqual(['amount']);
    expect(merged.parting).toMatchObject({ passing: 1, failing: 2 });
    expect(merged.parting.says.en).toBe(
      'They part after 1 shared action. Both sides called refund, with different arguments: 2 of 2 passed one way, and 0 of 1 the other.',
    );
  });

  it('lead to the same call in each trial’s own run', async () => {
    const { merge, workspace } = await open(TRIALS);
    const [{ run, nodes }] = (await merge('refund')).branches[2].trials;
    const { thoughts } = workspace.tree(run);
    expect(nodes.map((id) => JSON.parse(thoughts[id].tool.arguments).amount)).toEqual([90, 90, 90]);
  });

  it('are not parted by spacing, the order of keys, or the order of calls made at once', async () => {
    const { merge } = await open([
      trialRow('t', 1, [
        ['a', '{"x": {"p": 1, "q": 2}, "y": 0}'],
        ['b', 'not json'],
      ]),
      trialRow('t', 0, [
        ['b', 'not json '],
        ['a', '{"y":0,"x":{"q":2,"p":1.0}}'],
      ]),
    ]);
    const merged = await merge('t');
    expect(merged.branches).toHaveLength(1);
    expect(merged.parting.says.en).toMatch(/^No action tells the passing trials/);
  });

  it('are parted by a difference far inside a long argument', async () => {
    const rows = [1, 0].map((it) => trialRow('t', it, ['write', { text: 'x'.repeat(5000) + it }]));
    expect((await (await open(rows)).merge('t')).branches).toHaveLength(3);
  });

  it('can merge on the tool alone, or leave a tool out', async () => {
    const { merge } = await open([
      trialRow('t', 1, ['note', { text: 'hm' }], ['look', { at: 1 }], ['buy', {}]),
      trialRow('t', 0, ['note', { text: 'so' }], ['look', { at: 1 }]),
    ]);
    expect((await merge('t')).parting.says.en).toMatch(/at the first action/);
    expect(draw(await merge('t', { by: 'tool' }))[0]).toBe('1 of 2 passed: note look');
    expect((await merge('t', { skip: 'note' })).parting.says.en).toBe(
      'They part after 1 shared action. Of those that called buy, 1 of 1 passed; of those that called nothing more, 0 of 1.',
    );
  });

  it('point past an early fork that does not separate the outcomes', async () => {
    const row = (reward, first, second) => trialRow('t', reward, [first, {}], [second, {}]);
    const rows = [
      row(1, 'a', 'x'),
      row(1, 'a', 'x'),
      row(0, 'a', 'y'),
      row(1, 'b', 'z'),
      row(0, 'b', 'z'),
    ];
    const { branches, parting } = await (await open(rows)).merge('t');
    expect([branches[parting.passing].tool, branches[parting.failing].tool]).toEqual(['x', 'y']);
  });

  it('have no parting when all passed, and a task that is not there is named', async () => {
    const { merge } = await open(TRIALS);
    expect((await merge('address')).parting).toBeNull();
    await expect(merge('nothing')).rejects.toThrow('no trial of "nothing"');
  });

  it('export as a figure with the counts on it', async () => {
    const log = mergedLog(await (await open(TRIALS)).merge('refund'), 'en');
    const { body } = await exportRun(log, 'dot');
    expect(body).toContain('2 of 2 passed');
    expect(body).toContain('amount: 90');
  });

  it('keep the practice model’s label, even among another model’s', async () => {
    const merged = await (await open(TRIALS)).merge('refund');
    const log = mergedLog({ ...merged, models: ['lab/large', 'practice'] }, 'en');
    expect((await exportRun(log, 'mermaid')).body).toMatch(/practice \+ lab\/large.*a simulator/);
  });
});

describe('the report on trials', () => {
  it('gives pass@k and all-of-k, the failing tools and the loops', async () => {
    const { report, headline } = await open(TRIALS);
    expect(headline.en).toMatch(/^5 of 6 trials passed, on 2 tasks\. In 3 tries, 100% .* 50%/);
    expect(report.passAtK[1].all.value).toBeCloseTo((1 / 3 + 1) / 2);
    expect(report.tools[0]).toMatchObject({ tool: 'refund', calls: 5, errors: 3 });
    expect(report.loops).toMatchObject([{ times: 3, passed: false }]);
  });

  it('counts a cycle once, and polling with new results not at all', async () => {
    const cycle = Array(4)
      .fill([
        ['a', {}],
        ['b', {}],
      ])
      .flat();
    const polling = [1, 2, 3, 4].map((it) => ['status', {}, `${it}0%`]);
    const { report } = await open([trialRow('t', 0, ...cycle), trialRow('t', 1, ...polling)]);
    expect(report.loops).toMatchObject([{ action: 'a()', times: 4 }]);
  });

  it('leaves out trials with no verdict, and says so', async () => {
    const { report } = await open([...TRIALS, trialRow('refund', null)]);
    expect(report).toMatchObject({ passed: 5, failed: 1, unknown: 1 });
    expect(report.passAtK).toHaveLength(3);
    expect(report.cautions[0].en).toContain('1 trial with no verdict');
  });

  it('estimates what counting every choice of k trials gives', () => {
    const property = fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }), (all) => {
      const passed = all.filter(Boolean).length;
      const choices = Array.from({ length: 2 ** all.length }, (_, bits) =>
        all.filter((_, i) => bits & (1 << i)),
      );
      for (const it of passAtK([{ passed, failed: all.length - passed, unknown: 0 }])) {
        const ofK = choices.filter(({ length }) => length === it.k);
        const share = (holds) => ofK.filter(holds).length / ofK.length;
        expect(it.any.value).toBeCloseTo(share((some) => some.includes(true)));
        expect(it.all.value).toBeCloseTo(share((some) => !some.includes(false)));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it.skipIf(!DATA)('gives τ-bench’s published figures', async () => {
    const { report } = await open(readFileSync(`${DATA}/tau-bench/gpt-4o-airline.json`));
    const figures = report.passAtK.map(({ all }) => all.value.toFixed(3));
    expect(figures).toEqual(['0.420', '0.273', '0.220', '0.200']);
    expect(report.tools.reduce((sum, { calls }) => sum + calls, 0)).toBe(1164);
  });
});
