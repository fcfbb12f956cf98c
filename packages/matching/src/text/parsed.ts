export type Parsed<Success> =
  ({ readonly ok: true } & Success) | { readonly ok: false; readonly message: string };

export function refuse(message: string): { ok: false; message: string } {
  return { ok: false, message };
}
