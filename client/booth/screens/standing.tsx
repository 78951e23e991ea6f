import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatTime } from "../../i18n/index.ts";
import { Badge, Button, Card, Hex, LinkButton, Notice, Time } from "../../ui/index.ts";
import type { Session } from "../session.ts";
import { t } from "../texts.ts";
import { boardLink, Contact, Outcome } from "./parts.tsx";

interface StandingProps {
  session: Session;
  /** Whether the voter has just tried to cast a ballot. */
  refused?: boolean;
  onLeave: () => void;
}

/** For a voter who cannot vote now, or who has voted before. */
export function StandingScreen(props: StandingProps): JSX.Element {
  return (
    <>
      {props.refused && <Notice tone="danger">{t("refused")}</Notice>}
      <Situation {...props} />
      <History session={props.session} />
    </>
  );
}

function Situation({ session, onLeave }: StandingProps): JSX.Element {
  const { closesAt, closedAt, voter } = session.standing;
  const deadline = closesAt !== undefined && (
    <p class="muted">{t("closesAt", { time: formatTime(closesAt) })}</p>
  );
  const voteButton = (label: string): JSX.Element => (
    <Button kind="primary" size="large" onClick={() => session.vote()}>
      {label}
    </Button>
  );
  switch (session.obstacle) {
    case "not-on-roll":
      return (
        <Outcome tone="danger" icon="key" title={t("notOnRoll.title")}>
          <p>{t("notOnRoll.text")}</p>
          <Contact session={session} />
          <Button onClick={onLeave}>{t("otherCode")}</Button>
        </Outcome>
      );
    case "not-open":
    case "paused":
      return <NotOpen session={session}>{deadline}</NotOpen>;
    case "closed":
      return (
        <Outcome tone="info" icon="lock" title={t("closed.title")}>
          {closedAt !== undefined && <p>{t("closed.at", { time: formatTime(closedAt) })}</p>}
          <p>{t(voter?.ballots.length ? "closed.voted" : "closed.abstained")}</p>
          <LinkButton kind="primary" href={boardLink(session)}>
            {t("closed.board")}
          </LinkButton>
        </Outcome>
      );
    case "no-questions":
      return (
        <Outcome tone="info" icon="info" title={t("noQuestions.title")}>
          <p>{t("noQuestions")}</p>
          <Contact session={session} />
        </Outcome>
      );
    case "no-ballots-left":
      return (
        <Outcome tone="success" icon="check" title={t("voted.title")}>
          <p>{t("voted.final", { count: session.election.manifest.definition.ballotsPerVoter })}</p>
        </Outcome>
      );
    case undefined:
      return voter?.ballots.length ? (
        <Outcome tone="success" icon="check" title={t("voted.title")}>
          <p>{t("voted.text")}</p>
          {deadline}
          {voteButton(t("voteAgain"))}
        </Outcome>
      ) : (
        <Outcome tone="info" icon="edit" title={t("opened.title")}>
          {deadline}
          {voteButton(t("opened.start"))}
        </Outcome>
      );
  }
}

function NotOpen({
  session,
  children,
}: {
  session: Session;
  children: JSX.Element | false;
}): JSX.Element {
  const { phase, opensAt, now } = session.standing;
  const isPaused = phase === "paused";
  const [, nextRound] = useState({});
  useEffect(() => {
    // By the server's clock, since the device's may be wrong.
    const wait = isPaused ? 5000 : Math.min(Math.max((opensAt ?? Infinity) - now, 1000), 60_000);
    const timer = setTimeout(() => void session.refresh().then(() => nextRound({})), wait);
    return () => clearTimeout(timer);
  });
  return (
    <Outcome tone="info" icon="clock" title={t(isPaused ? "paused.title" : "notOpen.title")}>
      {!isPaused && opensAt !== undefined && (
        <p>{t("notOpen.at", { time: formatTime(opensAt) })}</p>
      )}
      {children}
      <p class="muted">{t(isPaused ? "paused.text" : "notOpen.text")}</p>
    </Outcome>
  );
}

/** Every ballot cast with this credential, so that the voter would notice one that is not theirs. */
function History({ session }: { session: Session }): JSX.Element | null {
  const ballots = session.standing.voter?.ballots ?? [];
  if (ballots.length === 0) return null;
  return (
    <Card title={t("history")}>
      <ol class="ruled" reversed>
        {[...ballots].reverse().map(({ tracker, castAt }, age) => (
          <li key={tracker} class="stack tight">
            <div class="row spread">
              {castAt !== undefined && <Time value={castAt} />}
              <Badge tone={age === 0 ? "success" : undefined}>
                {t(age === 0 ? "history.counts" : "history.replaced")}
              </Badge>
            </div>
            <Hex value={tracker} />
          </li>
        ))}
      </ol>
      <p class="hint">{t("history.hint")}</p>
      <Contact session={session} />
    </Card>
  );
}
