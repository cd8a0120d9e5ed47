import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, type ReactElement } from 'react';
import { z } from 'zod';
import { asTraceFile, type Opening } from '@/components/open/openings';
import { askWhatFileIs } from '@/components/open/recognise-file';
import { SomethingElse } from '@/components/open/something-else';
import { useOpen } from '@/components/open/use-open';
import { ImportButton } from '@/components/runs/import-log';
import { Button, DraftNote, Form, TextArea, TextField } from '@/components/ui';
import { useDraft } from '@/lib/client/draft';
import { useT } from '@/lib/client/language';
import { LIMITS, say, type Phrase } from '@/lib/core';
import type { Recognised } from '@/lib/formats/recognise/recognised';

const pastedSchema = z.object({ trace: z.string(), problem: z.string(), expected: z.string() });
type Pasted = z.infer<typeof pastedSchema>;

const EMPTY: Pasted = { trace: '', problem: '', expected: '' };
const TYPING_MS = 200;
const OPEN = say('Open it', '打开');
const ACTIONS: Partial<Record<Recognised['kind'], Phrase>> = {
  trace: say('Read the trace', '解读思考记录'),
  list: say('Check the list', '检查列表'),
  problem: say('Set up its run', '填入运行设置'),
  rows: say('Name the fields', '指明字段'),
  text: say('Say what it is', '说明它是什么'),
};

function useRecognised(text: string): UseQueryResult<Recognised> {
  return useQuery({
    queryKey: ['recognised', text],
    async queryFn({ signal }) {
      await new Promise((rested) => setTimeout(rested, TYPING_MS));
      return askWhatFileIs(new Blob([text]), signal);
    },
    enabled: text.trim() !== '',
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
}

/** Says what a pasted text is while it stands there, and opens it as a file would be opened. */
export function PasteBox(): ReactElement {
  const t = useT();
  const draft = useDraft('pasted-trace', pastedSchema);
  const pasted = draft.value ?? EMPTY;
  const field = useRef<HTMLTextAreaElement>(null);
  const { mutate: open, isPending } = useOpen();
  const name = t('Pasted text', '粘贴的文本');
  const isFilled = pasted.trace.trim() !== '';
  const { data, isPlaceholderData } = useRecognised(pasted.trace);
  const shown = isFilled ? data : undefined;
  const hasKey = `${pasted.problem}${pasted.expected}`.trim() !== '';
  // A problem or an expected answer beside it says that it is a trace.
  const kind = hasKey ? 'trace' : shown?.kind;

  const alone: Opening = {
    file: new File([pasted.trace], name),
    recognised: isPlaceholderData ? undefined : shown,
    quiet: kind === 'trace',
    onOpened: draft.discard,
  };
  function submit(): void {
    if (!isFilled || isPending) return;
    open([hasKey ? { ...alone, file: asTraceFile(pasted, name), recognised: undefined } : alone]);
  }
  function change(part: Partial<Pasted>): void {
    const next = { ...pasted, ...part };
    if (Object.values(next).some(Boolean)) draft.set(next);
    else draft.discard();
  }
  // Text that is pasted with no field in focus lands here. A log too long for a field opens at once.
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => {
      const { target, clipboardData } = event;
      const isTaken =
        target !== field.current &&
        target instanceof Element &&
        target.closest('input, textarea, dialog, [role=dialog]');
      const text = clipboardData?.getData('text/plain');
      if (isTaken || !text) return;
      if (text.length <= LIMITS.textLength * 2) return field.current?.focus();
      event.preventDefault();
      open([{ file: new File([text], name) }]);
    };
    window.addEventListener('paste', listener);
    return () => window.removeEventListener('paste', listener);
  }, [open, name]);

  return (
    <Form
      className="flex flex-col gap-2.5"
      onSubmit={submit}
      onKeyDown={({ key, metaKey, ctrlKey }) => {
        if (key === 'Enter' && (metaKey || ctrlKey)) submit();
      }}
    >
      <TextArea
        ref={field}
        hideLabel
        label={t(
          'Drop a file, or paste a thinking trace or anything else',
          '拖入文件，或粘贴思考记录等任何内容',
        )}
        placeholder={t(
          '<think> Okay, so… Wait, let me check…\nor a question, a table, a log, an agent’s messages',
          '<think> 好的，那么……等等，让我检查一下……\n也可以是一道题、一张表、一份日志或智能体的消息',
        )}
        rows={isFilled ? 5 : 3}
        spellCheck={false}
        value={pasted.trace}
        help={
          shown && (
            <span role="status" className="font-medium wrap-anywhere text-accent">
              {t(shown.found)}
            </span>
          )
        }
        error={kind === 'unreadable' && shown ? t(shown.found) : undefined}
        onChange={(trace) => change({ trace })}
      />
      {(kind === 'trace' || kind === 'text') && (
        <div className="grid gap-2.5 @xl:grid-cols-2">
          <TextArea
            rows={1}
            label={t('Its problem (optional)', '对应的题目（可选）')}
            value={pasted.problem}
            onChange={(problem) => change({ problem })}
          />
          <TextField
            label={t('Its expected answer (optional)', '预期答案（可选）')}
            value={pasted.expected}
            onChange={(expected) => change({ expected })}
          />
        </div>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button
          type="submit"
          variant={isFilled ? 'primary' : 'secondary'}
          disabled={!isFilled}
          busy={isPending}
        >
          {t((kind && ACTIONS[kind]) ?? OPEN)}
        </Button>
        {shown && kind !== 'text' && !hasKey && <SomethingElse opening={alone} />}
        <span className="ml-auto">
          <ImportButton label={t('Choose files', '选择文件')} />
        </span>
      </div>
      <DraftNote draft={draft} />
    </Form>
  );
}
