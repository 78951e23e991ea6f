import type { JSX } from "preact";
import { codeOf } from "../../i18n/index.ts";
import { Button, ErrorNotice, Icon, Notice, useAction } from "../../ui/index.ts";
import { t } from "../texts.ts";
import type { Editor } from "./editor.ts";
import { exportElection } from "./election-file.tsx";

/** Whether the server has every change. */
export function SaveState({ editor }: { editor: Editor }): JSX.Element {
  const state = editor.saveError ? "failed" : editor.unsaved ? "pending" : "done";
  const icon = ({ failed: "warning", pending: "clock", done: "check" } as const)[state];
  return (
    <p class="muted small">
      <Icon name={icon} /> {t(`save.${state}`)}
    </p>
  );
}

/** Why a change is not saved, and the ways out. */
export function SaveTrouble({ editor }: { editor: Editor }): JSX.Element | null {
  const settle = useAction(editor.settle);
  if (!editor.saveError) return null;
  const code = codeOf(editor.saveError);
  if (code !== "draft-conflict" && code !== "not-draft") {
    return (
      <ErrorNotice error={editor.saveError} title={t("save.failed")}>
        <p>{t("save.kept")}</p>
      </ErrorNotice>
    );
  }
  return (
    <Notice tone="danger" title={t("save.failed")}>
      <p>{t(`save.${code}`)}</p>
      <div class="row">
        {code === "draft-conflict" && (
          <Button size="small" onClick={() => settle.run("mine")}>
            {t("save.mine")}
          </Button>
        )}
        <Button size="small" onClick={() => settle.run("stored")}>
          {t("save.stored")}
        </Button>
        <Button size="small" icon="download" onClick={() => exportElection(editor.form)}>
          {t("save.export")}
        </Button>
      </div>
      <ErrorNotice error={settle.error} />
    </Notice>
  );
}
