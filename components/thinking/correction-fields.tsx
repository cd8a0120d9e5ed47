import { ChevronDown, CornerLeftUp, Undo2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, Form, IconButton, Menu, MenuItem, NumberField, toastError } from '@/components/ui';
import { useCorrections } from '@/lib/client/corrections';
import { useT } from '@/lib/client/language';
import { MOVES } from '@/lib/core';
import { readBy } from '@/lib/thinking';
import { MOVE_NAMES } from '@/lib/thinking/move-names';
import { MOVE_ICONS, MoveIcon } from './moves';
import { placeOf, type Shown } from './shown';

interface ReadingProps {
  shown: Shown;
  at: number;
  onSelect(node: number): void;
  /** Starts choosing what the sentence builds on. */
  onPick(): void;
}

/** How a sentence was read and by whom, with the means to correct it. */
export function CorrectionFields({ shown, at, onSelect, onPick }: ReadingProps): ReactElement {
  const t = useT();
  const { node, move, parent } = shown.trace.sentences[at];
  const { annotations, ...controls } = useCorrections();
  const correct = node < shown.tree.thoughts.length ? controls.correct : undefined;
  const readers = (['move', 'parent'] as const).map((field) => readBy(annotations, node, field));
  const byPerson = readers.some(({ by }) => by === 'person');
  const model = readers.find((it) => it.by === 'model')?.model;
  const number = (placeOf(shown, parent) ?? -1) + 1;
  const buildsOn =
    number > 0
      ? t(`Builds on ${number}`, `承接第 ${number} 句`)
      : t('Builds on the problem', '承接题目');
  const name = t(MOVE_NAMES[move]);
  const opener = (label: string, content: ReactElement | string): ReactElement => (
    <Button size="sm" variant="ghost" aria-label={label} className="px-1.5 text-ink!">
      {content}
      <ChevronDown aria-hidden className="size-3 text-muted" />
    </Button>
  );
  const named = (
    <>
      <MoveIcon move={move} />
      {name}
    </>
  );
  if (!correct) {
    return (
      <>
        <span className="flex items-center gap-1.5 px-1.5 text-xs">{named}</span>
        <Button size="sm" variant="ghost" icon={CornerLeftUp} onClick={() => onSelect(parent)}>
          {buildsOn}
        </Button>
        <Credit {...{ byPerson, model }} />
      </>
    );
  }
  return (
    <>
      <Menu trigger={opener(t(`Move: ${name}`, `动作：${name}`), named)}>
        {MOVES.map((it) => (
          <MenuItem
            key={it}
            icon={MOVE_ICONS[it]}
            disabled={it === move}
            onSelect={() => void correct({ node, move: it }).catch(toastError)}
          >
            {t(MOVE_NAMES[it])}
          </MenuItem>
        ))}
      </Menu>
      <Menu trigger={opener(buildsOn, buildsOn)}>
        <MenuItem onSelect={() => onSelect(parent)}>{t('Go there', '前往')}</MenuItem>
        <MenuItem disabled={at === 0} onSelect={onPick}>
          {t('Choose another parent', '改为承接别的句子')}
        </MenuItem>
      </Menu>
      <Credit {...{ byPerson, model }} />
      {byPerson && (
        <IconButton
          size="sm"
          icon={Undo2}
          label={t('Take back the correction', '撤销这处修改')}
          onClick={() => void correct({ node, move: null, parent: null }).catch(toastError)}
        />
      )}
    </>
  );
}

function Credit({ byPerson, model }: { byPerson: boolean; model?: string }): ReactElement {
  const t = useT();
  return (
    <span className="truncate text-xs text-user">
      {byPerson ? t('corrected', '已修改') : model && t(`read by ${model}`, `由 ${model} 解读`)}
    </span>
  );
}

interface ParentFormProps {
  shown: Shown;
  at: number;
  onChoose(node: number): void;
  onCancel(): void;
}

/** The pointer chooses a parent in the text or among the cards. This is the keyboard's way. */
export function ParentForm({ shown, at, onChoose, onCancel }: ParentFormProps): ReactElement {
  const t = useT();
  const [number, setNumber] = useState<number>();
  const isEarlier = number !== undefined && Number.isInteger(number) && number >= 0 && number <= at;
  const submit = (): void => {
    if (isEarlier) onChoose(shown.trace.sentences[number - 1]?.node ?? 0);
  };
  return (
    <Form noValidate className="flex items-end gap-1.5" onSubmit={submit}>
      <NumberField
        autoFocus
        label={t(
          `Click what it builds on, or type a number from 0 (the problem) to ${at}`,
          `点击它所承接的句子，或输入 0（题目）到 ${at} 之间的编号`,
        )}
        className="grow"
        min={0}
        max={at}
        value={number}
        onChange={setNumber}
        onKeyDown={({ key }) => key === 'Escape' && onCancel()}
      />
      <Button type="submit" variant="primary" disabled={!isEarlier}>
        {t('Set', '确定')}
      </Button>
      <Button onClick={onCancel}>{t('Cancel', '取消')}</Button>
    </Form>
  );
}
