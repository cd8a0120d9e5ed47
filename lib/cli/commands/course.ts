import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Command } from 'commander';
import { counted, inField, InputError, type LessonFile } from '@/lib/core';
import { listLessons } from '@/lib/course';
import { lessonText } from '@/lib/course/lesson-text';
import { generatorTag, standalonePage } from '@/lib/formats/node';
import { readLessonFiles } from '@/lib/server';
import { command, withHost, type DataFlags } from '../command';
import { readInputFile, writeOutputFile } from '../files';
import { print, tell } from '../output';

/** The tag stands in a page's first lines, where no lesson's text can. */
const HEAD_BYTES = 200;

interface Flags extends DataFlags {
  lesson?: string[];
}

export function courseCommand(): Command {
  return command('course', 'Write the course as a static site that needs no server')
    .argument('<dir>', 'the folder to write index.html in')
    .option(
      '--lesson <file>',
      'a lesson of your own, beside those in the data folder; may be repeated',
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .action((dir: string, { lesson = [], data }: Flags) =>
      withHost({ data }, async ({ dataDir }) => {
        const files = [...readLessonFiles(dataDir), ...lesson.map(lessonFileAt)];
        const { lessons, broken } = listLessons(files);
        if (broken.length > 0) {
          const faults = broken.map(({ file, error }) => `${file.name}: ${error.en}`);
          throw new InputError({ en: faults.join('\n') });
        }
        const page = join(dir, 'index.html');
        refuseIfForeign(page);
        writeOutputFile(page, await standalonePage('site', 'thoughtscope', { files }));
        const own = files.length > 0 ? `, with ${files.map(({ name }) => name).join(', ')}` : '';
        tell(
          `Wrote ${counted(lessons.length, 'lesson')}${own}. Open the page, or put it on any web host.`,
        );
        await print(page);
      }),
    );
}

function lessonFileAt(path: string): LessonFile {
  const bytes = readInputFile(path);
  return { name: basename(path), text: inField(path, () => lessonText(bytes)) };
}

function refuseIfForeign(page: string): void {
  if (!existsSync(page)) return;
  const head = Buffer.from(readInputFile(page).subarray(0, HEAD_BYTES));
  if (head.includes(generatorTag('site'))) return;
  const en = `${page} exists and is not a course that thoughtscope wrote, so it was left alone. Choose another folder.`;
  throw new InputError({ en }, 'conflict');
}
