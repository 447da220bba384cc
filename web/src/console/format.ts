/** Numbers and times, as the console writes them. */

const COUNT = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const INSTANT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const UNITS = [['d', 86_400], ['h', 3600], ['min', 60], ['s', 1]] as const;

export function count(value: number): string {
  return COUNT.format(value);
}

/** Of a share from 0 to 1. */
export function percent(share: number): string {
  return `${count(share * 100)}%`;
}

/** As in “2 min 5 s”. */
export function span(seconds: number): string {
  if (seconds < 60) return `${count(seconds)} s`;
  const parts = UNITS.map(([unit, size], index) => {
    return [Math.floor((seconds % (UNITS[index - 1]?.[1] ?? Infinity)) / size), unit] as const;
  });
  const first = parts.findIndex(([amount]) => amount > 0);
  return parts.slice(first, first + 2).filter(([amount]) => amount > 0).map((part) => part.join(' ')).join(' ');
}

export function bytes(size: number): string {
  if (size < 1000) return `${size} B`;
  return size < 1e6 ? `${count(size / 1000)} kB` : `${count(size / 1e6)} MB`;
}

/** Of seconds since the Unix epoch, in the operator's time zone. */
export function instant(seconds: number): string {
  const date = new Date(seconds * 1000);
  return Number.isNaN(date.getTime()) ? 'never' : INSTANT.format(date);
}
