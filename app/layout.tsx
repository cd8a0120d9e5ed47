import '@fontsource-variable/inter';
import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactElement, ReactNode } from 'react';
import { Entrance } from '@/components/entrance/entrance';
import { THEME_SCRIPT } from '@/lib/client/theme-script';
import './globals.css';

/** Unless zod is told before its first schema, it tries `eval`, and Firefox logs the refusal. */
const ZOD_SCRIPT = 'globalThis.__zod_globalConfig = { jitless: true };';

export const metadata: Metadata = {
  title: 'thoughtscope',
  icons: '/icon.svg',
  description: "Watch a language model's reasoning grow as a live tree, and take the controls.",
};

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactElement> {
  // The content security policy has a new nonce each time, so no page can be rendered ahead.
  const policy = (await headers()).get('content-security-policy') ?? '';
  const nonce = /'nonce-([^']+)'/.exec(policy)?.[1];
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script
          nonce={nonce}
          suppressHydrationWarning
          dangerouslySetInnerHTML={{ __html: THEME_SCRIPT + ZOD_SCRIPT }}
        />
      </head>
      <body className="bg-canvas font-sans text-ink antialiased">
        <Entrance>{children}</Entrance>
      </body>
    </html>
  );
}
