import type { ReactNode } from 'react';
import { Button } from '@/components/ui';
import { canEdit } from '@/lib/client/abilities';
import { useT } from '@/lib/client/language';
import { useRun, useSession, useTree } from '@/lib/client/run-context';
import type { Offer } from '@/lib/core';

/** What would do what an edit could not. */
export function OfferButton({ offer }: { offer?: Offer }): ReactNode {
  const t = useT();
  const session = useSession();
  const editable = useRun(canEdit);
  if (!offer || !editable) return null;
  return (
    <Button
      size="sm"
      className="h-auto! min-h-7 max-w-full border-user/40! bg-user-soft! whitespace-normal! text-user!"
      onClick={() => void session.accept(offer)}
    >
      {t(offer.label)}
    </Button>
  );
}

/** On a phone the narration has scrolled away by the time that an edit is made. */
export function EffectNearby(): ReactNode {
  const t = useT();
  const { effect } = useTree();
  if (!effect) return null;
  return (
    <div className="flex flex-col items-start gap-1.5 text-sm wrap-anywhere text-user @3xl:hidden">
      <p>{t(effect.says)}</p>
      <OfferButton offer={effect.offer} />
    </div>
  );
}
