import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useOpen } from '@/components/open/use-open';
import { Button, toastError } from '@/components/ui';
import { request } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';

/** `file` is in the package's examples folder, where the manual's guides find it too. */
const EXAMPLES: { title: Phrase; file: Phrase }[] = [
  {
    title: say('A trace that had it right', '先对后错的思考记录'),
    file: say('thinking-trace.json', 'thinking-trace.zh.json'),
  },
  { title: say('Best of 16', '16 选一'), file: { en: 'samples.jsonl' } },
  { title: say('A judge to grade', '待评测的评判器'), file: { en: 'labelled-steps.jsonl' } },
  { title: say('An agent’s trials', '智能体的试次'), file: { en: 'agent-trials.jsonl' } },
  { title: say('A list', '题目列表'), file: { en: 'problems.csv' } },
];

/** Each goes the way that a person's own file would. */
export function ExampleFiles(): ReactElement {
  const t = useT();
  const { mutateAsync: open } = useOpen();
  const { mutate, isPending, variables } = useMutation({
    async mutationFn(name: string) {
      const content = await (await request(`/api/examples/${name}`)).blob();
      const shown = t(`Written example: ${name}`, `编写的示例：${name}`);
      await open([{ file: new File([content], shown), quiet: true }]);
    },
    onError: toastError,
  });
  const lead = t(
    'Or open an example. We wrote these: none is a model’s output.',
    '也可以打开一个示例。它们是专门编写的，并非模型的输出。',
  );
  return (
    <div className="mt-auto border-t border-line pt-3">
      <p className="mb-2 text-xs text-muted">{lead}</p>
      <div className="flex flex-wrap gap-1">
        {EXAMPLES.map(({ title, file }) => (
          <Button
            key={file.en}
            size="sm"
            className="rounded-full! px-2.5!"
            busy={isPending && variables === t(file)}
            onClick={() => !isPending && mutate(t(file))}
          >
            {t(title)}
          </Button>
        ))}
      </div>
    </div>
  );
}
