/** In the order in which to try them, since each browser also claims to be those after it. */
const BROWSERS = { Edg: 'Edge', Firefox: 'Firefox', Chrom: 'Chrome', Safari: 'Safari' };
const SYSTEMS = { Android: 'Android', iPhone: 'iPhone', iPad: 'iPad', Windows: 'Windows', Mac: 'Mac', Linux: 'Linux' };

/** Such as `Firefox on Linux`, by which a player tells their devices apart. */
export function deviceLabel(): string {
  const among = (names: Record<string, string>): string | undefined => {
    return Object.entries(names).find(([sign]) => navigator.userAgent.includes(sign))?.[1];
  };
  return [among(BROWSERS) ?? 'A browser', among(SYSTEMS)].filter(Boolean).join(' on ');
}
