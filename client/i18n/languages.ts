/** Each language under its own name, as the picker shows it. */
export const languageNames = {
  en: "English",
  fr: "Français",
  de: "Deutsch",
  es: "Español",
  nl: "Nederlands",
} as const;

export type Language = keyof typeof languageNames;

/** The languages of the pages that voters see. */
export const voterLanguages: readonly Language[] = ["en", "fr", "de", "es", "nl"];

/** The languages of the pages for organisers, registrars, trustees and auditors. */
export const officialLanguages: readonly Language[] = ["en", "fr"];

/** The first of these language tags, such as `fr-CH`, that is on offer; otherwise English. */
export function bestLanguage(wishes: readonly string[], offered: readonly Language[]): Language {
  for (const wish of wishes) {
    const match = offered.find((language) => language === wish.toLowerCase().split("-")[0]);
    if (match) return match;
  }
  return "en";
}
