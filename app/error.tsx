'use client';

import type { ReactElement } from 'react';
import { Button, FailureMessage } from '@/components/ui';
import { useT } from '@/lib/client/language';

export default function PageError({ error }: { error: Error }): ReactElement {
  const t = useT();
  return (
    <FailureMessage
      error={error}
      title={t('This page failed. Your runs are safe.', '页面出错了，你的运行不受影响。')}
      actions={<Button onClick={() => location.reload()}>{t('Reload', '重新加载')}</Button>}
    />
  );
}
