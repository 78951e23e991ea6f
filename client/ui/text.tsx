import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { formatTime } from "../i18n/index.ts";

/** A fingerprint, tracker or key in groups of four. Copying it gives the digits with no spaces. */
export function Hex({ value, large }: { value: string; large?: boolean }): JSX.Element {
  return (
    <code class={large ? "hex large" : "hex"} dir="ltr" translate={false}>
      {value.match(/.{1,4}/g)?.map((group) => (
        <span>{group}</span>
      ))}
    </code>
  );
}

/** The language of the `UserText` within, where it is known, so that screen readers pronounce it. */
export const UserLanguage = createContext<string | undefined>(undefined);

/** Text that a user wrote, in any script or direction. With `block`, a paragraph that keeps its lines. */
export function UserText({ children, block }: { children: string; block?: boolean }): JSX.Element {
  const lang = useContext(UserLanguage);
  return block ? (
    <p class="user-text" dir="auto" lang={lang}>
      {children}
    </p>
  ) : (
    <bdi lang={lang}>{children}</bdi>
  );
}

/** Keeps a user's text from reordering the translated sentence that it is put into. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}

/** A moment in words, in the reader's zone unless another is given. */
export function Time(props: { value: string | number | Date; zone?: string }): JSX.Element {
  return (
    <time dateTime={new Date(props.value).toISOString()}>
      {formatTime(props.value, props.zone)}
    </time>
  );
}
