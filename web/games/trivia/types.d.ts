import type { Context as AnyContext } from "../../lib/types.js";
import type { PrivateView, PublicView } from "../../types/trivia.js";

export type * from "../../types/trivia.js";
export type Context = AnyContext<PublicView, PrivateView>;
export type Card = NonNullable<PublicView["card"]>;
