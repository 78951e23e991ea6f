import type { JSX } from "preact";
import { Checkbox, SelectField, TextField } from "../../ui/index.ts";
import { t } from "../texts.ts";
import { CountField } from "./count-field.tsx";
import type { PartProps } from "./question-card.tsx";

const majorities = ["simple", "absolute", "qualified"] as const;

/** Seats, majority and quorum. */
export function CountingRules({ question, errorOf, onChange }: PartProps): JSX.Element {
  const majority = majorities.slice(0, 2).find((name) => name === question.majority) ?? "qualified";
  return (
    <div class="stack question-part">
      <h4>{t("counting")}</h4>
      <CountField
        label={t("field.seats")}
        hint={t("field.seats.hint")}
        min={0}
        value={question.seats}
        error={errorOf("seats")}
        onChange={(seats) => onChange({ seats })}
      />
      {(question.seats !== 0 || errorOf("majority")) && (
        <div class="columns">
          <SelectField
            label={t("field.majority")}
            hint={t(`majority.${majority}.hint`)}
            value={majority}
            options={majorities.map((value) => ({ value, label: t(`majority.${value}`) }))}
            onChange={(chosen) => onChange({ majority: chosen === "qualified" ? "2/3" : chosen })}
          />
          {majority === "qualified" && (
            <TextField
              label={t("majority.share")}
              hint={t("fraction.hint")}
              code
              value={question.majority}
              error={errorOf("majority")}
              onChange={(share) => onChange({ majority: share.trim() })}
            />
          )}
        </div>
      )}
      <div>
        {question.blank && majority !== "simple" && (
          <Checkbox
            label={t("field.countBlanks")}
            hint={t("field.countBlanks.hint")}
            value={question.countBlanks}
            onChange={(countBlanks) => onChange({ countBlanks })}
          />
        )}
        <Checkbox
          label={t("quorum.needed")}
          hint={t("quorum.needed.hint")}
          value={question.quorum !== undefined}
          onChange={(needed) => onChange({ quorum: needed ? "1/2" : undefined })}
        />
      </div>
      {question.quorum !== undefined && (
        <TextField
          label={t("field.quorum")}
          hint={t("fraction.hint")}
          code
          value={question.quorum}
          error={errorOf("quorum")}
          onChange={(share) => onChange({ quorum: share.trim() })}
        />
      )}
    </div>
  );
}
