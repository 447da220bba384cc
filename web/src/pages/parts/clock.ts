import { useEffect, useState } from 'preact/hooks';

/** Draws the component again every `period` milliseconds while `isRunning`. Returns how often it has. */
export function useClock(period: number, isRunning = true): number {
  const [beats, setBeats] = useState(0);
  useEffect(() => {
    if (!isRunning) return undefined;
    const timer = setInterval(() => setBeats((count) => count + Number(!document.hidden)), period);
    return () => clearInterval(timer);
  }, [period, isRunning]);
  return beats;
}
