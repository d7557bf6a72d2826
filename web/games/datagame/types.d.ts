import type { Context as AnyContext } from "../../lib/types.js";
import type { PrivateView, PublicView } from "../../types/datagame.js";

export type * from "../../types/datagame.js";
export type Context = AnyContext<PublicView, PrivateView>;
export type EventCard = PrivateView["hand"][number];
export type Question = NonNullable<PublicView["question"]>;
export type Drawing = NonNullable<EventCard["icon"]>;
