/** Progress goes to standard error: one line that is redrawn on a terminal, and a line now and then in a log. */
export function showProgress(): { update(text: string): void; clear(): void } {
  const { isTTY } = process.stderr;
  const intervalMs = isTTY ? 200 : 5000;
  let shownAt = Date.now();
  return {
    update(text) {
      if (Date.now() - shownAt < intervalMs) return;
      shownAt = Date.now();
      process.stderr.write(isTTY ? `\r\x1b[K${text}` : `${text}\n`);
    },
    clear() {
      if (isTTY) process.stderr.write('\r\x1b[K');
    },
  };
}
