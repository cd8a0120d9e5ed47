import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { say, type Reading } from '@/lib/core';

const COUNTS_AS = new Map([
  [1, say('yes', '是')],
  [0.5, say('maybe', '也许')],
  [0, say('no', '否')],
  [null, say('not counted', '不计入')],
]);

/** The words that the model might have written in its verdict's place. */
export function Alternatives({ alternatives = [] }: Reading): ReactElement {
  const t = useT();
  return (
    <table className="w-full table-fixed text-xs">
      <caption className="sr-only">{t('Alternatives', '候选词元')}</caption>
      <thead className="text-left text-muted">
        <tr>
          <th className="w-1/4 font-normal">{t('Token', '词元')}</th>
          <th className="font-normal">{t('Probability', '概率')}</th>
          <th className="w-1/4 text-right font-normal">{t('Counts as', '计为')}</th>
        </tr>
      </thead>
      <tbody>
        {alternatives.map(({ text, probability, value }, index) => (
          <tr key={index} className={value === null ? 'text-muted' : undefined}>
            <td className="truncate font-mono whitespace-pre">{JSON.stringify(text)}</td>
            <td>
              <div className="flex items-center gap-2">
                <span className="w-11 shrink-0 text-right tabular-nums">
                  {probability < 0.001 ? '<0.1' : (probability * 100).toFixed(1)}%
                </span>
                <span className="h-1.5 flex-1" aria-hidden>
                  <span
                    className="block h-full rounded-full bg-current opacity-50"
                    style={{ width: `${probability * 100}%` }}
                  />
                </span>
              </div>
            </td>
            <td className="text-right">{t(COUNTS_AS.get(value) ?? { en: String(value) })}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
