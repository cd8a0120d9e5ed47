import { say, type Phrase } from '@/lib/core';
import { SOURCE_FILES } from './convert';

/** A model that can be fetched from its publisher's own repository on Hugging Face. */
export interface OfferedModel {
  name: string;
  title: string;
  summary: Phrase;
  licence: string;
  repository: string;
  /** One GGUF file, or the files that `convert` makes one from. */
  files: string[];
  /** It is never chosen in place of the default, because it asks more of the machine. */
  larger?: boolean;
}

/** The first is the default. Where the hub refuses it, the next is offered. */
export const OFFERS: readonly OfferedModel[] = [
  {
    name: 'qwen3-0.6b',
    title: 'Qwen3 0.6B',
    summary: say(
      'The best of its size at word problems, in English and Chinese.',
      '同等规模中最擅长应用题，支持中英文。',
    ),
    licence: 'Apache-2.0',
    repository: 'Qwen/Qwen3-0.6B-GGUF',
    files: ['Qwen3-0.6B-Q8_0.gguf'],
  },
  {
    name: 'qwen3-1.7b',
    title: 'Qwen3 1.7B',
    summary: say('Stronger, and about three times as slow.', '能力更强，但耗时约为三倍。'),
    licence: 'Apache-2.0',
    repository: 'Qwen/Qwen3-1.7B-GGUF',
    files: ['Qwen3-1.7B-Q8_0.gguf'],
    larger: true,
  },
  {
    name: 'smollm2-360m',
    title: 'SmolLM2 360M',
    summary: say('Quick, English only, and weak at arithmetic.', '速度快，只懂英文，不擅长算术。'),
    licence: 'Apache-2.0',
    repository: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    files: SOURCE_FILES,
  },
  {
    name: 'smollm2-135m',
    title: 'SmolLM2 135M',
    summary: say(
      'The smallest. It writes English, and seldom reasons.',
      '最小的一个。能写英文，但很少能推理。',
    ),
    licence: 'Apache-2.0',
    repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    files: SOURCE_FILES,
  },
];

/** By its name, with or without `local/`, or by its repository, with or without `-GGUF`. */
export function findOffer(given: string): OfferedModel | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/^local\/|-gguf$/g, '');
  return OFFERS.find(({ name, repository }) =>
    [name, repository, repository.split('/')[1]].map(plain).includes(plain(given)),
  );
}
