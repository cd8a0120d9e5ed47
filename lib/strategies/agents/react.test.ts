import { describe, expect, it } from 'vitest';
import { Workspace } from '@/lib/engine';
import { conformance } from '../testing/conformance';
import { asking, calling, played, solvedOutOf } from '../testing/session';
import { readTextTurn } from './read-turn';

conformance({
  name: 'react',
  specs: [
    { ...asking('Time travel: three'), strategy: 'react', options: { judge: true } },
    { ...asking('Shop: selling'), strategy: 'react', options: { calling: 'functions' } },
  ],
  textbook({ tree, log, plan: { task } }) {
    const observations = [];
    let answer;
    for (const { prompt, samples } of log.calls.filter(({ role }) => role === 'proposer')) {
      expect(answer).toBeUndefined();
      const sent = prompt.messages.map(({ content }) => content).join('\n');
      for (const observation of observations) expect(sent).toContain(observation);
      const [{ text, toolCalls }] = samples;
      const written = [...text.matchAll(/Action: (.*)\nAction Input: (.*)/g)];
      const calls = toolCalls ?? written.map(([, name, args]) => ({ name, arguments: args }));
      for (const { name, arguments: args } of calls) {
        const tool = task.problem.tools.find((it) => it.name === name);
        if (tool) observations.push(tool.call(JSON.parse(args)).text);
      }
      answer = text.match(/Final Answer: (.*)/)?.[1];
    }
    const seen = tree.thoughts.filter(({ kind, meta }) => kind === 'observation' && !meta.failed);
    expect(seen.map(({ text }) => text)).toEqual(observations);
    expect(tree.end.answer).toBe(answer);
  },
});

const BY_TEXT = { task: 'question', input: 'What is 7 times 8?\nAnswer: 56', strategy: 'react' };
const BY_FUNCTIONS = { ...BY_TEXT, options: { calling: 'functions' } };
const sum = (expression) => `Thought: Work it out.\nAction: calculate\nAction Input: ${expression}`;

describe('reading a turn', () => {
  it.each([
    '**Thought:** Sum it.\n**Action:** `calculate`\n**Action Input:** 7*8',
    'Thought 1: Sum it.\nAction 1: calculate[7*8]',
    'Sum it.\nAction: calculate(7*8)',
    '思考：Sum it.\n行动：calculate\n行动输入：7*8',
    'Thought: Sum it.\nAction:\n```json\n{"action": "calculate", "action_input": "7*8"}\n```',
    '<think>Action: wait</think>Sum it.\n<tool_call>{"name": "calculate", "arguments": "7*8"}</tool_call>',
  ])('finds the call in %j', (reply) => {
    expect(readTextTurn(reply)).toMatchObject({
      thought: 'Sum it.',
      call: { name: 'calculate', arguments: '7*8' },
    });
  });

  it.each([
    '<tool_call>\n<function=calculate>\n<parameter=expression>\n7*8\n</parameter>\n</function>\n</tool_call>',
    '<function=calculate><parameter=expression>7*8',
    '<function=calculate>{"expression":"7*8"}</function>',
    '<minimax:tool_call><invoke name="calculate"><parameter name="expression">7*8</parameter></invoke>',
    '<tool_call>calculate\n<arg_key>expression</arg_key>\n<arg_value>7*8</arg_value>\n</tool_call>',
    '[TOOL_CALLS]calculate[ARGS]{"expression":"7*8"}',
    '<|python_tag|>{"name": "calculate", "parameters": {"expression": "7*8"}}',
    '[TOOL_CALLS] [{"name": "calculate", "arguments": {"expression": "7*8"}}]',
  ])('finds the call in a model’s own markup: %j', (markup) => {
    expect(readTextTurn(`Sum it.\n${markup}`)).toMatchObject({
      thought: 'Sum it.',
      call: { name: 'calculate', arguments: '{"expression":"7*8"}' },
    });
  });

  it('runs every call that a server left in the text, and takes none for the answer', async () => {
    const call = (sum) => `<function=calculate><parameter=expression>${sum}</parameter></function>`;
    const session = await played(BY_FUNCTIONS, [call('7*8') + call('6*7'), 'Final Answer: 56']);
    expect(session.drawn()).toMatch(/7\*8.*\n +56\n[^]*6\*7.*\n +42/);
    expect(session.drawn()).toContain('Answer: 56 · solved');
  });

  it.each([
    'Thought: Done. Final Answer: 56',
    'Action: Finish[56]',
    '{"action": "Final Answer", "action_input": "56"}',
    'Thought: Done.\nAction: None\nFinal Answer: 56',
    'Action: Final Answer\nAction Input: "56"',
  ])('finds the answer in %j', (reply) => {
    expect(readTextTurn(reply).answer).toBe('56');
  });
});

describe('react', () => {
  it('runs the tool, and drops and flags an invented observation', async () => {
    const invented = 'Action: calculate\nAction input:\n"7*8"\nObservation: 54\nFinal Answer: 54';
    const session = await played(BY_TEXT, [invented, 'Final Answer: 56']);
    expect(session.drawn()).toBe('calculate("7*8")\n  56\n    Answer: 56 · solved');
    expect(session.find('calculate').remark.en).toMatch(/invented/);
    expect(session.prompt()).not.toContain('54');
  });

  it('gives a format error, an unknown tool and a division by zero back as observations', async () => {
    const replies = ['Hmm.', sum('1+1'), 'Action: divide[1]', sum('1/0'), 'Final Answer: 56'];
    const session = await played(BY_TEXT, replies);
    expect(session.prompt()).toMatch(/Format error[^]*no tool "divide"[^]*Division by zero/);
    expect(session.run().outcome).toBe('solved');
  });

  it('makes parallel calls, and joins their observations', async () => {
    const both = calling(
      '',
      ['calculate', { expression: '7*4' }],
      ['calculate', '{"expression": 7*'],
    );
    const nameless = {
      ...both,
      toolCalls: both.toolCalls.map((call) => ({ ...call, id: '' })),
      carry: { signed: 1 },
    };
    const session = await played(BY_FUNCTIONS, [nameless, 'It is 56.']);
    const [, assistant, ...results] = session.requests[1].messages;
    expect(assistant.carry).toEqual({ signed: 1 });
    expect(assistant.toolCalls.map((call) => JSON.parse(call.arguments))).toHaveLength(2);
    expect(results).toMatchObject([
      { role: 'tool', toolCallId: 'call_1', content: '28' },
      { role: 'tool', toolCallId: 'call_2', content: expect.stringContaining('not valid JSON') },
    ]);
    expect(session.find('Answer').parents).toEqual([3, 4]);
    expect(session.run().outcome).toBe('solved');
  });

  it.each([
    [[sum('1/0'), sum('1/0')], /repeated a call that had already failed/],
    [Array(4).fill(sum('1+1')), /3 steps in a row made no progress/],
    [['a', 'b', 'c'], /3 steps in a row made no progress/],
  ])('stops a loop, case %#, and goes on when a person helps', async (replies, why) => {
    const session = await played(BY_TEXT, [...replies, 'Final Answer: 56']);
    expect(session.run()).toMatchObject({
      outcome: 'exhausted',
      notice: expect.stringMatching(why),
    });
    expect((await session.edit('add', '', { text: 'Try 7 * 8.' })).outcome).toBe('solved');
    expect(session.prompt()).toContain('A person adds: Try 7 * 8.');
  });

  it('stops when its judge sees no progress', async () => {
    const replies = ['1', '2', '3'].flatMap((it) => [sum(it), 'Verdict: no']);
    const session = await played({ ...BY_TEXT, options: { judge: true } }, replies);
    expect(session.run().notice).toMatch(/no progress/);
  });

  it('ends at its step limit, and goes on with a larger budget', async () => {
    const session = await played({ ...BY_TEXT, options: { maxSteps: 1 } }, [
      sum('7*8'),
      'Final Answer: 56',
    ]);
    expect(session.run().outcome).toBe('budget');
    expect((await session.resume({ budget: { iterations: 2 } })).outcome).toBe('solved');
  });

  it('trims long observations and old turns', async () => {
    const options = { observationLength: 300, recentTurns: 1 };
    const session = await played({ ...BY_TEXT, options }, [
      'Final Answer: 1',
      sum('2'),
      'Final Answer: 56',
    ]);
    await session.edit('add', 0, { text: `Observation: ${'x'.repeat(1000)}` });
    const kept = session.requests
      .slice(1)
      .map(({ messages }) => messages[0].content.match(/x{9,}/)[0].length);
    expect(kept).toEqual([300, 160]);
  });

  it('believes an observation that a person puts in a tool’s place, until that is undone', async () => {
    const session = await played({
      ...asking('Time travel: there'),
      strategy: 'react',
      practice: { mistakes: 0 },
    });
    expect((await session.edit('add', 'travel_back', { text: '1000' })).notice).toContain('“1048”');
    expect((await session.edit('undo')).answer).toBe('1936');
  });

  it('leaves out a pruned call, and warns the model of a rejected result', async () => {
    const both = calling('', ['calculate', '"11*11"'], ['calculate', '"12*12"']);
    const session = await played(BY_FUNCTIONS, [both, '1', '2', '3']);
    await session.edit('prune', '11*11');
    expect(session.requests[2].messages.slice(2)).toMatchObject([{ content: '144' }]);
    await session.edit('rescore', '144', { score: 0 });
    expect(session.prompt()).toContain("A person rejected this call's result");
  });

  it('runs an action that a person adds', async () => {
    const session = await played(BY_TEXT, ['Final Answer: 1', 'Final Answer: 56']);
    await session.edit('add', 0, { text: 'Action: calculate[7*8]' });
    expect(session.prompt()).toContain('Observation: 56');
  });

  it('refuses a toolbox that the host does not have', () => {
    const workspace = new Workspace({ services: { toolboxes: ['wikipedia'] } });
    const spec = { ...BY_TEXT, options: { toolboxes: 'files' } };
    expect(() => workspace.create(spec)).toThrow(/"files" is unknown. Choose from: wikipedia/);
  });
});

describe('react on the practice model', () => {
  it.each(['Time travel: there', 'Shop: a kettle', 'Encyclopedia: two mountains'])(
    'answers %s from its tools, and goes wrong with a broken one',
    async (title) => {
      const solved = (brokenTool) =>
        solvedOutOf(12, (seed) => ({
          ...asking(title, seed > 6 ? 'zh' : 'en'),
          strategy: 'react',
          options: { brokenTool, calling: seed % 2 ? 'text' : 'functions' },
        }));
      // Now and then the practice model falls into a loop, and is stopped.
      expect(await solved(false)).toBeGreaterThanOrEqual(10);
      expect(await solved(true)).toBe(0);
    },
  );

  it('is caught searching for ever for something that the shop does not sell', async () => {
    const session = await played({ ...asking('Shop: something'), strategy: 'react' });
    expect(session.run().notice).toMatch(/^Stopped/);
  });
});
