import { Dices } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, Dialog } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { joinPhrases, say } from '@/lib/core';
import type { RolloutJob } from '@/lib/diagnosis/rollouts';
import { JobCard } from './job-card';
import { isRollingOut, isSimulated, useRolloutJobs, type RolloutSubject } from './jobs';
import { RolloutForm } from './rollout-form';

const WORDS = {
  thought: {
    title: say('Could this thought still reach the answer?', '这个想法还能得到正确答案吗？'),
    how: say(
      'A model finishes the solution from here several times, and each answer is checked.',
      '让模型从这里把解答写完若干次，再逐一检验答案。',
    ),
  },
  run: {
    title: say('Where was this run lost?', '这次运行的答案丢在哪里？'),
    how: say(
      'A model finishes the solution from the thoughts that were kept, to find where they stopped leading to the answer, and then from those that were cut there.',
      '让模型先从保留的想法写完解答，找出从哪一步起再也得不到正确答案，再从那里被剪掉的想法写起。',
    ),
  },
  batch: {
    title: say('Why did these runs fail?', '这些运行为什么失败？'),
    how: say(
      'In each run, a model finishes the solution from the thoughts that were kept, to find where they stopped leading to the answer, and then from those that were cut there.',
      '在每次运行中，让模型先从保留的想法写完解答，找出从哪一步起再也得不到正确答案，再从那里被剪掉的想法写起。',
    ),
  },
};

interface FindOutProps {
  subject: RolloutSubject;
  /** Rollouts could tell something that is not known. */
  wanted: boolean;
  /** It came from a file, so it has no proposer to ask. */
  imported: boolean;
  primary?: boolean;
}

/** The button and its dialog. Once there is nothing left to learn, it only opens what was done. */
export function FindOut({ subject, wanted, imported, primary }: FindOutProps): ReactNode {
  const t = useT();
  const jobs = useRolloutJobs(subject);
  const viewOnly = useViewOnly();
  const [open, setOpen] = useState(false);
  // What only the simulator has settled is still open to a real model.
  const offered = !viewOnly && (wanted || (jobs.length > 0 && jobs.every(isSimulated)));
  const unfinished = jobs.find(({ result }) => !result);
  if (!offered && jobs.length === 0 && !open) return null;
  const { title, how } = WORDS[subject.batch ? 'batch' : subject.node ? 'thought' : 'run'];
  const blind = say(
    'A real model sees neither the expected answer nor any score, and no run changes.',
    '真实模型看不到预期答案和任何分数，运行本身也不会改变。',
  );
  return (
    <>
      <Button
        size="sm"
        icon={Dices}
        variant={primary && offered ? 'primary' : 'secondary'}
        onClick={() => setOpen(true)}
      >
        {unfinished ? (
          <Unfinished job={unfinished} />
        ) : offered ? (
          t('Find out', '查明')
        ) : (
          t('Rollouts', '推演记录')
        )}
      </Button>
      {open && (
        <Dialog
          wide
          title={t(title)}
          description={t(joinPhrases(how, blind))}
          onClose={() => setOpen(false)}
        >
          <div className="flex flex-col gap-4">
            {jobs.map((job) => (
              <JobCard key={job.id} job={job} />
            ))}
            {offered && !unfinished && <RolloutForm {...{ subject, imported, wanted }} />}
          </div>
        </Dialog>
      )}
    </>
  );
}

function Unfinished({ job }: { job: RolloutJob }): ReactElement {
  const t = useT();
  return (
    <>{isRollingOut(job) ? t('Finding out…', '正在查明…') : t('Rollouts paused', '推演已暂停')}</>
  );
}
