import { useRef, useState } from 'preact/hooks';
import { Problem } from '../../sdk/problem';
import { later } from '../texts';

export interface Attempt {
  readonly isBusy: boolean;
  readonly problem: Problem | null;
  /** Does nothing while the last task is under way, so that two presses are one. */
  readonly run: (task: () => Promise<unknown>) => void;
}

export function useAttempt(): Attempt {
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isBusy, setBusy] = useState(false);
  const running = useRef(false);
  const run = (task: () => Promise<unknown>): void => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setProblem(null);
    void task().catch((error: unknown) => setProblem(Problem.from(error, later('That did not work')))).finally(() => {
      running.current = false;
      setBusy(false);
    });
  };
  return { isBusy, problem, run };
}
