import { memo, type ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import type { Picture } from '@/lib/core';
import { describePicture } from './describe';
import { BarsPicture, GridPicture, NumberLine } from './diagrams';
import { DiffPicture } from './diff';
import { CARD_EM, heightInEm } from './picture-height';
import { BanksPicture, Checks, TallyPicture, Tiles } from './rows';

interface StatePictureProps {
  picture: Picture;
  /** Larger and whole, where a card clips it to a known height. */
  large?: boolean;
}

export const StatePicture = memo(function StatePicture({
  picture,
  large = false,
}: StatePictureProps): ReactElement {
  const t = useT();
  const height = `${heightInEm(picture)}em`;
  const grows = large && !['grid', 'line', 'bars'].includes(picture.kind);
  return (
    <div
      role="img"
      aria-label={t(describePicture(picture))}
      className="w-full shrink-0 overflow-hidden leading-none tabular-nums"
      style={{ fontSize: large ? '1.0625rem' : CARD_EM, [grows ? 'minHeight' : 'height']: height }}
    >
      {drawing(picture, large)}
    </div>
  );
});

function drawing(picture: Picture, whole: boolean): ReactElement {
  switch (picture.kind) {
    case 'tiles':
      return <Tiles {...picture} />;
    case 'banks':
      return <BanksPicture {...picture} />;
    case 'grid':
      return <GridPicture {...picture} />;
    case 'line':
      return <NumberLine {...picture} />;
    case 'bars':
      return <BarsPicture {...picture} />;
    case 'checks':
      return <Checks {...picture} />;
    case 'tally':
      return <TallyPicture {...picture} whole={whole} />;
    case 'diff':
      return <DiffPicture {...picture} whole={whole} />;
  }
}
