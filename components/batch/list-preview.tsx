import clsx from 'clsx';
import type { ReactElement } from 'react';
import { Button, CheckField, Loading, Notice, SelectField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { clip, counted, joinPhrases, phraseOf } from '@/lib/core';
import type { ListOptions, ListPreview } from '@/lib/formats';
import { withReply } from '@/lib/formats/lists/options';
import { ScrollingTable } from './scrolling-table';
import type { ListInHand } from './use-list';

const MOST_COLUMNS = 60;

/** The first rows as they were read, and every say that a person has in the reading. */
export function ListReading({ list }: { list: ListInHand }): ReactElement {
  const t = useT();
  const { preview, options, setOptions, stale, error } = list;
  const afresh = Object.values(options).some((it) => it !== undefined) && (
    <Button size="sm" onClick={() => setOptions({})}>
      {t('Undo my choices', '撤销我的选择')}
    </Button>
  );
  if (error) {
    return (
      <Notice tone="bad" actions={afresh}>
        {t(phraseOf(error))}
      </Notice>
    );
  }
  if (!preview) return <Loading />;
  const { sheets, sheet, header, doubts, notes, runs, unreadable } = preview;
  return (
    <div
      aria-busy={stale}
      className={clsx('flex min-w-0 flex-col gap-3', stale && 'pointer-events-none')}
    >
      {doubts.map(({ why, replies }) => (
        <Notice key={why.en} tone="warn">
          <p className="font-medium">{t(why)}</p>
          <div className="mt-2 flex flex-wrap gap-2">
            {replies.map((reply, i) => (
              <Button
                key={i}
                size="sm"
                className="h-auto! min-h-7 max-w-full shrink! py-1 text-left whitespace-normal!"
                onClick={() => setOptions(withReply(options, reply.options))}
              >
                {t(reply.label)}
              </Button>
            ))}
          </div>
        </Notice>
      ))}
      <div className="flex flex-wrap items-end gap-x-4 gap-y-2 empty:hidden">
        {sheets.length > 0 && (
          <SelectField
            label={t('Sheet', '工作表')}
            className="w-48"
            options={sheets.map((name) => ({ value: name, label: name }))}
            value={sheet ?? ''}
            onChange={(name) => setOptions({ sheet: name })}
          />
        )}
        {header !== null && (
          <CheckField
            label={t('The first row is a header', '第一行是表头')}
            checked={options.header ?? header}
            onChange={(checked) =>
              setOptions({ ...options, header: checked, map: byNumber(options, preview) })
            }
          />
        )}
        {afresh}
      </div>
      {preview.columns.length > 1 && (
        <Cells preview={preview} onMap={(map) => setOptions({ ...options, map })} />
      )}
      <Problems preview={preview} />
      <p role="status" className="text-xs text-muted">
        <strong className="mr-1 font-semibold text-ink">
          {t(`${counted(runs, 'problem')}.`, `共 ${runs} 道题。`)}
          {unreadable > 0 &&
            t(
              ` ${counted(unreadable, 'row')} cannot be read, and will be left out.`,
              `有 ${unreadable} 行无法读取，将被略过。`,
            )}
        </strong>{' '}
        {t(joinPhrases(...notes))}
      </p>
    </div>
  );
}

/** The roles that were given, in a form that holds when the columns lose their names. */
function byNumber({ map }: ListOptions, { columns }: ListPreview): ListOptions['map'] {
  const numberOf = (path: string | number): number =>
    columns.findIndex((it) => it.path === path) + 1;
  return (
    map &&
    Object.fromEntries(Object.entries(map).map(([id, paths]) => [id, [paths].flat().map(numberOf)]))
  );
}

function Cells(props: {
  preview: ListPreview;
  onMap(map: ListOptions['map']): void;
}): ReactElement {
  const t = useT();
  const { columns, fields, rows } = props.preview;
  const roles = [
    ...fields.map(({ id, label }) => ({ value: id, label: t(label) })),
    { value: '', label: t('Only kept', '仅保留') },
  ];
  function give(column: number, role: string): void {
    const moves = !fields.find(({ id }) => id === role)?.several;
    const after = columns.map((it, i) => {
      if (i === column) return { ...it, role };
      return moves && it.role === role ? { ...it, role: '' } : it;
    });
    const pathsOf = (id: string): (string | number)[] =>
      after.filter((it) => it.role === id).map(({ path }) => path);
    props.onMap(Object.fromEntries(fields.map(({ id }) => [id, pathsOf(id)])));
  }
  const head = columns.slice(0, MOST_COLUMNS).map(({ name, role }, i) => (
    <th key={i} className={role === 'expected' ? 'min-w-44' : 'min-w-32'}>
      <SelectField
        label={clip(name, 30) || t(`Column ${i + 1}`, `第 ${i + 1} 列`)}
        options={roles}
        value={role ?? ''}
        onChange={(given) => give(i, given)}
      />
    </th>
  ));
  return (
    <ScrollingTable
      label={t('The first rows, with each column’s role', '前几行，以及每一列的用途')}
      head={head}
    >
      {rows.map(({ cells }, row) => (
        <tr key={row}>
          {cells.slice(0, MOST_COLUMNS).map((cell, i) => (
            <td key={i} className={clsx('max-w-64 truncate', !columns[i].role && 'text-muted')}>
              {clip(cell, 120)}
            </td>
          ))}
        </tr>
      ))}
    </ScrollingTable>
  );
}

function Problems({ preview: { rows, checkedBy } }: { preview: ListPreview }): ReactElement {
  const t = useT();
  const head = (
    <>
      <th className="w-10">{t('Line', '行')}</th>
      <th>{t('The model is sent', '发给模型的题目')}</th>
      <th className="w-1/4">{t('Checked against', '检验依据')}</th>
    </>
  );
  return (
    <ScrollingTable
      label={t('What is sent, and what is checked', '发送的内容与检验的依据')}
      head={head}
    >
      {rows.map(({ line, sent = '', expected, error }, row) => (
        <tr key={row} className="wrap-anywhere">
          <td className="whitespace-nowrap text-muted tabular-nums">{line}</td>
          {error ? (
            <td colSpan={2} className="text-bad">
              {t(error)}
            </td>
          ) : (
            <>
              <td>
                <Sent text={sent} />
              </td>
              <td className={clsx(expected === undefined && 'text-muted')}>
                {expected === undefined ? t(checkedBy) : clip(expected, 200)}
              </td>
            </>
          )}
        </tr>
      ))}
    </ScrollingTable>
  );
}

/** A long problem opens on a click, since an answer that slipped in would be at its end. */
function Sent({ text }: { text: string }): ReactElement {
  if (text.length <= 240 && text.split('\n').length <= 6)
    return <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <details>
      <summary className="cursor-pointer">{clip(text, 160)}</summary>
      <p className="mt-1 whitespace-pre-wrap">{text}</p>
    </details>
  );
}
