/** A request or a start that failed. */
export class WuziError extends Error {
  override name = "WuziError";
  /** A code of the JSON protocol, such as `illegal_move`, or `cannot_start`, `closed`, `crashed`. */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
