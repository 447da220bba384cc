import type { JSX } from 'preact';
import { place } from '../address';
import { Run } from './run';
import { Runs } from './runs';
import './playtests.css';

export function Playtests(): JSX.Element {
  const [id] = place.value.rest;
  return id === undefined ? <Runs /> : <Run key={id} id={id} />;
}
