const RETRY_MS = 3000;
const PING_SECONDS = 30;

/**
 * Calls `onChange` whenever the account may have changed: on each push, and each time the stream opens again. Returns
 * the function that stops this.
 */
export function followPush(onChange: () => void): () => void {
  const stopping = new AbortController();
  let source: EventSource | undefined;
  let timer: number | undefined;

  function reopenIn(ms: number): void {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      open();
      onChange();
    }, ms);
  }

  function open(): void {
    source?.close();
    // A browser allows six connections to a server, which six forgotten tabs would use up.
    if (document.hidden) return reopenIn(PING_SECONDS * 1000);
    source = new EventSource(`/jmap/events?types=*&closeafter=no&ping=${PING_SECONDS}`);
    // A connection that died in silence, as when a laptop sleeps, is known by its missing pings.
    const expectPing = () => reopenIn(PING_SECONDS * 2000);
    for (const event of ['open', 'state', 'ping']) source.addEventListener(event, expectPing);
    for (const event of ['open', 'state']) source.addEventListener(event, onChange);
    source.addEventListener('error', () => {
      source?.close();
      reopenIn(RETRY_MS);
    });
  }

  const { signal } = stopping;
  window.addEventListener('online', () => reopenIn(0), { signal });
  window.addEventListener('offline', () => reopenIn(0), { signal });
  document.addEventListener('visibilitychange', () => reopenIn(0), { signal });
  open();
  return () => {
    stopping.abort();
    clearTimeout(timer);
    source?.close();
  };
}
