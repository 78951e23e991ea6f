// Other people's text must not be able to move the cursor, forge a line or reverse one.

const commanding = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line, with a space for each character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(commanding, " ");
}

/** Indented JSON with those characters escaped. `JSON.stringify` escapes only the first 32. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(commanding, (character) =>
    character === "\n" ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
