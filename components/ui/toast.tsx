import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { useT } from '@/lib/client/language';
import { isCancelled, phraseOf, type Phrase } from '@/lib/core';
import type { Tone } from './badge';
import { Button, IconButton } from './button';
import { Notice } from './states';

const SHOWN_MS = 6000;
const MOST = 3;

interface Toast {
  id: number;
  phrase: Phrase;
  tone: Tone;
  action?: { label: Phrase; act(): void };
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let lastId = 0;

function dismiss(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((it) => it.id !== id) }));
}

/** A short message. An error or a warning stays until it is dismissed or pushed out. */
export function toast(phrase: Phrase, tone: Tone = 'accent', action?: Toast['action']): void {
  const id = ++lastId;
  const others = useToasts.getState().toasts.filter((it) => it.phrase.en !== phrase.en);
  useToasts.setState({ toasts: [...others, { id, phrase, tone, action }].slice(-MOST) });
  if (tone !== 'bad' && tone !== 'warn') setTimeout(() => dismiss(id), SHOWN_MS);
}

export function toastError(error: unknown): void {
  if (!isCancelled(error)) toast(phraseOf(error), 'bad');
}

export function Toaster(): ReactElement {
  const t = useT();
  const toasts = useToasts((state) => state.toasts);
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 top-1.5 z-60 flex flex-col items-center gap-2"
    >
      {toasts.map(({ id, phrase, tone, action }) => (
        <div key={id} className="relative max-w-xl animate-rise">
          <Notice tone={tone} className="border border-current/25 pr-10 shadow-lg">
            {t(phrase)}
            {action && (
              <div className="mt-2">
                <Button
                  size="sm"
                  className="pointer-events-auto"
                  onClick={() => {
                    dismiss(id);
                    action.act();
                  }}
                >
                  {t(action.label)}
                </Button>
              </div>
            )}
          </Notice>
          <IconButton
            icon={X}
            size="sm"
            label={t('Dismiss', '关闭提示')}
            className="pointer-events-auto absolute top-1 right-1"
            onClick={() => dismiss(id)}
          />
        </div>
      ))}
    </div>
  );
}
