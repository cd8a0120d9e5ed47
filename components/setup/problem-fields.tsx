import { ChevronDown } from 'lucide-react';
import { use, useMemo, type KeyboardEvent, type ReactElement } from 'react';
import { CustomTaskEditor } from '@/components/custom-task';
import { Button, Menu, MenuItem, SelectField, TextArea } from '@/components/ui';
import { useLanguage, useT } from '@/lib/client/language';
import { examplesOf, firstSetup, simulatedTasks } from '@/lib/client/setup';
import { choose } from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { TASK_GROUPS } from '@/lib/tasks';
import { groupedChoices } from './grouped-choices';
import type { SetupFieldsProps } from './method-fields';
import { Serverless } from './serverless';

/** An input up to this long is a line, and Enter starts the run. */
const LINE_LENGTH = 32;

function rowsFor(input: string): number {
  return Math.min(10, Math.max(5, input.split('\n').length));
}

export function TaskField({
  outline: { task },
  onChange,
}: Pick<SetupFieldsProps, 'outline' | 'onChange'>): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const serverless = use(Serverless);
  const offered = useMemo(() => (serverless ? simulatedTasks() : CATALOGUE.tasks), [serverless]);
  // A link may name any task.
  const tasks = offered.includes(task) ? offered : [...offered, task];
  const chooseTask = (id: string): void =>
    onChange(firstSetup(choose(CATALOGUE.tasks, id, 'task'), language));
  return (
    <SelectField
      label={t('Task', '任务')}
      options={groupedChoices(TASK_GROUPS, tasks, t)}
      value={task.id}
      onChange={chooseTask}
    />
  );
}

export function ProblemFields({
  setup,
  outline,
  errorAt,
  onChange,
}: SetupFieldsProps): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const { task } = outline;
  const examples = examplesOf(task, language);
  const oneLine = examples.every(({ input }) => input.length <= LINE_LENGTH);
  const setInput = (input: string): void => onChange({ ...setup, input });
  const submitOnEnter = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    if (!oneLine && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  };
  return (
    <>
      <TaskField {...{ outline, onChange }} />
      <div className="relative">
        {task.id === 'custom' ? (
          <CustomTaskEditor value={setup.input} error={errorAt('input')} onChange={setInput} />
        ) : (
          <TextArea
            label={t('Problem', '题目')}
            rows={oneLine && setup.input.length <= LINE_LENGTH ? 1 : rowsFor(setup.input)}
            spellCheck={false}
            help={t(task.inputHelp)}
            error={errorAt('input')}
            value={setup.input}
            onChange={setInput}
            onKeyDown={submitOnEnter}
          />
        )}
        {examples.length > 0 && (
          <Menu
            trigger={
              <Button
                size="sm"
                variant="ghost"
                icon={ChevronDown}
                className="absolute -top-1 right-0 h-6! flex-row-reverse gap-0.5! px-1! text-accent!"
              >
                {t('Examples', '示例')}
              </Button>
            }
          >
            {examples.map(({ title, input }) => (
              <MenuItem
                key={input}
                hint={input.length <= LINE_LENGTH && input}
                onSelect={() => setInput(input)}
              >
                {t(title)}
              </MenuItem>
            ))}
          </Menu>
        )}
      </div>
    </>
  );
}
