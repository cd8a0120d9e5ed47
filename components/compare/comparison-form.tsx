import clsx from 'clsx';
import { Plus, Trash2 } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { FoldedSettings, MethodFields, OptionFields } from '@/components/setup/method-fields';
import { StartBar } from '@/components/setup/start-bar';
import { useFormError, type ErrorAt } from '@/components/setup/use-form-error';
import { Button, Disclosure, Form, Heading } from '@/components/ui';
import type { FormDraft } from '@/lib/client/form-draft';
import { useLanguage, useT } from '@/lib/client/language';
import { formOutline, type Setup } from '@/lib/client/setup';
import { choose, PRACTICE_MODEL, type Phrase } from '@/lib/core';
import {
  FEWEST_SIDES,
  SIDE_LETTERS,
  USUAL,
  sideNames,
  nextSide,
  type Comparison,
} from '@/lib/course/compare';
import { CATALOGUE } from '@/lib/engine';
import { ProblemsFields, type ComparisonFieldsProps } from './problems-fields';
import { SideName } from './side-name';

interface ComparisonFormProps {
  comparison: Comparison;
  link: string;
  draft: FormDraft<Comparison>['draft'];
  error: unknown;
  onChange(comparison: Comparison): void;
  onStart(): void;
}

export function ComparisonForm(props: ComparisonFormProps): ReactElement {
  const { comparison, link, draft, error, onChange, onStart } = props;
  const t = useT();
  const { form, errorAt, unplaced } = useFormError(error);
  const { task, sides, view } = comparison;
  const names = sideNames(comparison);
  const fields = { comparison, errorAt, onChange };
  const add = (): void =>
    onChange({
      ...comparison,
      sides: [...sides, nextSide(choose(CATALOGUE.tasks, task, 'task'), sides)],
    });
  const views = [
    ['one', t('One problem', '一道题')],
    ['many', t('Many problems', '一组题目')],
  ] as const;
  return (
    <Form ref={form} noValidate aria-label={t('What to compare', '对比什么')} onSubmit={onStart}>
      <div className="flex flex-col gap-3 px-4 pt-3">
        <h1 className="text-lg font-semibold tracking-tight">{t('Compare', '对比')}</h1>
        <div className="-mt-1 grid grid-cols-2 rounded-lg bg-sunken p-0.5">
          {views.map(([id, label]) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === view}
              className={clsx(
                'h-8 cursor-pointer rounded-md text-sm font-medium',
                id === view ? 'bg-surface text-accent shadow-xs' : 'text-muted hover:text-ink',
              )}
              onClick={() => onChange({ ...comparison, view: id })}
            >
              {label}
            </button>
          ))}
        </div>
        <ProblemsFields {...fields} />
        <div>
          <Heading>{t('Sides', '各方')}</Heading>
          {sides.map((_, index) => (
            <SideFields key={index} {...fields} index={index} name={names[index]} />
          ))}
          {sides.length < SIDE_LETTERS.length && (
            <Button size="sm" icon={Plus} className="mt-2" onClick={add}>
              {t('Add a side', '添加一方')}
            </Button>
          )}
        </div>
      </div>
      <StartBar
        error={unplaced}
        {...{ link, draft }}
        linkLabel={t('Copy a link to this comparison', '复制这个对比的链接')}
      />
    </Form>
  );
}

function SideFields({
  comparison,
  index,
  name,
  onChange,
  ...props
}: ComparisonFieldsProps & { index: number; name: Phrase }): ReactElement {
  const t = useT();
  const pageLanguage = useLanguage((state) => state.language);
  const { task, input, view, sides, language = pageLanguage } = comparison;
  const side = sides[index];
  const setup = useMemo(() => ({ ...side, task, input }), [side, task, input]);
  const outline = useMemo(() => formOutline(setup, language), [setup, language]);
  const letter = SIDE_LETTERS[index];
  const errorAt: ErrorAt = (place) =>
    props.errorAt(t(`${letter}: ${place}`, `${letter}：${place}`));
  const change = ({ task, input, ...changed }: Setup): void =>
    onChange({ ...comparison, sides: sides.with(index, changed) });
  // Left empty, a side's limit on calls is the comparison's and not the usual one.
  const budget = outline.fields.budget.map((it) =>
    it.name === 'calls' ? { ...it, fallback: comparison.calls ?? USUAL.calls } : it,
  );
  // Over many problems, all the sides have the same seeds.
  const run = outline.fields.run.filter(({ name }) => view === 'one' || name !== 'seed');
  const fields = {
    ...{ setup, errorAt, onChange: change, model: side.model ?? PRACTICE_MODEL },
    outline: { ...outline, fields: { ...outline.fields, budget, run } },
  };
  const title = (
    <>
      <SideName {...{ index, name }} />
      <FoldedSettings {...fields} />
    </>
  );
  return (
    <Disclosure
      title={title}
      forceOpen={props.errorAt(letter) !== undefined}
      className="border-b border-line py-0.5 last:border-0"
    >
      <div
        role="group"
        aria-label={t(`Side ${letter}`, `${letter} 方`)}
        className="flex flex-col gap-3"
      >
        <MethodFields {...fields} />
        <OptionFields {...fields} />
        {sides.length > FEWEST_SIDES && (
          <Button
            size="sm"
            icon={Trash2}
            className="self-start"
            onClick={() => onChange({ ...comparison, sides: sides.toSpliced(index, 1) })}
          >
            {t('Remove this side', '移除这一方')}
          </Button>
        )}
      </div>
    </Disclosure>
  );
}
