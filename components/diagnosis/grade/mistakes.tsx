import { ArrowUpRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { RichText } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { formatScore } from '@/lib/core';
import { sourceOf, type GradeReport } from '@/lib/diagnosis';

import { withQuery } from '../queries';
import { CARD } from '../section';

type Mistake = GradeReport['mistakes'][number];

export function Mistakes({ report }: { report: GradeReport }): ReactElement {
  const t = useT();
  const { part, mistakes, level, name } = report;
  if (part === 'held-out') {
    return (
      <p className="text-sm text-muted">
        {t(
          'No mistake on the held-out half is shown, so that no prompt can be written to fit it.',
          '留出的一半不显示错误，以免照着它们写提示词。',
        )}
      </p>
    );
  }
  const titles =
    level === 'steps'
      ? [
          t('Bad steps that it passed', '它放过的坏步骤'),
          t('Good steps that it marked down', '它压低的好步骤'),
        ]
      : [
          t('Bad solutions that it passed', '它放过的坏解答'),
          t('Good solutions that it marked down', '它压低的好解答'),
        ];
  return (
    <section className="mt-2">
      <h3 className="mb-3 text-base font-semibold wrap-anywhere">
        {t(`The worst mistakes of “${t(name)}”`, `“${t(name)}”最严重的错误`)}
      </h3>
      <div className="grid items-start gap-4 md:grid-cols-2">
        {[false, true].map((good, index) => {
          const some = mistakes.filter((it) => it.good === good);
          return (
            <section key={index} aria-label={titles[index]} className={`${CARD} min-w-0`}>
              <h4 className="text-sm font-semibold">{titles[index]}</h4>
              {some.length === 0 && (
                <p className="mt-2 text-sm text-muted">{t('None.', '没有。')}</p>
              )}
              <ul className="divide-y divide-line">
                {some.map((it) => (
                  <Item key={it.run} mistake={it} />
                ))}
              </ul>
            </section>
          );
        })}
      </div>
    </section>
  );
}

function Item({ mistake }: { mistake: Mistake }): ReactElement {
  const t = useT();
  const { run, label, node, problem, text, score, verdict, reason } = mistake;
  return (
    <li className="flex flex-col gap-1.5 py-3 text-sm last:pb-0">
      <div className="flex items-baseline gap-2 text-xs text-muted">
        <span className="text-sm font-semibold text-ink tabular-nums">{formatScore(score)}</span>
        <span className="grow">
          {verdict && t('Truth from ', '真值来自') + t(sourceOf(verdict))}
        </span>
        <Link
          prefetch={false}
          href={withQuery(`/runs/${run}`, { node, truth: 1 })}
          className="inline-flex min-w-0 items-center gap-0.5 text-accent hover:underline"
        >
          <span className="truncate">{label ?? t('Open', '打开')}</span>
          <ArrowUpRight aria-hidden className="size-3.5 shrink-0" />
        </Link>
      </div>
      <p className="line-clamp-2 text-xs wrap-anywhere text-muted">
        <RichText inline text={problem} />
      </p>
      <p className="line-clamp-5 wrap-anywhere">
        <RichText inline text={text} />
      </p>
      {reason && (
        <blockquote className="border-l-2 border-line-strong pl-2.5 text-xs wrap-anywhere text-muted">
          {t('It said: ', '它的理由：')}
          {t(reason)}
        </blockquote>
      )}
    </li>
  );
}
