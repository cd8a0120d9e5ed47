import { ArrowRight } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Badge, Button, Notice } from '@/components/ui';
import { useT, type Translate } from '@/lib/client/language';
import { formatCount, formatScore, say, type Phrase } from '@/lib/core';
import {
  CHANGES,
  describeAuc,
  formatAuc,
  type Change,
  type ExperimentResult,
  type Experiment,
  type Rescored,
} from '@/lib/diagnosis';
import { depthName, rateInWords } from '../names';
import { useListing } from '../queries';
import { ThoughtList } from '../thought-list';

const CHANGE_NAMES: Record<Change, Phrase> = {
  rescued: say('Rescued', '救回'),
  lost: say('Newly lost', '新丢失'),
  unknown: say('Cannot tell', '无法判断'),
  flipped: say('Flipped', '决定翻转'),
  unscored: say('Unscored', '未得分'),
  all: say('All', '全部'),
};

interface OutcomeProps {
  experiment: Experiment;
  result: ExperimentResult;
  /** Whether a list of thoughts is open from the start. */
  unfolded: boolean;
}

/** Old beside new. */
export function ExperimentOutcome({ experiment, result, unfolded }: OutcomeProps): ReactElement {
  const t = useT();
  const { headline, warnings, counts } = result;
  const byDepth = result.byDepth.filter(({ after }) => after !== null);
  const changes = (Object.keys(CHANGE_NAMES) as Change[]).filter((change) => counts[change] > 0);
  const [chosen, setChosen] = useState<Change | null>();
  const usual = unfolded ? changes[0] : undefined;
  const shown = chosen === undefined ? usual : chosen;
  return (
    <>
      <p className="text-base leading-snug font-medium">{t(headline)}</p>
      {warnings.map((warning) => (
        <Notice key={warning.en} tone="warn">
          {t(warning)}
        </Notice>
      ))}
      <p className="text-sm leading-relaxed">{t(describeAuc(result))}</p>
      <p className="text-sm leading-relaxed text-muted empty:hidden">
        {remarksOn(experiment, result, t).join(t(' ', ''))}
      </p>
      <dl className="flex flex-wrap gap-x-6 gap-y-1 text-sm tabular-nums empty:hidden">
        {byDepth.slice(0, byDepth.length > 1 ? 8 : 0).map(({ depth, before, after }) => (
          <div key={depth} className="flex gap-2">
            <dt className="text-muted">{t(depthName(depth))} AUC</dt>
            <dd>
              {formatAuc(before)} → <strong className="font-semibold">{formatAuc(after)}</strong>
            </dd>
          </div>
        ))}
      </dl>
      <div className="flex flex-wrap gap-1.5">
        {changes.map((change) => (
          <Button
            key={change}
            size="sm"
            aria-pressed={change === shown}
            onClick={() => setChosen(change === shown ? null : change)}
          >
            {t(CHANGE_NAMES[change])} {formatCount(counts[change])}
          </Button>
        ))}
      </div>
      {shown && <Changes experiment={experiment.id} change={shown} />}
    </>
  );
}

function remarksOn({ scope }: Experiment, result: ExperimentResult, t: Translate): string[] {
  const { flipped, unknownFromHere, freedByRules, byOrder, undecided, placesHeld } = result;
  const share = rateInWords(flipped);
  const remarks = [
    flipped.count > 0 &&
      t(`Prune decisions that flip: ${share.en}.`, `翻转的剪枝决定：${share.zh}。`),
    unknownFromHere > 0 &&
      t(
        `Nothing was recorded beneath ${unknownFromHere} of the rescued, so they are unknown from here, not solved.`,
        `救回的想法中有 ${unknownFromHere} 个没有后续记录，只能算“此后未知”，不算解出。`,
      ),
    byOrder > 0 &&
      t(
        `Of the rescued, ${byOrder} only tied, and won on order.`,
        `救回的想法中有 ${byOrder} 个只是平分，靠顺序胜出。`,
      ),
    undecided > 0 &&
      flipped.count > 0 &&
      t(
        `Tied thoughts that would go to a new vote: ${undecided}.`,
        `需要重新投票的平分想法：${undecided} 个。`,
      ),
    freedByRules > 0 &&
      t(
        `Viable thoughts that the source pruned although its own scores favoured them, which count as no rescue: ${freedByRules}.`,
        `有 ${freedByRules} 个可行的想法按来源自己的分数本应保留却被剪掉，它们不算作救回。`,
      ),
    placesHeld > 0 &&
      t(
        `Illegal lines and repeats are not scored again, and keep the places that they had: ${formatCount(placesHeld)}.`,
        `不合法的行和重复项不会重新评分，仍占着原来的 ${formatCount(placesHeld)} 个名额。`,
      ),
    scope === 'lost' &&
      t(
        'These levels were picked because they went badly, so any second try saves some. The whole batch is the fair test.',
        '这些层正是因为出了问题才被选中，随便重评一次都能救回一些。对整个批次重评才是公平的检验。',
      ),
  ];
  return remarks.filter((remark) => remark !== false);
}

function Changes({ experiment, change }: { experiment: string; change: Change }): ReactElement {
  const t = useT();
  const list = useListing<Rescored>(`/api/experiments/${experiment}/thoughts`, { change });
  const standing = ({ score, kept }: Rescored['before']): string =>
    [formatScore(score), kept !== null && (kept ? t('kept', '保留') : t('pruned', '被剪'))]
      .filter(Boolean)
      .join(' ');
  return (
    <div className="-mx-2 max-h-112 overflow-y-auto">
      <ThoughtList
        list={list}
        canPin={({ truth }) => truth !== 'illegal'}
        detail={(thought) => (
          <>
            {CHANGES.rescued(thought) && thought.unknownFromHere && (
              <Badge>{t('Unknown from here', '此后未知')}</Badge>
            )}
            {thought.before.kept !== null && thought.after.kept === null && (
              <Badge>{t('Goes to a vote', '有待投票')}</Badge>
            )}
            <span className="flex items-center gap-1.5 text-xs tabular-nums sm:w-48 sm:justify-end">
              <span className="text-muted">{standing(thought.before)}</span>
              <ArrowRight role="img" aria-label={t('now', '现在')} className="size-3 text-muted" />
              <strong className="font-semibold">{standing(thought.after)}</strong>
            </span>
          </>
        )}
      />
    </div>
  );
}
