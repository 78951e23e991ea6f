/** Where something went wrong. Questions, options, trustees and entries count from 0. */
export interface Place {
  readonly question?: number;
  readonly option?: number;
  readonly trustee?: number;
  /** The other party to a disputed share. */
  readonly accuser?: number;
  /** An index in the log. */
  readonly entry?: number;
  /** A row or line of a user's file, from 1. */
  readonly row?: number;
  readonly field?: string;
}

/** A failure as it crosses a worker's border or the network. */
export interface FailureData {
  readonly code: string;
  readonly message: string;
  readonly place: Place;
}

/** A refusal. The code is stable and pages translate it; the message never holds a secret or a choice. */
export class Failure extends Error implements FailureData {
  override readonly name = "Failure";
  readonly code: string;
  readonly place: Place;

  constructor(code: string, message: string, place: Place = {}) {
    super(message);
    this.code = code;
    this.place = place;
  }

  static from({ code, message, place }: FailureData, within: Place = {}): Failure {
    return new Failure(code, message, { ...within, ...place });
  }

  toJSON(): FailureData {
    return { code: this.code, message: this.message, place: this.place };
  }
}

/** Runs a check and returns its refusal in place of throwing it. Other errors are bugs, and pass. */
export function attempt<T>(check: () => T): T | Failure {
  try {
    return check();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
