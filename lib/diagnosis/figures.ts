import type { Rate } from './statistics';

/** Whole percents, with a decimal where rounding would hide that it is not none, or not all. */
export function formatPercent(share: number | null): string {
  if (share === null) return '–';
  const percent = share * 100;
  if (percent > 0 && percent < 0.05) return '<0.1%';
  if (percent > 99.95 && percent < 100) return '>99.9%';
  const fine = (percent > 0 && percent < 10) || (percent > 99 && percent < 100);
  return `${Number(percent.toFixed(fine ? 1 : 0))}%`;
}

export function formatInterval({ low, high }: Rate): string {
  return `${formatPercent(low).slice(0, -1)}–${formatPercent(high)}`;
}

/** Three decimals, and a fourth where three would read as a perfect 1. */
export function formatAuc(area: number | null): string {
  if (area === null) return '–';
  return area.toFixed(area >= 0.9995 && area < 1 ? 4 : 3);
}

export function formatSigned(value: number, decimals = 3): string {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}
