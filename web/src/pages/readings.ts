/** A link's statistics, as lines for a player to read. */
import type { Statistics } from '../sdk/worker/protocol';
import { t, tc } from './texts';
import { numberOf, measureOf } from './wording';

export interface Sample {
  readonly statistics: Statistics;
  /** Milliseconds. */
  readonly at: number;
}

export interface Reading {
  readonly label: string;
  readonly value: string;
  /** Whether a player would feel it. */
  readonly poor: boolean;
}

const POOR_DELAY_MS = 200;
const POOR_LOSS = 0.03;

/** Rates are those between the two samples. */
export function readingsOf(earlier: Sample, { statistics: link, at }: Sample): Reading[] {
  const rate = (count: 'corrections' | 'bytes_received' | 'bytes_sent'): number => {
    return at > earlier.at ? ((link[count] - earlier.statistics[count]) * 1000) / (at - earlier.at) : 0;
  };
  const line = (label: string, value: string, poor = false): Reading => ({ label, value, poor });
  const loss = (label: string, share: number): Reading => line(label, percent(share), share > POOR_LOSS);
  const delay = link.round_trip_ms;
  return [
    line(t('Delay'), delay === null ? '–' : milliseconds(delay), (delay ?? 0) > POOR_DELAY_MS),
    line(t('Corrections'), t('{rate}/s', { rate: numberOf(rate('corrections'), 1) })),
    line(t('Input buffer'), milliseconds(link.input_lead_ms), link.input_lead_ms < 0),
    line(t('Interpolation'), milliseconds(link.interpolation_ms), link.interpolation_ms < 0),
    loss(t('Loss down'), link.loss_down),
    loss(t('Loss up'), link.loss_up),
    line(tc('traffic', 'Down'), kilobytes(rate('bytes_received'))),
    line(tc('traffic', 'Up'), kilobytes(rate('bytes_sent'))),
  ];
}

function milliseconds(time: number): string {
  return measureOf(Math.round(time) || 0, 'millisecond');
}

function percent(share: number): string {
  return measureOf(share * 100, 'percent', 1);
}

function kilobytes(rate: number): string {
  return measureOf(rate / 1000, 'kilobyte-per-second', 1);
}
