import { letterAt } from '@/lib/answers';
import { clip, InputError, say } from '@/lib/core';
import { isRecord } from '../text/parse-json';
import { columnName } from '../text/parse-table';
import { CHOICE } from './names';
import type { Doubt, ListOptions } from './options';
import { cellText, unpacked } from './sheet';

export interface ListedChoice {
  text: string;
  /** What the file calls it, if it says. */
  label?: string;
  /** Its score, where the file marks the right choice so. */
  score?: number;
}

type Reading = Exclude<ListOptions['answerIs'], 'any' | 'list' | undefined>;

/** A row's choices: a column for each, or all in one cell in any of the usual ways. */
export function rowChoices(cells: { name: string; cell: unknown }[]): ListedChoice[] {
  const filled = cells.filter(({ cell }) => cellText(cell) !== '');
  if (filled.length === 0) return [];
  if (filled.length === 1) return choicesInCell(filled[0].name, unpacked(filled[0].cell));
  return filled.map(({ name, cell }) => ({
    text: cellText(cell),
    label:
      CHOICE.exec(columnName(name))?.slice(1).find(Boolean) ??
      (filled.length < cells.length
        ? letterAt(cells.findIndex((it) => it.cell === cell))
        : undefined),
  }));
}

function choicesInCell(name: string, cell: unknown): ListedChoice[] {
  const labelled = (text: unknown, label: unknown): ListedChoice => ({
    text: isRecord(text) ? '' : cellText(text),
    label: cellText(label) || undefined,
  });
  // Only the text is taken from an object, which may also say whether it is the right one.
  const ofItem = (item: unknown): ListedChoice =>
    isRecord(item)
      ? {
          ...labelled(
            item.text ?? item.value ?? item.content ?? item.option,
            item.label ?? item.key,
          ),
          score: (item.correct ?? item.is_correct ?? item.isCorrect) === true ? 1 : undefined,
        }
      : { text: cellText(item) };
  if (Array.isArray(cell)) return cell.map(ofItem);
  if (isRecord(cell)) {
    const { text, label } = cell;
    if (Array.isArray(text)) return text.map((it, i) => labelled(it, (label as unknown[])?.[i]));
    const isKeyed =
      !/scores$/i.test(name) && Object.keys(cell).every((key) => /^[a-z\d]$/i.test(key));
    return Object.entries(cell).map(([key, it]) =>
      isKeyed ? labelled(it, key) : { text: key, score: Number(it) },
    );
  }
  const text = cellText(cell);
  const between = /^\(?A[).:、．]/i.test(text)
    ? /[\s,;|，；]+(?=\(?[B-Z] ?[).:、．])/i
    : [/\n/, /\|/, /[;；]/, /[，、]|,(?!\d{3})/].find((it) => it.test(text));
  return (between ? text.split(between) : [text])
    .filter((it) => it.trim())
    .map((it) => ({ text: it.trim() }));
}

const LETTERED = /^\(?([A-Z])[).:、．]\s*(?=\S)/i;

function placeOf(answer: string, choices: ListedChoice[], reading: Reading): number {
  if (reading === 'text') {
    const bare = (text: string): string => text.replace(/[.。]$/, '');
    const spellings = [
      (it: string) => it,
      (it: string) => bare(it).toLowerCase().replace(LETTERED, ''),
    ];
    const places = spellings.map((as) => choices.findIndex(({ text }) => as(text) === as(answer)));
    return places.find((it) => it >= 0) ?? -1;
  }
  if (reading === 'letter') {
    const [, alone, first] =
      /^(?:option |choice |选项)?[(（]?(?:(\w{1,2})[)）.]?$|([A-Z])[).:、．]\s)/i.exec(
        answer.normalize('NFKC'),
      ) ?? [];
    const label = (alone ?? first)?.toUpperCase();
    const own = choices.findIndex(
      (it) => it.label !== undefined && it.label.toUpperCase() === label,
    );
    const hasLetters = choices.some((it) => /^[A-Z]$/i.test(it.label ?? ''));
    return own >= 0 || hasLetters ? own : choices.findIndex((_, i) => letterAt(i) === label);
  }
  const place = /^\d+(\.0)?$/.test(answer) ? +answer - Number(reading === 'index1') : -1;
  return place < choices.length ? place : -1;
}

export interface Picked {
  line: number;
  answer: string;
  choices: ListedChoice[];
}

/** How the column's answers name their choices: in the way that fits most of them. */
export function choiceReading(
  picks: Picked[],
  given: ListOptions['answerIs'],
): { reading: Reading; doubt?: Doubt } {
  if (given && given !== 'any' && given !== 'list') return { reading: given };
  const tried = (['letter', 'text', 'index0', 'index1'] as const).map((reading) => {
    const places = picks.map(({ answer, choices }) => placeOf(answer, choices, reading));
    return { reading, places, fits: places.filter((it) => it >= 0).length };
  });
  // A number that the file itself gives a choice as its label is no index.
  const open = tried[0].fits > 0 ? tried.slice(0, 2) : tried;
  const best = open.filter(({ fits }) => fits === Math.max(...open.map((it) => it.fits)));
  const row = picks.findIndex((_, i) =>
    best.some(
      ({ places }) =>
        places[i] !== best[0].places[i] &&
        Math.min(places[i], best[0].places[i]) >= (open === tried ? -1 : 0),
    ),
  );
  if (row < 0) return { reading: best[0].reading };
  const { line, answer, choices } = picks[row];
  const HOW = {
    letter: say('by its label', '按标号'),
    text: say('by its text', '按内容'),
    index0: say('counting from 0', '从 0 数起'),
    index1: say('counting from 1', '从 1 数起'),
  };
  const replies = best.map(({ reading, places }) => {
    const choice =
      places[row] < 0 ? '–' : `${letterAt(places[row])}) ${clip(choices[places[row]].text, 30)}`;
    return {
      label: say(`${choice}, ${HOW[reading].en}`, `${choice}，${HOW[reading].zh}`),
      options: { answerIs: reading },
    };
  });
  const why = say(
    `The answer on line ${line} is "${clip(answer, 30)}". Which choice is that?`,
    `第 ${line} 行的答案是“${clip(answer, 30)}”。它指的是哪个选项？`,
  );
  return { reading: best[0].reading, doubt: { why, replies } };
}

/** The letter of the choice that an answer names. */
export function letterOf({ answer, choices }: Picked, reading: Reading): string {
  const isIndex = reading.startsWith('index') && /^\d+$/.test(answer);
  const ways: Reading[] = isIndex ? [reading] : [reading, 'letter', 'text'];
  const place = ways.map((way) => placeOf(answer, choices, way)).find((it) => it >= 0);
  if (place !== undefined) return letterAt(place);
  const namesSeveral = /^[A-H](?:[,，、 ]*[A-H])+$/.test(answer);
  if (namesSeveral) return answer;
  const shown = clip(answer, 40);
  throw new InputError(
    say(
      `The answer "${shown}" is none of the ${choices.length} choices.`,
      `答案“${shown}”不在这 ${choices.length} 个选项之中。`,
    ),
  );
}
