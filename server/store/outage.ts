const diskFull = /^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/;

// SQLite's and Node's codes, then PostgreSQL's classes: connection (08), rolled back (40),
// resources (53), operator (57), system (58), and a standby or a timed-out session (25).
const away =
  /^(SQLITE_(BUSY|IOERR|CANTOPEN|NOMEM|LOCKED|PROTOCOL).*|E(CONN.*|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN|NOENT)|(08|40|53|57|58)...|25P03|25006)$/;

// pg gives its own errors no code.
const lostConnection = /Connection terminated|not queryable|timeout exceeded when trying/;

/** Tells the errors that pass when the disk or the database comes back from mistakes in a query. */
export function outageOf(error: unknown): "disk-full" | "database-away" | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code = "" } = error as { code?: string };
  if (diskFull.test(code)) return "disk-full";
  return away.test(code) || lostConnection.test(error.message) ? "database-away" : undefined;
}
