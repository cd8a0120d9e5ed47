import { Download, FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, Dialog, FileButton, Notice, Tabs, TextArea, TextField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { phraseOf, type Phrase } from '@/lib/core';
import type { Definition } from '@/lib/tasks/custom/definition';
import { faultsIn } from '@/lib/tasks/custom/faults';
import { CheckerFields } from './checker-fields';
import type { FormProps } from './form';
import { PromptFields } from './prompt-fields';
import { StageFields } from './stage-fields';
import { openTaskFile, saveTaskFile } from './task-file';

interface TaskDialogProps {
  initial: Definition;
  onChange(task: Definition): void;
  onClose(): void;
}

/** Every change is handed on at once, so closing the dialog in any way loses nothing. */
export function TaskDialog({ initial, onChange, onClose }: TaskDialogProps): ReactElement {
  const t = useT();
  const [task, setTask] = useState(initial);
  const [tab, setTab] = useState('task');
  const [refused, setRefused] = useState<{ file: string; why: Phrase }>();
  const faults = faultsIn(task);

  const replace = (next: Definition): void => {
    setTask(next);
    setRefused(undefined);
    onChange(next);
  };
  const open = (file: File): Promise<void> =>
    openTaskFile(file).then(replace, (error) =>
      setRefused({ file: file.name, why: phraseOf(error) }),
    );
  const form: FormProps = {
    task,
    change: (changes) => replace({ ...task, ...changes }),
    errorAt(place) {
      const why = faults.find((fault) => fault.place === place)?.why;
      return why && t(why).replace(/^[a-z]/, (letter) => letter.toUpperCase());
    },
  };
  const inPrompts = faults.filter(({ place }) => place.includes('prompts.')).length;
  const withFaults = (label: string, count: number): string =>
    count > 0 ? t(`${label} (${count} to mend)`, `${label}（${count} 处待修正）`) : label;

  return (
    <Dialog wide="extra" title={t('Your own task', '自定义任务')} onClose={onClose}>
      <Tabs
        label={t('Parts of the task', '任务的各部分')}
        className="-mx-2 -mt-2 md:h-[min(32rem,calc(100dvh-11rem))]"
        value={tab}
        onChange={setTab}
        tabs={[
          {
            id: 'task',
            label: withFaults(t('Task', '任务'), faults.length - inPrompts),
            content: <TaskFields {...form} />,
          },
          {
            id: 'prompts',
            label: withFaults(t('Prompts', '提示词'), inPrompts),
            content: <PromptFields {...form} />,
          },
        ].map((it) => ({ ...it, content: <div className="px-2 py-4">{it.content}</div> }))}
      />
      {refused && (
        <Notice tone="bad" title={refused.file} className="mb-3">
          {t(refused.why)}
        </Notice>
      )}
      <div className="flex flex-wrap gap-2 border-t border-line pt-4">
        <FileButton icon={FolderOpen} accept=".json,.jsonc,.txt" onFile={open}>
          {t('Open a file', '打开文件')}
        </FileButton>
        <Button icon={Download} onClick={() => saveTaskFile(task)}>
          {t('Save as a file', '保存为文件')}
        </Button>
        <Button variant="primary" className="ml-auto" onClick={onClose}>
          {t('Done', '完成')}
        </Button>
      </div>
    </Dialog>
  );
}

function TaskFields(form: FormProps): ReactElement {
  const { task, change, errorAt } = form;
  const t = useT();
  return (
    <div className="grid gap-5 md:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-3">
        <TextField
          label={t('Title (optional)', '标题（可选）')}
          value={task.title ?? ''}
          onChange={(title) => change({ title })}
        />
        <TextArea
          rows={6}
          label={t('Problem', '题目')}
          value={task.problem}
          error={errorAt('problem')}
          onChange={(problem) => change({ problem })}
        />
        <CheckerFields {...form} />
      </div>
      <StageFields {...form} />
    </div>
  );
}
