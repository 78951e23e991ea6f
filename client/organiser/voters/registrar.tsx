import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Card, ErrorNotice, Notice, usePolled, Waiting } from "../../ui/index.ts";
import { ActionDialog } from "../action-dialog.tsx";
import { api } from "../api.ts";
import { PersonalLink } from "../personal-link.tsx";
import { t } from "../texts.ts";
import type { SectionProps } from "../workspace.ts";

/** The registrar's link, and whether the roll has come. */
export function Registrar({ workspace }: SectionProps): JSX.Element {
  const { election, overview, editor, changes, refresh } = workspace;
  const [replacing, setReplacing] = useState(false);
  const { value, error } = usePolled(
    async () => {
      // The server has a registrar's link only once it knows of the choice.
      await editor.flush();
      return api.getRegistrar({ election });
    },
    [changes],
    3000,
  );
  useEffect(() => {
    if (value) refresh();
  }, [value?.voters, value?.complete]);
  const replace = async (): Promise<void> => {
    await api.replaceRegistrar({ election });
    refresh();
  };
  return (
    <Card level={3} title={t("registrar")}>
      <p class="muted">{t("registrar.text")}</p>
      <ErrorNotice error={error} />
      {!value && !error && <Waiting />}
      {value && (
        <>
          <PersonalLink link={value.link}>
            {overview.phase === "draft" && (
              <Button size="small" kind="quiet" onClick={() => setReplacing(true)}>
                {t("registrar.replace")}
              </Button>
            )}
          </PersonalLink>
          <Notice live tone={value.complete ? "success" : "info"}>
            {t(value.complete ? "registrar.complete" : "registrar.awaited", {
              count: value.voters,
            })}
          </Notice>
        </>
      )}
      {replacing && (
        <ActionDialog
          title={t("registrar.replace")}
          danger
          onConfirm={replace}
          onClose={() => setReplacing(false)}
        >
          <p>{t("registrar.replace.text")}</p>
        </ActionDialog>
      )}
    </Card>
  );
}
