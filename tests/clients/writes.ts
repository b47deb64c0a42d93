// The least that an app can send must compile, and what it reads must be typed.
import type { components, operations } from "./bunco";

type Schemas = components["schemas"];

export const evening: Schemas["EveningDetails"] = { title: "Spring" };
export const club: Schemas["ClubEdit"] = { name: "Maple Street" };
export const rules: Schemas["ClubEdit"] = { rules: { prizes: [{ category: "most_wins" }] } };
export const newClub: Schemas["NewClub"] = { id: "maple", name: "Maple Street", timezone: "UTC" };
export const players: Schemas["NewPlayers"] = { players: [{ name: "Ann" }] };
export const reply: Schemas["NewReply"] = { answer: "in" };
export const card: Schemas["SentCard"] = { wins: 10, buncos: 1 };
export const result: Schemas["Report"] = {
  a: { players: ["ann", "bea"], points: 21 },
  b: { players: ["cleo", "ghost"], points: 9 },
};
export const poll: operations["read_live"]["parameters"]["header"] = { "If-None-Match": '"1"' };

// @ts-expect-error A reply is in or out.
export const maybe: Schemas["NewReply"] = { answer: "maybe" };

export function lines(failure: Schemas["Failure"]): number[] {
  return (failure.problems ?? []).map((problem) => problem.line);
}

export function etag(failure: Schemas["Failure"]): string | null | undefined {
  return failure.etag;
}
