import { defineTask, inLanguage, say, type Language, type Phrase } from '@/lib/core';
import { stagedProblem, type TaskStage, type StagedState } from '../stages';
import { readBrief, unmetEndings, type WritingBrief } from './brief';
import { WRITING_EXAMPLES } from './examples';

const STAGES: [Phrase, Phrase][] = [
  [
    say('Plan', '提纲'),
    say(
      'Outline the piece in a few lines: its idea, and what each paragraph does. Do not write it yet.',
      '用几行字列出提纲：全文的立意，以及每一段的作用。先不要写正文。',
    ),
  ],
  [
    say('Passage', '正文'),
    say(
      'Write the piece in full from the plan, and meet every requirement of the brief.',
      '按照提纲写出全文，满足题目的每一项要求。',
    ),
  ],
];

const SECTIONS: [Phrase, Phrase][] = [
  [say('Opening', '开头'), say('The opening draws the reader in.', '开头要吸引读者。')],
  [say('Middle', '主体'), say('The middle carries the substance.', '主体要写出实质内容。')],
  [say('Ending', '结尾'), say('The ending brings it to a close.', '结尾要收束全文。')],
];

export const writing = defineTask<StagedState>({
  id: 'writing',
  title: say('Creative writing', '创意写作'),
  summary: say(
    'Plan a piece, vote, write it, and vote again. Nothing can check it, so it needs a real model or you.',
    '先列提纲并投票，再写正文并投票。结果无法自动检验，需要真实模型或由你亲自扮演。',
  ),
  inputHelp: say(
    'What to write. Sentences under a line "Endings:" must end its paragraphs; so must four bare sentences.',
    '要写什么。写在“结尾句：”下面的句子必须依次作为各段的结尾；只给四个句子时也是如此。',
  ),
  strategies: ['beam', 'got', 'direct', 'reflexion'],
  proposer: 'sample',
  evaluator: 'vote',
  options: { beam: { width: 1 } },
  examples: WRITING_EXAMPLES,
  open(input, language) {
    const brief = readBrief(input);
    const { endings } = brief;
    const stage = ([name, instruction]: [Phrase, Phrase]): TaskStage => ({
      name: inLanguage(name, language),
      instruction: inLanguage(instruction, language),
    });
    const problem = stagedProblem({
      title: input.trim(),
      statement: statementOf(brief, language),
      language,
      stages: STAGES.map(stage),
      sections: (endings.length > 0 ? endings.map(paragraph) : SECTIONS).map(stage),
      answer: 'last',
      judge: (text) => ({ right: null, why: unmetEndings(text, endings) }),
      flaw: (text, parts) =>
        unmetEndings(
          text,
          parts.flatMap((part) => endings[part] ?? []),
        ),
    });
    return { problem };
  },
});

function paragraph(ending: string, index: number): [Phrase, Phrase] {
  const number = index + 1;
  return [
    say(`Paragraph ${number}`, `第 ${number} 段`),
    say(`Paragraph ${number} ends with: ${ending}`, `第 ${number} 段的最后一句是：${ending}`),
  ];
}

function statementOf({ request, endings }: WritingBrief, language: Language): string {
  if (endings.length === 0) return request;
  const list = endings.map((ending, i) => `${i + 1}. ${ending}`).join('\n');
  const rule = say(
    `The piece has one short paragraph for each sentence below, in this order, and each paragraph closes with its sentence, word for word. It must read as one connected whole.\n${list}`,
    `全文按顺序为下面每个句子写一小段，每段必须一字不差地以对应的句子结尾，各段连起来要是一个连贯的整体。\n${list}`,
  );
  return `${request}\n\n${inLanguage(rule, language)}`.trim();
}
