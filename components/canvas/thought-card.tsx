import type { Node, NodeProps } from '@xyflow/react';
import { Minus, TriangleAlert } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { NoteMark } from '@/components/notes/note-mark';
import { StatePicture } from '@/components/picture';
import { RichText } from '@/components/ui';
import { describeActivity, isBareCall } from '@/lib/client/activity';
import { useT } from '@/lib/client/language';
import { formatScore } from '@/lib/core';
import { headingOf } from '@/lib/layout';
import { KIND_ICONS, ScoreChip, StatusIcon, TruthMark, UserIcon } from './badges';
import type { Face } from './face';
import { VerdictLine } from './verdict-line';
import { StreamingText } from './waiting-card';

export type ThoughtNode = Node<Face, 'thought'>;

export const ThoughtCard = memo(function ThoughtCard({
  data: face,
  selected,
}: NodeProps<ThoughtNode>): ReactElement {
  return (
    <div
      className="thought"
      title={face.label}
      data-kind={face.kind}
      data-speaker={face.birth.speaker?.role}
      data-status={face.status}
      data-wrong={face.wrong || undefined}
      data-prose={face.prose || undefined}
      data-stress={face.stress}
      data-slim={face.slim || undefined}
      data-edited={face.edited || undefined}
      data-marked={face.marked || undefined}
      data-selected={selected || undefined}
      data-busy={face.awaits === 'other' || face.streaming !== undefined || undefined}
    >
      <Words face={face} />
      {!face.slim && <Details face={face} />}
      {face.streaming !== undefined && !face.slim && (
        <StreamingText
          text={face.streaming}
          className={
            face.awaits === 'score' || face.lines === 1 ? 'thought-stream beside' : 'thought-stream'
          }
        />
      )}
      {face.viable !== undefined && (
        <span className="absolute top-1/2 -left-4 -translate-y-1/2">
          <TruthMark viable={face.viable} />
        </span>
      )}
      {face.hasChildren && <FoldKnob folded={face.folded} />}
    </div>
  );
});

/** The text, with the badges at the end of its first line, or of the heading above it. */
function Words({ face }: { face: Face }): ReactElement {
  const t = useT();
  // The heading names the tool, which leaves the text to its arguments.
  const given = !face.slim && isBareCall(face.birth) ? face.birth.tool?.arguments : undefined;
  const label = given?.slice(0, face.label.length) || face.label || (
    <i className="text-muted">{t('(empty)', '（空）')}</i>
  );
  const source = face.slim ? undefined : face.source;
  const text = source ? <RichText inline text={source} className="whitespace-pre-line" /> : label;
  const used = describeActivity(face.birth);
  const KindIcon = KIND_ICONS[face.kind];
  if (face.slim || (face.lines === 1 && !face.heading && !source)) {
    return (
      <div className="flex">
        <span className="thought-text truncate">{text}</span>
        <Badges face={face} />
      </div>
    );
  }
  return (
    <>
      {face.heading && (
        <div className="flex">
          <span className="thought-heading">
            <KindIcon aria-hidden size={12} className="shrink-0" />
            <span className="truncate">{t(headingOf(face.birth))}</span>
          </span>
          {used && <span className="thought-used">{t(used)}</span>}
          <Badges face={face} />
        </div>
      )}
      <div className="line-clamp-1 wrap-anywhere" style={{ WebkitLineClamp: face.lines }}>
        {!face.heading && <Badges face={face} />}
        <span className="thought-text">{text}</span>
      </div>
    </>
  );
}

function Badges({ face }: { face: Face }): ReactElement {
  const t = useT();
  return (
    <span className="float-right ml-auto flex h-[18px] shrink-0 items-center gap-1 pl-1">
      <NoteMark nodes={[face.birth.id]} />
      {face.edited && !face.scoredByUser && <UserIcon />}
      {face.flawed && (
        <TriangleAlert
          role="img"
          aria-label={face.birth.error === undefined ? t('Wrong', '有误') : t('Failed', '出错')}
          size={13}
          className="text-bad"
        />
      )}
      {face.status !== 'open' && <StatusIcon status={face.status} />}
      {face.awaits === 'score' ? (
        <span className="thought-awaited" role="img" aria-label={t('Being scored', '正在评分')} />
      ) : (
        face.score !== null && (
          // A new key replays the easing, so that a changed score is seen to arrive.
          <span key={face.score} className="thought-score flex">
            <ScoreChip score={face.score} byUser={face.scoredByUser} />
          </span>
        )
      )}
    </span>
  );
}

function Details({ face }: { face: Face }): ReactElement {
  const t = useT();
  const { picture, visits, mean = 0, exploration, rollout, note, verdicts } = face;
  return (
    <>
      {face.error !== undefined && (
        <div className="truncate text-[12px] text-bad">{face.error}</div>
      )}
      {picture && (
        <div className="thought-picture mt-1">
          <StatePicture picture={picture} />
        </div>
      )}
      {verdicts.map((verdict, index) => (
        <div key={index}>
          <VerdictLine verdict={verdict} onCard />
        </div>
      ))}
      {visits !== undefined && (
        <div className="flex justify-between text-[11px] whitespace-nowrap text-muted tabular-nums">
          <span>{t(`${visits} ${visits === 1 ? 'visit' : 'visits'}`, `访问 ${visits}`)}</span>
          <span title={t('Mean reward + exploration term', '平均回报 + 探索项')}>
            {t('mean', '均值')} <b className="font-semibold text-ink">{formatScore(mean)}</b>
            {exploration !== undefined && ` + ${exploration.toFixed(2)}`}
          </span>
        </div>
      )}
      {rollout !== undefined && (
        <span className="thought-rollout">
          {t('rollout', '模拟')} {formatScore(rollout)}
        </span>
      )}
      {note && <div className="truncate text-[12px] font-semibold text-warn">{t(note)}</div>}
    </>
  );
}

/** For the pointer. The keyboard folds with Enter, and the canvas handles the click. */
function FoldKnob({ folded }: { folded: number }): ReactElement {
  const t = useT();
  return (
    <span
      className="thought-knob"
      data-knob={folded > 0 ? 'folded' : 'open'}
      title={folded > 0 ? t('Unfold', '展开') : t('Fold', '折叠')}
    >
      {folded > 0 ? `+${folded}` : <Minus aria-hidden size={11} />}
    </span>
  );
}
