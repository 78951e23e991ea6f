// Saves a draft by itself. A change that the server has not confirmed is also kept in this
// browser, so that it outlives a lost connection, an expired session and a closed tab.
import { ApiError, type Problem } from "../../../api/error.ts";
import type { Draft } from "../../../api/routes/organiser.ts";
import { codeOf } from "../../i18n/index.ts";
import { api } from "../api.ts";
import { type ElectionForm, fileOf, formOf } from "./form.ts";

export type Credentials = Draft["credentials"];
type Version = Omit<Draft, "problems">;

const pauseInTyping = 600;
const pauseAfterFailure = 3000;

function contentOf({ definition, credentials }: Version): string {
  return JSON.stringify([definition, credentials]);
}

export class DraftSaver {
  form!: ElectionForm;
  credentials!: Credentials;
  /** The server's revision, on which the form builds. */
  revision!: number;
  /** What the server finds wrong with that revision. */
  storedProblems: Problem[];
  unsaved = false;
  error: unknown;
  onChange = (): void => undefined;

  readonly #election: string;
  readonly #storageKey: string;
  /** What was sent without an answer, and so may be on the server. */
  readonly #unanswered = new Set<string>();
  /** The copy that this saver put into the browser's storage, which other tabs share. */
  #kept: string | null = null;
  #closed = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<void> = Promise.resolve();

  constructor(election: string, stored: Draft) {
    this.#election = election;
    this.#storageKey = `combvote.draft.1.${election}`;
    this.storedProblems = stored.problems;
    const kept = this.#readKept();
    this.unsaved = kept !== undefined && contentOf(kept) !== contentOf(stored);
    this.#show(kept && this.unsaved ? kept : stored);
    if (this.unsaved) this.#saveIn(0);
    else this.keep();
  }

  change(form: ElectionForm, credentials = this.credentials): void {
    this.form = form;
    this.credentials = credentials;
    this.unsaved = true;
    this.#saveIn(pauseInTyping);
    this.onChange();
  }

  /** Resolves once the server has every change, and otherwise throws why it has not. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.keep();
    const saving = this.#queue.then(() => this.#saveAll());
    this.#queue = saving.catch(() => undefined);
    return saving;
  }

  /** Ends a conflict with another window, in favour of this one or of the server's version. */
  async settle(winner: "mine" | "stored"): Promise<void> {
    const stored = await api.getDraft({ election: this.#election });
    this.revision = stored.revision;
    this.storedProblems = stored.problems;
    this.error = undefined;
    if (winner === "stored") {
      this.#show(stored);
      this.unsaved = false;
    }
    this.onChange();
    await this.flush();
  }

  /** Takes up what another window has saved, unless there is a change here. Says if there was any. */
  async catchUp(): Promise<boolean> {
    const stored = await api.getDraft({ election: this.#election });
    if (this.unsaved || stored.revision <= this.revision) return false;
    this.storedProblems = stored.problems;
    this.#show(stored);
    this.onChange();
    return true;
  }

  /** Tries once more. If that fails, the next saver of this draft takes over from the copy. */
  close(): void {
    this.#saveIn(0);
    this.keep();
    this.#closed = true;
  }

  /** Brings this browser's copy up to date: it exists only while a change is unsaved. */
  keep(): void {
    try {
      if (!this.unsaved) {
        if (localStorage.getItem(this.#storageKey) === this.#kept)
          localStorage.removeItem(this.#storageKey);
      } else if (!this.#closed) {
        this.#kept = JSON.stringify(this.#version());
        localStorage.setItem(this.#storageKey, this.#kept);
      }
    } catch {
      // Storage is full or switched off; the page still warns before it is left.
    }
  }

  #readKept(): Version | undefined {
    try {
      this.#kept = localStorage.getItem(this.#storageKey);
      return this.#kept === null ? undefined : (JSON.parse(this.#kept) as Version);
    } catch {
      return undefined;
    }
  }

  #show({ definition, credentials, revision }: Version): void {
    this.form = formOf(definition);
    this.credentials = credentials;
    this.revision = revision;
  }

  #version(): Version {
    return {
      definition: fileOf(this.form),
      credentials: this.credentials,
      revision: this.revision,
    };
  }

  #saveIn(delay: number): void {
    if (this.#closed) return;
    clearTimeout(this.#timer);
    // A failure is shown from `error`.
    this.#timer = setTimeout(() => void this.flush().catch(() => undefined), delay);
  }

  async #saveAll(): Promise<void> {
    try {
      while (this.unsaved) await this.#saveOnce();
      this.error = undefined;
    } catch (error) {
      this.error = error;
      if (error instanceof ApiError && error.temporary) this.#saveIn(pauseAfterFailure);
      throw error;
    } finally {
      this.keep();
      this.onChange();
    }
  }

  async #saveOnce(): Promise<void> {
    const election = this.#election;
    const { form, credentials } = this;
    const body = this.#version();
    this.#unanswered.add(contentOf(body));
    let stored: Omit<Draft, "definition">;
    try {
      stored = await api.saveDraft({ election, body });
      this.unsaved = form !== this.form || credentials !== this.credentials;
    } catch (error) {
      if (codeOf(error) !== "draft-conflict") throw error;
      // A save of our own whose answer was lost is no conflict.
      const found = await api.getDraft({ election });
      if (!this.#unanswered.has(contentOf(found))) throw error;
      stored = found;
    }
    this.#unanswered.clear();
    this.revision = stored.revision;
    this.storedProblems = stored.problems;
  }
}
