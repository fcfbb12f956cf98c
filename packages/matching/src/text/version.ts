/** Whether a version such as `v1.34.3+k3s1` is at least 1.minor.patch. An unknown one counts as the newest. */
export function isAtLeast(version: string, minor: number, patch = 0): boolean {
  const parts = /^v?1\.(\d+)\.(\d+)/.exec(version);
  if (!parts) return true;
  return Number(parts[1]) === minor ? Number(parts[2]) >= patch : Number(parts[1]) > minor;
}
