import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, CheckField, SelectField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say, type Phrase } from '@/lib/core';
import {
  figureOptionsSchema,
  FOLDS,
  type FigureOptions,
  type Fold,
} from '@/lib/formats/export/figure-options';
import { COLUMN_CM } from '@/lib/formats/export/paper';
import type { FigurePreview } from '@/lib/formats/export/preview';
import type { ExportSource } from './export-source';

type Listed = FigurePreview['thoughts'];

const FOLD_LABELS: Record<Fold, Phrase> = {
  repeats: say('Repeats', '重复的想法'),
  pruned: say('Pruned siblings', '被剪枝的同级想法'),
  steps: say('Unbranched steps', '没有分叉的步骤'),
  branches: say('All other branches', '其余所有分支'),
};
const LINES = [1, 2, 3, 6, 12];

/** The thoughts to choose from: the one selected on the canvas, then those that are drawn. */
function useChoices(source: ExportSource, listed: Listed): { value: string; label: string }[] {
  const t = useT();
  const { selected } = source;
  const first =
    selected === undefined ? [] : [{ id: selected, label: t('(selected)', '（已选中）') }];
  return [...first, ...listed.filter(({ id }) => id !== selected)].map(({ id, label }) => ({
    value: String(id),
    label: `#${id} ${label}`,
  }));
}

interface PartFieldProps {
  source: ExportSource;
  /** Undefined for a format that has no subtrees. */
  listed?: Listed;
  onlyWinning: boolean;
  subtree?: number;
  onChange(onlyWinning: boolean, subtree?: number): void;
}

export function PartField(props: PartFieldProps): ReactElement {
  const { source, listed, onlyWinning, subtree, onChange } = props;
  const t = useT();
  const drawn = useChoices(source, listed ?? []).filter(({ value }) => listed && value !== '0');
  const value = onlyWinning ? 'winning' : String(subtree ?? 'whole');
  const isListed = subtree === undefined || drawn.some((it) => it.value === value);
  const subtrees = isListed ? drawn : [{ value, label: `#${subtree}` }, ...drawn];
  return (
    <SelectField
      label={t('Thoughts', '范围')}
      value={value}
      onChange={(part) => onChange(part === 'winning', Number(part) || undefined)}
      options={[
        { value: 'whole', label: t('The whole tree', '整棵树') },
        { value: 'winning', label: t('The winning path', '获胜路径'), disabled: !source.hasAnswer },
        ...subtrees.map((it) => ({ ...it, label: t(`From ${it.label}`, `子树：${it.label}`) })),
      ]}
    />
  );
}

interface FigureFieldsProps {
  source: ExportSource;
  listed: Listed;
  options: FigureOptions;
  hasWidth: boolean;
  onChange(changed: FigureOptions): void;
  toggleHighlight(id: number): void;
}

export function FigureFields(props: FigureFieldsProps): ReactElement {
  const { options, hasWidth, onChange } = props;
  const { fold = [] } = options;
  const t = useT();
  const bound = (name: 'columns' | 'direction' | 'lines') => ({
    value: String(options[name] ?? ''),
    onChange: (value: string) =>
      onChange({ [name]: figureOptionsSchema.shape[name].parse(value || undefined) }),
  });
  return (
    <>
      {hasWidth && (
        <SelectField
          label={t('Width', '宽度')}
          {...bound('columns')}
          options={[
            { value: '1', label: t(`One column, ${COLUMN_CM[1]} cm`, `单栏，${COLUMN_CM[1]} cm`) },
            { value: '2', label: t(`Two columns, ${COLUMN_CM[2]} cm`, `双栏，${COLUMN_CM[2]} cm`) },
            { value: '', label: t('As wide as it needs', '按需要的宽度') },
          ]}
        />
      )}
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label={t('Direction', '方向')}
          {...bound('direction')}
          options={[
            { value: '', label: t('Automatic', '自动') },
            { value: 'down', label: t('Down', '向下') },
            { value: 'right', label: t('Right', '向右') },
          ]}
        />
        <SelectField
          label={t('Lines on a card', '每张卡片的行数')}
          {...bound('lines')}
          options={[
            { value: '', label: t('All', '全部') },
            ...LINES.map(String).map((value) => ({ value, label: value })),
          ]}
        />
      </div>
      <fieldset>
        <legend className="mb-1 text-xs font-medium">{t('Fold into counts', '折叠为计数')}</legend>
        {FOLDS.map((kind) => (
          <CheckField
            key={kind}
            label={t(FOLD_LABELS[kind])}
            checked={fold.includes(kind)}
            onChange={(on) =>
              onChange({ fold: on ? [...fold, kind] : fold.filter((it) => it !== kind) })
            }
          />
        ))}
      </fieldset>
      <HighlightField {...props} />
      <CheckField
        label={t('Brief caption', '简短说明')}
        checked={options.caption === 'brief'}
        onChange={(on) => onChange({ caption: on ? 'brief' : undefined })}
      />
    </>
  );
}

function HighlightField(props: FigureFieldsProps): ReactElement {
  const { source, listed, options, hasWidth, toggleHighlight } = props;
  const { highlight = [] } = options;
  const t = useT();
  const choices = useChoices(source, listed).filter(
    ({ value }) => !highlight.includes(Number(value)),
  );
  const [picked, setPicked] = useState<string>();
  const { value } = choices.find((it) => it.value === picked) ?? choices[0] ?? { value: '' };
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-end gap-2">
        <SelectField
          label={t('Highlight', '突出显示')}
          className="grow"
          value={value}
          onChange={setPicked}
          options={choices}
        />
        <Button disabled={value === ''} onClick={() => toggleHighlight(Number(value))}>
          {t('Add', '添加')}
        </Button>
      </div>
      {hasWidth && highlight.length === 0 && (
        <p className="text-xs text-muted">
          {t('Or click a card in the preview.', '也可以点击预览中的卡片。')}
        </p>
      )}
      <div className="flex flex-wrap gap-1 empty:hidden">
        {highlight.map((id) => (
          <Button
            key={id}
            size="sm"
            icon={X}
            aria-label={t(`Remove the highlight on #${id}`, `取消突出显示 #${id}`)}
            onClick={() => toggleHighlight(id)}
          >
            #{id}
          </Button>
        ))}
      </div>
    </div>
  );
}
