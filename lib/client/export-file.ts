import { ADVICE_HEADER, type Phrase, type Work } from '@/lib/core';
import { request } from './http';
import { saveFile } from './save-file';

/** Fetches an export before saving it, so that a refusal is an error and no file. Gives its advice. */
export async function downloadFile(url: string, work?: Work): Promise<Phrase[]> {
  const response = await request(url, undefined, work);
  const [, name = 'export'] = response.headers.get('content-disposition')?.split("UTF-8''") ?? [];
  saveFile(decodeURIComponent(name), await response.blob());
  return JSON.parse(decodeURIComponent(response.headers.get(ADVICE_HEADER) ?? '[]')) as Phrase[];
}
