/** The codes after which the same request may well succeed. */
const PASSING = ["busy", "unreachable", "unavailable"];

/** A failed request. Its `code` is one of the JSON protocol's, or of the transport's. */
export class EngineError extends Error {
  /** @param {string} code @param {string} [message] */
  constructor(code, message = code) {
    super(message);
    this.code = code;
  }

  get isPassing() {
    return PASSING.includes(this.code);
  }
}
