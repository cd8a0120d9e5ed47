import type { ReactElement } from 'react';
import { VerdictLine } from '@/components/canvas';
import { Heading, RichTextWithSource } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { sampleEndsOf } from '@/lib/client/sample-ends';
import { verdictsOn } from '@/lib/client/verdicts';
import type { Tree } from '@/lib/core';
import { Particulars } from './provenance';
import { SamplesSection, WholeSolution } from './samples';

/** What a run of solutions shows while nothing is selected: its problem, and what was made of it. */
export function SolutionsOverview({ tree }: { tree: Tree }): ReactElement {
  const t = useT();
  const [root] = tree.thoughts;
  const ends = sampleEndsOf(tree).get(0);
  const title = t('The problem', '题目');
  return (
    <div className="flex flex-col gap-3 text-sm">
      <Heading>{title}</Heading>
      <RichTextWithSource text={root.text} label={title} className="max-h-56" />
      {verdictsOn(tree, root).map((verdict) => (
        <VerdictLine key={verdict.words.en} verdict={verdict} />
      ))}
      <SamplesSection tree={tree} thought={root} />
      {ends?.total === 1 && <WholeSolution tree={tree} thought={ends.last} open />}
      <Particulars tree={tree} thought={root} />
    </div>
  );
}
