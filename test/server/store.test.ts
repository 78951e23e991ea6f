import { sql } from "kysely";
import { findByFingerprint, insertElection } from "../../server/store/elections.ts";
import { openStore } from "../../server/store/store.ts";
import { scratchFolder } from "../support/command.ts";
import { describeEachDatabase } from "../support/postgres.ts";

describeEachDatabase("the store", (createDatabase, kind) => {
  test("finds a fingerprint by its start, also where text sorts as in Danish", async () => {
    const { folder, remove } = scratchFolder();
    const store = await openStore({ data: folder, database: await createDatabase() });
    try {
      const prefix = "5".repeat(40);
      const fingerprint = prefix.padEnd(64, "a");
      const names = { id: "one", owner: "", title: "", curve: "p224-28", credentials: "server" };
      const election = { ...names, created_at: 0, stage: "published", fingerprint };
      await store.transaction(async (transaction) => {
        const danish = sql`alter table elections alter fingerprint type text collate "da-x-icu"`;
        if (kind === "postgres") await danish.execute(transaction);
        await insertElection(transaction, election);
      });
      const asked = [prefix, fingerprint, `${prefix}b`, prefix.padEnd(64, "0")];
      const found = await Promise.all(asked.map((start) => findByFingerprint(store.db, start)));
      expect(found.map((row) => row?.id)).toEqual(["one", "one", undefined, undefined]);
    } finally {
      await store.close();
      remove();
    }
  });
});
