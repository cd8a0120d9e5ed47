import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Fault, InputError, joinPhrases, say } from '@/lib/core';
import { proxiedFetch, type Env } from '@/lib/providers';
import { rootCause } from '@/lib/providers/proxy';

/** A file on Hugging Face, or on the mirror that HF_ENDPOINT names. */
export interface HubFile {
  name: string;
  url: string;
  bytes: number;
  /** SHA-256 for a large file, and git's hash for a small one. */
  checksum: string;
}

/** The hub answers, but not with this file. */
export class Refusal extends Fault {}

const SILENCE_MS = 60_000;
const RETRY_MS = [200, 1000, 2000];
const PLAIN = { 'accept-encoding': 'identity' };

export function hubAddress({ HF_ENDPOINT }: Env): string {
  const address = HF_ENDPOINT?.trim().replace(/\/+$/, '') || 'https://huggingface.co';
  if (URL.canParse(address) && /^https?:\/\/[^@]+$/.test(address)) return address;
  throw new InputError(
    say(
      'HF_ENDPOINT must be an address that starts with https://, with no password in it.',
      'HF_ENDPOINT 必须是以 https:// 开头的地址，且不能包含密码。',
    ),
  );
}

/** Asks for a file's size and checksum. They stand on the hub's redirect, not on what it leads to. */
export async function lookUpFile(hub: string, repository: string, name: string): Promise<HubFile> {
  const url = `${hub}/${repository}/resolve/main/${name}`;
  let [bytes, checksum] = [0, ''];
  for (let [at, hops] = [url, 0]; !(bytes && checksum) && hops < 5; hops++) {
    const { status, ok, headers } = await head(at);
    if (status >= 400) throw refusal(url, status);
    const own = (header: string): string | null => (ok ? headers.get(header) : null);
    const tag = headers.get('x-linked-etag') ?? own('etag') ?? '';
    checksum ||= /\b([\da-f]{64}|[\da-f]{40})\b/.exec(tag)?.[0] ?? '';
    bytes ||= Number(headers.get('x-linked-size') ?? own('content-length'));
    if (ok) break;
    at = new URL(headers.get('location') ?? '', at).href;
  }
  if (bytes && checksum) return { name, url, bytes, checksum };
  throw new Refusal(
    say(
      `${new URL(url).host} gives no size or checksum for ${name}, so a download could not be checked.`,
      `${new URL(url).host} 没有给出 ${name} 的大小或校验和，因此无法校验下载的文件。`,
    ),
  );
}

async function head(url: string): Promise<Response> {
  try {
    const signal = AbortSignal.timeout(SILENCE_MS / 3);
    return await proxiedFetch(url, { method: 'HEAD', redirect: 'manual', headers: PLAIN, signal });
  } catch (error) {
    const [host, why] = [new URL(url).host, rootCause(error)];
    throw new Fault(
      say(
        `${host} could not be reached (${why}). Check the connection, or set HTTPS_PROXY, or HF_ENDPOINT for a mirror.`,
        `无法连接 ${host}（${why}）。请检查网络，或设置 HTTPS_PROXY，或用 HF_ENDPOINT 指定镜像站。`,
      ),
    );
  }
}

function refusal(url: string, status: number): Fault {
  const { host, pathname } = new URL(url);
  const name = pathname.split('/').at(-1);
  const what = say(
    `${host} answered HTTP ${status} for ${name}.`,
    `${host} 对 ${name} 返回了 HTTP ${status}。`,
  );
  if (status < 500 && status !== 429) return new Refusal(what);
  return new Fault(joinPhrases(what, say('Try again later.', '请稍后再试。')));
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

interface Fetching {
  signal: AbortSignal;
  /** How much of the file is on disk. */
  onBytes(bytes: number): void;
}

/** Goes on from what is at `path` already. A file that fails its check is deleted. */
export async function downloadWeights(
  file: HubFile,
  path: string,
  fetching: Fetching,
): Promise<void> {
  const { signal } = fetching;
  // Only tries that bring nothing new count against the limit.
  for (let [failures, most] = [0, sizeOf(path)]; sizeOf(path) < file.bytes;) {
    try {
      await fetchRest(file, path, fetching);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall === 'write') {
        throw error;
      }
      if (sizeOf(path) > most) [failures, most] = [0, sizeOf(path)];
      if (failures === RETRY_MS.length) throw brokeOff(file, error);
      await sleep(RETRY_MS[failures++], null, { signal });
    }
  }
  if ((await checksumOf(file, path, signal)) === file.checksum) return;
  await rm(path);
  throw new Fault(
    say(
      `${file.name} arrived damaged: it does not match its checksum. It was deleted, so try again.`,
      `${file.name} 已损坏：与校验和不符。文件已删除，请重试。`,
    ),
  );
}

async function fetchRest(file: HubFile, path: string, fetching: Fetching): Promise<void> {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(new Error('nothing came for a minute')), SILENCE_MS);
  const signal = AbortSignal.any([fetching.signal, stop.signal]);
  try {
    let have = sizeOf(path);
    const headers = have > 0 ? { ...PLAIN, range: `bytes=${have}-` } : PLAIN;
    const response = await proxiedFetch(file.url, { headers, signal });
    if (!response.ok) throw refusal(file.url, response.status);
    if (response.status !== 206) have = 0;
    const target = createWriteStream(path, { flags: have > 0 ? 'a' : 'w' });
    let failure: unknown;
    // A failure is held back, so that what did arrive is written first.
    await pipeline(async function* () {
      try {
        for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
          silence.refresh();
          yield chunk;
          fetching.onBytes((have += chunk.length));
          if (have > file.bytes) return;
        }
      } catch (error) {
        failure = error;
      }
    }, target);
    if (have < file.bytes) throw failure ?? new Error('the file ended early');
  } finally {
    clearTimeout(silence);
    stop.abort();
  }
}

function brokeOff({ name }: HubFile, error: unknown): Fault {
  const why = rootCause(error);
  return new Fault(
    say(
      `The download of ${name} broke off (${why}). Try again, and it goes on from where it stopped.`,
      `${name} 下载中断（${why}）。再试一次，会从中断处继续。`,
    ),
  );
}

async function checksumOf(file: HubFile, path: string, signal: AbortSignal): Promise<string> {
  const hash =
    file.checksum.length === 64
      ? createHash('sha256')
      : createHash('sha1').update(`blob ${file.bytes}\0`);
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 2 ** 20 })) {
    hash.update(chunk);
  }
  return hash.digest('hex');
}
