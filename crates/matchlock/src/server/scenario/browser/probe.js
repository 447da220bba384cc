// Runs in a scenario's page before the page's own scripts.
{
  const MOST_FRAMES = 250_000;
  const frames = [];
  let before = null;

  const note = (now) => {
    const isDrawing = document.querySelector('[data-screen=match], [data-screen=viewer]') !== null;
    if (isDrawing && before !== null && frames.length < MOST_FRAMES) frames.push(Math.round((now - before) * 10) / 10);
    before = isDrawing ? now : null;
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);

  // The page catches a panic of the rules and a failure of the view, and reports each to its server.
  let fault = null;
  const send = globalThis.fetch;
  globalThis.fetch = (address, options) => {
    if (options?.method === 'POST' && /\/v1\/errors(\?|$)/.test(String(address))) {
      const { kind, message } = JSON.parse(options.body);
      if (kind !== 'freeze') fault ??= String(message).toWellFormed();
    }
    return send(address, options);
  };

  globalThis.scenarioProbe = {
    fault: () => fault,
    frames: () => frames,
    text: () => (document.body?.innerText ?? '').toWellFormed(),
    screens: () => [...document.querySelectorAll('[data-screen]')]
      .filter((element) => element.checkVisibility())
      .map((element) => element.dataset.screen),

    /** Where a pointer would press the element, or null while something covers it. */
    aim(element) {
      element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
      const { left, top, width, height } = element.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      const hit = element.getRootNode().elementFromPoint(x, y);
      return element.contains(hit) || hit?.closest('label')?.control === element ? { x, y } : null;
    },

    /** Readies a field for text that replaces its own. */
    select(field) {
      field.focus();
      field.select?.();
      return field.getRootNode().activeElement === field || null;
    },
  };
}
