import { InputError, say } from '@/lib/core';
import type { Exporter } from './exporter';
import { pathLog } from './path-log';

const NO_VIEWER = say(
  'A page cannot be written here. Export JSON.',
  '此处无法生成网页，请导出 JSON。',
);

export const html: Exporter = {
  id: 'html',
  title: say('HTML', 'HTML'),
  summary: say(
    'One page that replays the run offline, with its diagnosis, labels and notes.',
    '单个网页，可离线回放这次运行，含诊断、标注和笔记。',
  ),
  extension: 'html',
  contentType: 'text/html; charset=utf-8',
  async write(figure, { inViewer, language, withoutPrompts }) {
    if (!inViewer) throw new InputError(NO_VIEWER);
    const { onlyWinning } = figure;
    const log = onlyWinning ? pathLog(figure) : figure.log;
    return { body: await inViewer({ log, onlyWinning, withoutPrompts, language }) };
  },
};
