import type { Statement, Value } from "./program.ts";

/**
 * Renumbers values so that a number is used again once its value is dead: odd numbers for wide
 * values, even for the rest. With few locals, a module compiles sooner and compresses far better.
 */
export function reuseRegisters(statements: readonly Statement[]): Statement[] {
  const lastUse = new Map<number, Statement>();
  for (const statement of statements) {
    if (statement.kind !== "call")
      statement.operands.forEach(({ id }) => lastUse.set(id, statement));
  }
  const renamed = new Map<number, Value>();
  const live = new Set<number>();
  return statements.map((statement) => {
    if (statement.kind === "call") return statement;
    const operands = statement.operands.map(({ id }) => renamed.get(id)!);
    statement.operands.forEach(({ id }, index) => {
      if (lastUse.get(id) === statement) live.delete(operands[index].id);
    });
    if (statement.kind === "store") return { ...statement, operands: [operands[0]] };
    let id = statement.wide ? 1 : 0;
    while (live.has(id)) id += 2;
    live.add(id);
    const value = { ...statement, id, operands };
    renamed.set(statement.id, value);
    return value;
  });
}
