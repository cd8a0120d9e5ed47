import { request } from '@/lib/client/http';
import { PlainError, say } from '@/lib/core';
import { RECOGNISED_BY_BYTES, type Recognised } from '@/lib/formats/recognise/recognised';

const NO_FILE = say(
  'It cannot be read. If it is a folder, drop the files that are in it.',
  '无法读取。如果这是文件夹，请拖入其中的文件。',
);

/** Asks what a file holds. Only its start is sent, so the answer is quick at any size. */
export async function askWhatFileIs(file: Blob, signal?: AbortSignal): Promise<Recognised> {
  const body = await file
    .slice(0, RECOGNISED_BY_BYTES)
    .arrayBuffer()
    .catch(() => Promise.reject(new PlainError(NO_FILE)));
  const response = await request(`/api/recognise?whole=${file.size <= RECOGNISED_BY_BYTES}`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body,
    signal,
  });
  return response.json();
}
