const RECONNECT_MS = 1500;

/**
 * Follows the server's change events while the tab is visible. Browsers allow six connections to a host,
 * so hidden tabs that kept theirs would starve the visible one.
 */
export function followEvents(url: string, onChange: () => void): () => void {
  let stream: EventSource | undefined;
  let retry: number | undefined;

  function disconnect() {
    clearTimeout(retry);
    stream?.close();
  }

  function connect() {
    disconnect();
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.addEventListener('change', onChange);
    // EventSource gives up for good on an error status, such as a proxy's 502 during a restart.
    stream.addEventListener('error', () => {
      disconnect();
      retry = window.setTimeout(connect, RECONNECT_MS);
      // Asking again is how the page learns why: no server, or no token.
      onChange();
    });
  }

  connect();
  document.addEventListener('visibilitychange', connect);
  return () => {
    document.removeEventListener('visibilitychange', connect);
    disconnect();
  };
}
