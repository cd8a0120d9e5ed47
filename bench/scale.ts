/** `THOUGHTSCOPE_BENCH_SCALE=0.1` tries rows on a tenth of the work. Targets hold at 1 alone. */
export function scaled(size: number): number {
  return Math.max(1, Math.round(size * Number(process.env.THOUGHTSCOPE_BENCH_SCALE ?? 1)));
}
