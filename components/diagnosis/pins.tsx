import { Download, PinOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, buttonClass, IconButton, RichText } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { demandOf } from '@/lib/diagnosis';
import { useChange, usePins } from './queries';
import { Section } from './section';

const COMMAND =
  'thoughtscope check-pins thoughtscope-pins.json --model PROVIDER/NAME --prompt prompt.txt';

/** The list comes after the page, too late for the browser to follow the address to it. */
function showIfAsked(list: HTMLElement | null): void {
  if (location.hash === '#pins') list?.scrollIntoView({ block: 'center' });
}

/** The regression set. */
export function Pins(): ReactElement {
  const t = useT();
  const pins = usePins();
  const viewOnly = useViewOnly();
  const unpin = useChange((id: string) => api.delete(`/api/pins/${id}`));
  const download = (
    <a href="/api/pins" download className={buttonClass()}>
      <Download aria-hidden className="size-4" />
      {t('Download the pins', '下载固定项')}
    </a>
  );
  return (
    <Section
      title={t('Pinned thoughts', '固定的想法')}
      lead={t(
        'Pin a thought in any report, and it becomes a test: an evaluator must keep it among its rivals, or cut it if it is bad. A pin follows your later labels.',
        '在报告里固定一个想法，它就成了一条测试：评估器必须在同层对手中保留它；若它是坏的，则必须剪掉它。之后加的标注也会生效。',
      )}
      actions={pins.length > 0 && download}
    >
      {pins.length > 0 && (
        <>
          <ul
            ref={showIfAsked}
            className="divide-y divide-line rounded-2xl border border-line bg-surface"
          >
            {pins.map((pin) => (
              <li key={pin.id} className="flex items-center gap-3 py-2 pr-2 pl-4">
                <div className="flex min-w-0 grow flex-wrap items-center gap-x-3 gap-y-1">
                  <span className="min-w-0 grow basis-56">
                    <span className="line-clamp-2 text-sm font-medium wrap-anywhere">
                      <RichText inline text={pin.thoughts[pin.node].text} />
                    </span>
                    <span className="line-clamp-1 text-xs wrap-anywhere text-muted">
                      <RichText inline text={pin.thoughts[0].text} />
                    </span>
                  </span>
                  <Badge tone={pin.expect === 'kept' ? 'good' : 'neutral'}>
                    {t(demandOf(pin))}
                  </Badge>
                </div>
                {!viewOnly && (
                  <IconButton
                    icon={PinOff}
                    label={t('Unpin', '取消固定')}
                    onClick={() => unpin.mutate(pin.id)}
                  />
                )}
              </li>
            ))}
          </ul>
          <p className="mt-4 text-sm text-muted">
            {t(
              'In CI, this exits 1 if any pin fails:',
              '在 CI 中运行下面的命令，只要有一条不通过就以 1 退出：',
            )}
          </p>
          <code className="mt-1.5 block rounded-lg bg-sunken p-3 font-mono text-xs wrap-anywhere">
            {COMMAND}
          </code>
        </>
      )}
    </Section>
  );
}
