// Who answers a question. It imports nothing, so that a page can ask without loading the schemas.

/** A question that names no categories is open to all. */
export function isOpenTo(question: { categories?: readonly string[] }, category: string): boolean {
  return question.categories?.includes(category) ?? true;
}
