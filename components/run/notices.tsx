import { GitFork, RotateCw, Unplug, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, IconButton, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { BatchCapDialog } from './batch-cap-dialog';
import { BudgetDialog } from './budget-dialog';
import { OfferButton } from './offer';
import { AllScored, WaitingForReply, WaitingForScore } from './waiting';

/** Whatever needs the person's attention now. It takes no room when nothing does. */
export function Notices(): ReactElement {
  const t = useT();
  const session = useSession();
  const connected = useRun((state) => state.connected);
  const message = useRun((state) => state.message);
  return (
    <div className="relative flex min-h-0 flex-col gap-1.5 overflow-y-auto border-t border-line bg-surface p-1.5 empty:hidden">
      {!connected && (
        <Notice tone="warn" icon={Unplug} title={t('Connection lost.', '连接已断开。')}>
          {t('Trying again. No event will be missed.', '正在重试，不会漏掉任何事件。')}
        </Notice>
      )}
      {message && (
        <Notice
          tone={message.failed ? 'bad' : 'user'}
          icon={message.failed || 'offer' in message ? undefined : GitFork}
          actions={
            <>
              <OfferButton offer={message.offer} />
              <IconButton
                icon={X}
                size="sm"
                label={t('Dismiss', '关闭提示')}
                className="-m-1"
                onClick={() => session.dismiss()}
              />
            </>
          }
        >
          {t(message.phrase)}
        </Notice>
      )}
      <RunNotice />
    </div>
  );
}

function RunNotice(): ReactNode {
  const t = useT();
  const session = useSession();
  const run = useRun((state) => state.run)!;
  const mayAct = useRun((state) => !state.readOnly && state.run?.mode === 'driven');
  const following = useRun((state) => state.following);
  const capped = useRun((state) => state.whole.spec.budget.cost !== undefined);
  const scoredByHand = useRun(({ whole, events }) => {
    const last = events.at(-1);
    return whole.spec.evaluator.kind === 'human' && last?.by === 'user' && last.type !== 'config';
  });
  const [raising, setRaising] = useState(false);
  const { status, outcome, waiting, heldBy, noticePhrase } = run;
  if (!following) return null;
  if (mayAct && waiting?.for === 'score') return <WaitingForScore nodes={waiting.nodes} />;
  if (mayAct && waiting?.for === 'reply')
    return <WaitingForReply key={waiting.call} {...waiting} />;
  if (mayAct && scoredByHand && status === 'paused' && !noticePhrase) return <AllScored />;

  const close = (): void => setRaising(false);
  const raise = (
    <>
      <Button size="sm" onClick={() => setRaising(true)}>
        {heldBy ? t("Raise the batch's cap", '调高批次的上限') : t('Raise the budget', '调高预算')}
      </Button>
      {raising &&
        (heldBy ? (
          <BatchCapDialog batch={heldBy} onClose={close} />
        ) : (
          <BudgetDialog onClose={close} />
        ))}
    </>
  );
  if (outcome === 'budget' && mayAct) {
    return (
      <Notice tone="warn" actions={raise}>
        {t(
          'The search can go on from here with more to spend.',
          '调高预算后，搜索可以从这里继续。',
        )}
      </Notice>
    );
  }
  if (!noticePhrase || status === 'ended') return null;
  if (status !== 'paused' || !mayAct) return <Notice tone="warn">{t(noticePhrase)}</Notice>;
  const actions = (
    <>
      {(capped || heldBy) && raise}
      <Button size="sm" icon={RotateCw} onClick={() => void session.resume()}>
        {t('Resume', '继续')}
      </Button>
    </>
  );
  return (
    <Notice tone="bad" actions={actions}>
      {t(noticePhrase)}
    </Notice>
  );
}
