type Line = [parent: number, text: string, value: number, kept?: 'kept'];

/** A run as the Tree of Thoughts reference code logs it. `parent` is a place in the beam. */
export function searchLog(x: string, levels: Line[][], fields: object = {}) {
  let ys = [''];
  const steps = levels.map((lines, step) => {
    const new_ys = lines.map(([parent, text]) => `${ys[parent]}${text}\n`);
    const values = lines.map(([, , value]) => value);
    const select_new_ys = new_ys
      .map((_, index) => index)
      .filter((index) => lines[index][3])
      .sort((a, b) => values[b] - values[a])
      .map((index) => new_ys[index]);
    const logged = { step, x, ys, new_ys, values, select_new_ys };
    ys = select_new_ys;
    return logged;
  });
  return { steps, idx: 7, ys, ...fields };
}

export const SOLVED_SEARCH = searchLog(
  '2 3 4 6',
  [
    [
      [0, '2 + 3 = 5 (left: 4 5 6)', 3, 'kept'],
      [0, '3 - 2 = 1 (left: 1 4 6)', 41, 'kept'],
      [0, '6 - 4 = 2 (left: 2 2 3)', 3],
      [0, '4 * 6 = 24 (left: 2 3 24)', 0.003],
    ],
    [
      [0, '1 * 4 = 4 (left: 4 6)', 60, 'kept'],
      [1, '4 + 5 = 9 (left: 6 9)', 1.002, 'kept'],
    ],
    [
      [0, '4 * 6 = 24 (left: 24)', 60, 'kept'],
      [1, '6 + 9 = 24 (left: 24)', 60, 'kept'],
    ],
    [
      [0, 'Answer: (3 - 2) * 4 * 6 = 24', 60, 'kept'],
      [1, 'Answer: 2 + 3 + 4 + 6 = 24', 0.003, 'kept'],
    ],
  ],
  {
    infos: [{ r: 1 }, { r: 0 }],
    usage_so_far: { completion_tokens: 9, prompt_tokens: 30, cost: 2 },
  },
);

export const SAMPLING = [
  {
    idx: 3,
    ys: [
      'Steps:\n3 - 2 = 1 (left: 1 4 6)\n1 * 4 = 4 (left: 4 6)\nAnswer: (3 - 2) * 4 * 6 = 24',
      'Steps:\n6 + 4 = 10 (left: 2 3 10)\n2 * 3 = 7 (left: 7 10)\nAnswer: none',
    ],
    infos: [{ r: 1 }, { r: 0 }],
  },
];

function visit(actions: string[], r_word: number, impossible: number) {
  return { actions, info: { r_letter: 0.2, r_word }, count: { sure: 2, maybe: 2, impossible } };
}

export const CROSSWORDS = [
  [
    visit(['h1. heart'], 0.1, 0),
    visit(['h1. heart', 'v1. hoist'], 0.1, 1),
    visit(['h2. ember'], 0.2, 0),
  ],
];

const part = (name: string, current: string) => ({ original: '[3, 1, 2, 0]', current, name });

export const GRAPH = [
  { operation: 'generate', thoughts: [part('a', '[3, 1]'), part('b', '[2, 0]')] },
  { operation: 'selector', thoughts: [part('a', '[3, 1]')] },
  { operation: 'generate', thoughts: [part('a', '[1, 3]'), part('a', '[3]')] },
  { operation: 'score', thoughts: [part('a', '[1, 3]'), part('a', '[3]')], scores: [0, 2] },
  { operation: 'keep_best_n', thoughts: [part('a', '[1, 3]')], scores: [0] },
  { operation: 'selector', thoughts: [] },
  { operation: 'keep_best_n', thoughts: [part('b', '[2, 0]')], scores: [1] },
  { operation: 'aggregate', thoughts: [part('a', '[0, 1, 2, 3]')] },
  {
    operation: 'ground_truth_evaluator',
    thoughts: [part('a', '[0, 1, 2, 3]')],
    problem_solved: [true],
  },
  { prompt_tokens: 120, completion_tokens: 40, cost: 0.01 },
];

export const TREE_LOG = {
  logs: [
    {
      nodes: { 0: { id: 0, data: [1, 2], selected_edge: 0 }, 1: { id: 1, data: null } },
      edges: { 0: { id: 0, source: 0, target: 1, data: { Q: 0.2 } } },
    },
    {
      nodes: {
        0: { id: 0, data: [1, 2], selected_edge: 1 },
        1: { id: 1, data: { state: 'x' }, selected_edge: null },
        5: { id: 5, data: null, selected_edge: null },
      },
      edges: {
        0: { id: 0, source: 0, target: 5, data: { Q: 0.1 } },
        1: { id: 1, source: 0, target: 1, data: { Q: 0.9, reward: 3 } },
      },
    },
  ],
};

export const TRANSCRIPT = `---------- BEGIN ----------

Question: Which river runs through Lyon?
Reflections:
- Search for the city first.
Thought 1: I should look it up.
Action 1: Search[Lyon]
Observation 1: Lyon is a city.
It lies on the Rhône.
Action 2: Finish[the Rhône]
Correct answer: Rhône

Question: What is 6 times 7?
Thought: It is 48.
Final Answer: 48
Correct answer: 42
`;

export const PLAIN_ROWS = [
  { id: 'r', parent: null, text: 'Plan the café' },
  { id: 'a', parent: 'r', text: 'By train, early', score: 0.25 },
  { id: 'b', parent: 'r', text: 'By "car"', score: 0.8 },
  { id: 'c', parent: 'b', text: 'Park at Müller’s' },
];

export const PLAIN_CSV = `id,parent,text,score
r,,Plan the café,
a,r,"By train, early",0.25
b,r,"By ""car""",0.8
c,b,Park at Müller’s,
`;

export const NESTED = {
  id: 'r',
  text: 'Plan the café',
  children: [
    { id: 'a', text: 'By train, early', score: 0.25, children: [] },
    { id: 'b', text: 'By "car"', score: 0.8, children: [{ id: 'c', text: 'Park at Müller’s' }] },
  ],
};

const SIX_SEVENS = 'What is 6 times 7?';

export const BEST_OF_N = [
  {
    id: 'q1',
    problem: SIX_SEVENS,
    expected: '42',
    completions: [
      'Add six sevens.\n\nSo it is \\boxed{42}.',
      'Add six sevens.\n\nSo it is \\boxed{48}.',
      'Answer: 42',
    ],
    scores: [[0.9, 0.6], [0.91, 0.7], [0.2]],
  },
];

export const LABELLED = [
  {
    id: 'a',
    steps: ['5 sevens are 35.', '35 + 7 = 43.', 'Answer: 43'],
    label: 1,
    scores: [0.9, 0.2, 0.6],
  },
  { id: 'b', steps: ['5 sevens are 35.', '35 + 7 = 42.', 'Answer: 42'], label: -1 },
].map((row) => ({ problem: SIX_SEVENS, ...row, final_answer_correct: row.label < 0 }));

const rated = (text: string, rating: number | null) => ({ text, rating, flagged: false });

export const PRM800K = [
  {
    question: { problem: SIX_SEVENS, ground_truth_answer: '42' },
    label: {
      steps: [
        { completions: [rated('Hmm.', 0), rated('Add seven sixes.', 1)], chosen_completion: 1 },
        {
          completions: [rated('# Answer\n\n48', -1)],
          human_completion: rated('# Answer\n\n42', null),
        },
      ],
    },
  },
  {
    question: {
      problem: SIX_SEVENS,
      ground_truth_answer: '42',
      pre_generated_steps: ['Add them.', '# Answer\n\n13'],
      pre_generated_verifier_score: 0.1,
    },
    label: { steps: [{ completions: [rated('Add them.', -1), rated('Multiply them.', 1)] }] },
  },
];

/** A small file in each format that is not our own, by the importer's id. */
export const SAMPLES = {
  'tot-bfs': [SOLVED_SEARCH],
  'tot-sampling': SAMPLING,
  'tot-crosswords': CROSSWORDS,
  'graph-of-thoughts': GRAPH,
  'tree-log': TREE_LOG,
  'plain-tree': PLAIN_ROWS,
  'nested-tree': NESTED,
  samples: BEST_OF_N,
  'labelled-steps': LABELLED,
  prm800k: PRM800K,
  'react-transcript': TRANSCRIPT,
};
