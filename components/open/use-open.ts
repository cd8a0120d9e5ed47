import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { askForFields, upload, useShowImported, type Imported } from '@/components/runs/uploads';
import { toast } from '@/components/ui';
import { api, ApiError } from '@/lib/client/http';
import {
  counted,
  isCancelled,
  joinPhrases,
  phraseOf,
  PlainError,
  say,
  type Phrase,
} from '@/lib/core';
import type { Recognised } from '@/lib/formats/recognise/recognised';
import { waitFor, type Opening } from './openings';
import { askWhatFileIs } from './recognise-file';

/** What was imported, or the address of what was opened. Nothing while a dialog has it. */
type Opened = Imported | string | undefined;

const PRESS_START = say('It is in the set-up: press Start.', '已填入运行设置，请点击“开始”。');
const MOST_REFUSALS = 4;

/** Opens files one by one, each whole or not at all, and then shows what they held. */
export function useOpen(): UseMutationResult<void, Error, Opening[]> {
  const router = useRouter();
  const queries = useQueryClient();
  const showImported = useShowImported();
  return useMutation({
    async mutationFn(openings) {
      const [opened, refusals]: [Opened[], Phrase[]] = [[], []];
      for (const opening of openings) {
        try {
          const result = await open(opening, openings.length === 1);
          if (result) opening.onOpened?.();
          opened.push(result);
        } catch (error) {
          if (isCancelled(error)) break;
          refusals.push(refusalOf(opening.file, error));
        }
      }
      if (refusals.length > 0) toast(summaryOf(refusals), 'bad');
      const imported = opened.filter((it) => typeof it === 'object');
      const address = opened.findLast((it) => typeof it === 'string');
      if (address) void queries.invalidateQueries();
      if (imported.length > 0) showImported(imported);
      else if (address) router.push(address);
    },
  });
}

async function open(opening: Opening, isAlone: boolean): Promise<Opened> {
  const { file } = opening;
  const recognised = opening.recognised ?? (await askWhatFileIs(file));
  const { kind, found, spec } = recognised;
  if (kind === 'unreadable') throw new PlainError(found);
  if (['log', 'trace', 'rows', 'unknown'].includes(kind)) return importLog(opening, recognised);
  if (kind === 'pins') return importPins(file);
  if (kind === 'lesson') {
    const { openLessonFile } = await import('@/components/learn/lesson-file');
    return `/learn/${await openLessonFile(file)}`;
  }
  // There is one set-up, so of several problems each waits for its turn.
  if (kind === 'problem' && spec && isAlone) {
    const { linkToSetup } = await import('@/lib/client/setup-link');
    toast(joinPhrases(found, PRESS_START));
    return linkToSetup(spec);
  }
  return void waitFor(kind === 'list' ? 'list' : 'choice', opening, recognised);
}

async function importLog(opening: Opening, recognised: Recognised): Promise<Opened> {
  const { file, quiet } = opening;
  try {
    return await upload(file, {}, !quiet);
  } catch (error) {
    if (await askForFields(file, error)) return undefined;
    const isUnknown = recognised.kind === 'unknown' && error instanceof ApiError;
    if (!isUnknown || error.code !== 'bad_input') throw error;
    return void waitFor('choice', opening, { ...recognised, found: phraseOf(error) });
  }
}

async function importPins(file: File): Promise<Opened> {
  const { pins, added } = await api.post<{ pins: number; added: number }>('/api/pins/import', file);
  const en = `Added ${counted(added, 'pin')}; ${pins - added} of the file’s were here already.`;
  const zh = `已添加 ${added} 个固定项，文件中另有 ${pins - added} 个已经存在。`;
  const all = say(`Added ${counted(added, 'pin')}.`, `已添加 ${added} 个固定项。`);
  toast(added === pins ? all : say(en, zh), 'good');
  return '/evaluators#pins';
}

function refusalOf({ name }: File, error: unknown): Phrase {
  const why = phraseOf(error);
  return joinPhrases(say(`“${name}” was not opened.`, `未能打开“${name}”。`), why);
}

function summaryOf(refusals: Phrase[]): Phrase {
  const more = refusals.length - MOST_REFUSALS;
  const rest = say(`Nor were ${more} more.`, `另有 ${more} 个也未能打开。`);
  return more > 1
    ? joinPhrases(...refusals.slice(0, MOST_REFUSALS), rest)
    : joinPhrases(...refusals);
}
