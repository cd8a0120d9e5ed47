import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, TextArea } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted, phraseOf, say, type Phrase } from '@/lib/core';
import { DEFINITION_VERSION, inputFor, readDefinition } from '@/lib/tasks/custom/definition';
import type { Definition } from '@/lib/tasks/custom/definition';
import { CUSTOM_EXAMPLES } from '@/lib/tasks/custom/examples';
import { TaskDialog } from './task-dialog';

interface EditorProps {
  /** A run spec's input: a bare problem, or a task as JSON. */
  value: string;
  onChange(value: string): void;
  error?: string | null;
}

export function CustomTaskEditor({ value, onChange, error }: EditorProps): ReactElement {
  const t = useT();
  const [editing, setEditing] = useState(false);
  const { task, broken } = read(value);
  // Bare text goes on as it is typed, so that a pasted task file is taken for what it is.
  // Writing over an example starts a new task: its stages and answer belong to its own problem.
  const isBare = task.problem === value || CUSTOM_EXAMPLES.some(({ input }) => input === value);
  return (
    <div className="flex flex-col gap-2">
      <TextArea
        rows={5}
        label={t('Problem', '题目')}
        help={t(summaryOf(task))}
        error={broken ? t(broken) : error}
        value={task.problem}
        onChange={(problem) => onChange(isBare ? problem : inputFor({ ...task, problem }))}
      />
      <Button icon={SlidersHorizontal} onClick={() => setEditing(true)}>
        {t('Edit the task', '编辑任务')}
      </Button>
      {editing && (
        <TaskDialog
          initial={task}
          onChange={(next) => onChange(inputFor(next))}
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  );
}

/** Text that cannot be read stays in the box, where it can be mended. */
function read(value: string): { task: Definition; broken?: Phrase } {
  try {
    return { task: readDefinition(value) };
  } catch (error) {
    return { task: { version: DEFINITION_VERSION, problem: value }, broken: phraseOf(error) };
  }
}

function summaryOf({ stages = [], prompts, checker }: Definition): Phrase {
  const own = [prompts, ...stages.map((stage) => stage.prompts)].flatMap((it) =>
    Object.values(it ?? {}),
  ).length;
  const facts = [
    stages.length > 0
      ? say(counted(stages.length, 'stage'), `${stages.length} 个阶段`)
      : say('No stages', '没有阶段'),
    own > 0
      ? say(counted(own, 'own prompt'), `${own} 条自定提示词`)
      : say('default prompts', '默认提示词'),
    checker ? say('a checker', '有检验方式') : say('no checker', '不检验'),
  ];
  return say(facts.map(({ en }) => en).join(' · '), facts.map(({ zh }) => zh).join(' · '));
}
