import type { Json } from './validate';

export function isRecord(value: Json | undefined): value is Record<string, Json>;
export function isRecord(value: unknown): value is Record<string, unknown>;
export function isRecord(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
