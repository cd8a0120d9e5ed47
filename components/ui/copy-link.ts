import { LONGEST_LINK } from '@/lib/client/long-link';
import { formatCount, say } from '@/lib/core';
import { toast } from './toast';

/** Mail and chat programs begin to cut links at about this length. */
const LONG = 4000;

const TOO_LONG = say(
  'This is too much for a link, so none was copied. Share it as a file instead.',
  '内容太多，链接装不下，因此没有复制。请改用文件分享。',
);

/** Copies an address on this server. Where the clipboard is closed, it offers the text instead. */
export async function copyLink(path: string): Promise<void> {
  const { href } = new URL(path, location.href);
  if (href.length > LONGEST_LINK) return toast(TOO_LONG, 'bad');
  const length = formatCount(href.length);
  const long = say(
    `The link is copied. It has ${length} characters, and some chat programs cut long links.`,
    `链接已复制。它有 ${length} 个字符，有些聊天软件会截断过长的链接。`,
  );
  try {
    await navigator.clipboard.writeText(href);
    toast(href.length > LONG ? long : say('The link is copied.', '链接已复制。'), 'good');
  } catch {
    window.prompt('URL', href);
  }
}
